// What a repair costs, and repairing from checkpoint to checkpoint.

#include "retune/support.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot::testing {
namespace {

/// Rooms of 200 px, each with a pit and a coin. It counts what it is asked to do.
class Rooms {
 public:
  static inline std::uint64_t ticks = 0;
  static inline std::size_t most_snapshots = 0;

  struct State {
    double x = 0, y = 0, vy = 0;
    int room = 0, coins = 0;
    bool dead = false, held = false, has_coin = false;
  };
  /// As large as a real game's.
  struct Snapshot {
    State state;
    std::shared_ptr<char> counted;
    std::array<char, 76'000> bulk{};
  };

  explicit Rooms(const Setup& setup)
      : rooms_(std::stoi(setup.level)),
        speed_(setup.params.at("speed")),
        pit_in_room_3_(setup.params.at("pit_in_room_3")) {}

  static GameInfo info() {
    return {.name = "rooms",
            .buttons = {"left", "right", "jump"},
            .params = {{.key = "speed", .initial = 2}, {.key = "pit_in_room_3", .initial = 30}},
            .roles = {"x", "y", "on_floor", "dead", "finished", "jump"}};
  }

  /// A jump lasts 21 ticks. The pit starts at 100, and the coin hangs 40 px above 120.
  void step(Input input) {
    ++ticks;
    State& it = state_;
    if (it.dead || it.room == rooms_) return;
    it.x = std::max(0.0, it.x + speed_ * (input.held(1) - input.held(0)));
    it.vy = input.held(2) && !it.held && it.y == 0 ? -10 : it.vy + 1;
    it.held = input.held(2);
    it.y = std::min(0.0, it.y + it.vy);
    if (it.y == 0) it.vy = 0;
    if (!it.has_coin && std::abs(it.x - 120) < 2 && it.y < -52) it.has_coin = ++it.coins > 0;
    it.dead = it.y == 0 && it.x > 100 && it.x < 100 + (it.room == 3 ? pit_in_room_3_ : 30);
    if (it.x >= 200) it = {.room = it.room + 1, .coins = it.coins};
  }

  void observe(Fields& fields) const {
    fields("x", state_.x);
    fields("y", state_.y);
    fields("on_floor", state_.y == 0);
    fields("dead", state_.dead);
    fields("finished", state_.room == rooms_);
    fields("room", state_.room);
    fields("coins", state_.coins);
  }

  [[nodiscard]] Snapshot save() const {
    most_snapshots = std::max<std::size_t>(most_snapshots, counted_.use_count());
    return {state_, counted_};
  }
  void restore(const Snapshot& snapshot) { state_ = snapshot.state; }

 private:
  int rooms_;
  double speed_;
  double pit_in_room_3_;
  State state_;
  std::shared_ptr<char> counted_ = std::make_shared<char>();
};

struct RoomsRepair {
  Repair repair{};
  Trace recorded{};
  Trace repaired{};
};

/// Each room takes 100 ticks and a pause of its own, and its jump starts on the last safe tick.
RoomsRepair repair_rooms(int rooms, const Params& retune, RepairOptions options = {},
                         bool has_snapshots = true) {
  GameType game = game_type<Rooms>();
  if (!has_snapshots) game.snapshot_size = 0;
  std::string lines;
  for (int room = 0; room < rooms; ++room) {
    lines += fmt::format("{}\n49 right\n5 right jump\n46 right\n", 1 + room * 7 % 23);
  }
  const std::vector<Input> inputs = expand(parse_script(lines, "", game.info).holds);
  Setup setup{.level = std::to_string(rooms), .params = resolve_tuning(game.info)};
  RoomsRepair result{.recorded = run_inputs(game, setup, inputs)};
  for (const auto& [key, number] : retune) setup.params[key] = number;
  options.recorded = &result.recorded;
  Rooms::ticks = Rooms::most_snapshots = 0;
  result.repair = repair_run(game, setup, inputs,
                             inferred_intent({.finished = 0}, game.info.roles, {}), options);
  result.repaired = run_inputs(game, setup, result.repair.inputs);
  return result;
}

double last(const Trace& trace, std::string_view field) {
  return value(trace, trace.rows() - 1, field);
}

TEST(LongRuns, TenTimesTheRoomsCostAboutTenTimesTheTicks) {
  ASSERT_EQ(last(repair_rooms(5, {{"speed", 2.2}}).repaired, "finished"), 1);
  const std::uint64_t few = Rooms::ticks;
  const RoomsRepair many = repair_rooms(50, {{"speed", 2.2}});
  EXPECT_EQ(last(many.repaired, "finished"), 1);
  EXPECT_LT(Rooms::ticks, 13 * few);
  EXPECT_FALSE(many.repair.rerouted());
}

TEST(LongRuns, AJumpTakesFewTicksToRepair) {
  EXPECT_EQ(last(repair_rooms(10, {{"speed", 2.2}}).repaired, "finished"), 1);
  EXPECT_LT(Rooms::ticks, 10 * 9500U);
}

TEST(LongRuns, WithoutSnapshotsFiveJumpsTakeFewTicks) {
  for (const double speed : {1.8, 2.2}) {
    const RoomsRepair result = repair_rooms(5, {{"speed", speed}}, {}, false);
    EXPECT_EQ(last(result.repaired, "finished"), 1) << speed;
    EXPECT_LT(Rooms::ticks, 40'000U) << speed;
  }
}

TEST(LongRuns, ARepairKeepsTheCoinsOrSaysThatItCannot) {
  // The coin is taken only within 2 ticks of a jump's top, which a centred jump would miss.
  const RoomsRepair kept = repair_rooms(3, {{"speed", 2.2}});
  ASSERT_EQ(last(kept.recorded, "coins"), 3);
  EXPECT_EQ(last(kept.repaired, "coins"), 3);
  EXPECT_TRUE(kept.repair.outcomes.empty());

  // At this speed the top of the latest jump is 100 + 12 * 1.49 px along, short of 118.
  const RoomsRepair lost = repair_rooms(3, {{"speed", 1.49}});
  ASSERT_EQ(last(lost.repaired, "finished"), 1);
  ASSERT_EQ(lost.repair.outcomes.size(), 1U);
  EXPECT_EQ(lost.repair.outcomes[0].field, "coins");
  EXPECT_EQ(lost.repair.outcomes[0].before.number, 3);
  EXPECT_EQ(lost.repair.outcomes[0].after.number, last(lost.repaired, "coins"));
}

TEST(LongRuns, BeingStuckNamesOneMomentInTheRoomThatCannotBeCrossed) {
  const RoomsRepair result =
      repair_rooms(6, {{"speed", 2.2}, {"pit_in_room_3", 80}}, {.budget = 1'000'000});
  ASSERT_TRUE(result.repair.impasse);
  const Impasse& impasse = *result.repair.impasse;
  EXPECT_EQ(value(result.recorded, impasse.tick, "room"), 3);
  EXPECT_EQ(value(result.recorded, impasse.tick, "x"), impasse.position.x);
  ASSERT_TRUE(impasse.jump);
  EXPECT_EQ(value(result.recorded, *impasse.jump, "x"), 100);
}

TEST(LongRuns, SnapshotsStayWithinTheMemoryCapAndChangeNoVerdict) {
  constexpr std::size_t kCap = 2'000'000;
  const RoomsRepair result = repair_rooms(4, {{"speed", 2.2}}, {.max_bytes = kCap});
  EXPECT_EQ(last(result.repaired, "finished"), 1);
  EXPECT_LE(Rooms::most_snapshots * sizeof(Rooms::Snapshot), kCap);
  static_cast<void>(
      repair_rooms(4, {{"pit_in_room_3", 80}}, {.budget = 500'000, .max_bytes = kCap}));
  EXPECT_LE(Rooms::most_snapshots * sizeof(Rooms::Snapshot), kCap);
}

using Checkpoints = Retune;

TEST_F(Checkpoints, ARepairRejoinsTheRecordedRunAtOneAndKeepsItsLine) {
  const std::string lines =
      "level ../level.toml\n48 right\n30 right jump\n30 right\nCheckpoint # the middle\n"
      "21 right\n30 right jump\n80 right\n";
  record(kTwoGaps, lines);
  const double recorded_x = value(read_replay(golden).trace, 108, "x");
  retune("run.max_speed = 270");
  ASSERT_EQ(result({"--repair", "--update"})["verdict"], "repaired");
  const Script repaired = read_script(script, BuiltinGame::info());
  ASSERT_EQ(repaired.checkpoints.size(), 1U);
  // Two ticks' way, at 5 px a tick.
  EXPECT_NEAR(value(read_replay(golden).trace, repaired.checkpoints[0], "x"), recorded_x, 10);

  // Only a new route gets over this wall, and it too must pass the checkpoint.
  files.write("level.toml", kTwoGaps + solid(960, 376, 16, 40));
  const double rejoined_x = value(read_replay(golden).trace, repaired.checkpoints[0], "x");
  ASSERT_EQ(result({"--repair", "--update"})["verdict"], "repaired");
  const std::uint64_t tick = read_script(script, BuiltinGame::info()).checkpoints.at(0);
  EXPECT_NEAR(value(read_replay(golden).trace, tick, "x"), rejoined_x, 10);

  files.write("tests/run.inputs", "level ../level.toml\ncheckpoint 2\n");
  EXPECT_TRUE(says(run({"test", tests}).err, "run.inputs:2: `checkpoint` stands alone"));
}

}  // namespace
}  // namespace surefoot::testing
