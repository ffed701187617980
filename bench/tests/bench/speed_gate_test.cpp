// Nothing here is timed: the game says how long its ticks took.

#include "bench/slowdown.hpp"
#include "harness/engines/timed_session.hpp"
#include "support.hpp"

namespace surefoot::testing {
namespace {

Speed speed_at_times(const std::vector<double>& times) {
  Speed speed;
  for (const double time : times) speed.repetitions.push_back(1 / time);
  return speed;
}

TEST(SlowdownEstimate, IsTheMedianOfAllPairsWithinTheMannWhitneyInterval) {
  // For 9 against 9, tables give a critical U of 11 at 1%, so the bounds are the 12th pairs from
  // each end. Here each later time is in 9 pairs.
  const Slowdown slowdown =
      slowdown_of(speed_at_times(std::vector(9, 100.0)),
                  speed_at_times({900, 101, 102, 103, 104, 105, 106, 107, 50}));
  EXPECT_NEAR(slowdown.percent, 4, 1e-9);
  EXPECT_NEAR(slowdown.low, 1, 1e-9);
  EXPECT_NEAR(slowdown.high, 7, 1e-9);
}

TEST(SlowdownVerdict, FollowsTheEstimateUnlessItCouldBeFarWrong) {
  EXPECT_EQ(verdict_on({10, 10, 10}, 10), SpeedVerdict::kPassed);
  EXPECT_EQ(verdict_on({10.1, 10.1, 10.1}, 10), SpeedVerdict::kSlower);
  // 110 * 1.05 is 115.5, and 110 / 1.05 is 104.76.
  EXPECT_EQ(verdict_on({0, -20, 15.4}, 10), SpeedVerdict::kPassed);
  EXPECT_EQ(verdict_on({0, -20, 15.6}, 10), SpeedVerdict::kTooNoisy);
  EXPECT_EQ(verdict_on({30, 4.8, 90}, 10), SpeedVerdict::kSlower);
  EXPECT_EQ(verdict_on({30, 4.7, 90}, 10), SpeedVerdict::kTooNoisy);
}

/// How many times its true cost a tick seems to take, by the number of the session under its tuning
/// and of the slice in that session.
using Noise = std::function<double(int session, int slice)>;

/// The runtime game, whose ticks take `elf.cost` microseconds.
class ClockedSession final : public TimedSession {
 public:
  ClockedSession(const Setup& setup, Traffic& traffic, Noise noise, int number)
      : game_("elf", setup, traffic),
        cost_(setup.params.at("elf.cost")),
        noise_(std::move(noise)),
        number_(number) {}

  [[nodiscard]] const std::vector<Field>& fields() const override { return game_.fields(); }
  void reset(const Setup& setup) override { game_.reset(setup); }
  void roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) override {
    game_.roll_out(rollouts, visit);
  }
  void release(std::size_t slot) override { game_.release(slot); }
  [[nodiscard]] bool reports_time() const override { return true; }
  std::vector<double> time(std::span<const Rollout> rollouts) override {
    game_.roll_out(rollouts, {});
    std::vector<double> seconds;
    for (const Rollout& rollout : rollouts) {
      seconds.push_back(static_cast<double>(rollout.inputs.size()) * cost_ * 1e-6 *
                        noise_(number_, slices_++));
    }
    return seconds;
  }

 private:
  RuntimeSession game_;
  double cost_;
  Noise noise_;
  int number_;
  int slices_ = 0;
};

class ClockedEngine final : public Engine {
 public:
  GameInfo describe() override {
    GameInfo info = plain_.describe();
    info.params.push_back({.key = "elf.cost", .initial = 10, .min = 0, .max = 100});
    info.params.push_back({.key = "elf.pair_cost", .min = 0, .max = 1000, .derives = "elf.cost"});
    info.derive = [](Params& params) { params["elf.cost"] = params.at("elf.pair_cost") / 2; };
    return info;
  }
  [[nodiscard]] Features features() const override { return {.snapshot_size = 64}; }
  std::unique_ptr<Session> start(const Setup& setup) override {
    const bool is_noisy = !noisy_cost || noisy_cost == setup.params.at("elf.cost");
    return std::make_unique<ClockedSession>(setup, traffic_, is_noisy ? noise : no_noise,
                                            sessions_[setup.params]++);
  }

  Noise noise = no_noise;
  /// If given, only the tuning of this cost has the noise.
  std::optional<double> noisy_cost;

 private:
  static double no_noise(int /*session*/, int /*slice*/) { return 1; }

  RuntimeEngine plain_{"elf", true};
  Traffic traffic_;
  std::map<Params, int> sessions_;
};

/// The run jumps a gap from 160 to 240 at 4 px a tick, and finishes at 600, on tick 150.
class SpeedGate : public ::testing::Test {
 protected:
  SpeedGate() {
    files.write("gap.level", "spawn 0 0 solid -99 0 160 9 solid 240 0 999 9 goal 600 -50 999 1");
    const std::string script = files.write(
        "run.inputs", "level gap.level\n37 elf_east\n1 elf_east elf_hop\n130 elf_east\n");
    EXPECT_EQ(run_cli(game, {"record", script, "-o", replay}).exit, 0);
  }

  /// Of the default tuning against one with these lines.
  Outcome compare(const std::string& lines, std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"bench", replay, "--seconds", "0.001", "--tuning", files.write("a.toml", ""),
                  "--tuning", files.write("b.toml", "[elf]\n" + lines)});
    return run_cli(game, words, {bench_command()});
  }

  std::shared_ptr<ClockedEngine> engine = std::make_shared<ClockedEngine>();
  GameType game = game_of(engine);
  Scratch files;
  std::string replay = files.path("run.replay");
};

TEST_F(SpeedGate, FailsATuningThatIsSlowerThanTheLimit) {
  EXPECT_EQ(compare("cost = 10.9", {"--max-slowdown", "10"}).exit, 0);
  EXPECT_EQ(compare("cost = 5", {"--max-slowdown", "0"}).exit, 0);
  const Outcome outcome = compare("cost = 11.1", {"--max-slowdown", "10"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "b.toml is 11.0% slower"));
  EXPECT_EQ(compare("cost = 12", {"--tuning", files.path("a.toml"), "--max-slowdown", "10"}).exit,
            1);
}

TEST_F(SpeedGate, LeavesOutSlicesThatWereInterrupted) {
  // A pass has 6 or 7 slices, so every pass is hit, but no slice in every pass.
  engine->noise = [](int /*session*/, int slice) { return slice % 5 == 0 ? 100.0 : 1.0; };
  const auto runs = nlohmann::json::parse(compare("cost = 20", {"--json"}).out)["runs"];
  EXPECT_NEAR(runs[0]["ticks_per_second"], 100'000, 1e-3);
  EXPECT_NEAR(runs[1]["ticks_per_second"], 50'000, 1e-3);
}

TEST_F(SpeedGate, FailsStallsThatOnlyOneTuningHas) {
  engine->noise = [](int /*session*/, int slice) { return slice % 5 == 0 ? 100.0 : 1.0; };
  EXPECT_EQ(compare("cost = 9", {"--max-slowdown", "10"}).exit, 0);
  engine->noisy_cost = 9;
  const Outcome outcome = compare("cost = 9", {"--max-slowdown", "10"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "if stalls that come and go are counted"));
}

TEST_F(SpeedGate, RefusesTuningsThatASetLineMakesTheSame) {
  const std::string script =
      files.write("pinned.inputs", "level gap.level\nset elf.cost=10\n35 elf_east\n");
  ASSERT_EQ(run_cli(game, {"record", script, "-o", replay}).exit, 0);
  refuses(compare("cost = 50", {"--max-slowdown", "10"}), "differ in elf.cost");
  const Outcome outcome = compare("cost = 50\nspeed = 3", {"--max-slowdown", "10"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_TRUE(says(outcome.err, "differ in elf.cost"));
}

TEST_F(SpeedGate, RefusesTuningsThatTheCommandLineMakesTheSame) {
  refuses(compare("cost = 50", {"--max-slowdown", "10", "--set", "elf.cost=10"}),
          "differ in elf.cost");
  EXPECT_TRUE(says(compare("cost = 50", {"--set", "elf.cost=10"}).err, "differ in elf.cost"));
  const Outcome outcome = compare("cost = 50", {"--max-slowdown", "10", "--set", "elf.speed=4"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_FALSE(says(outcome.err, "differ in"));
}

TEST_F(SpeedGate, RefusesTuningsMadeTheSameEvenIfOneDoesNotLoadAlone) {
  refuses(compare("pair_cost = 500", {}), "needs elf.cost = 250");
  refuses(compare("pair_cost = 500", {"--max-slowdown", "10", "--set", "elf.pair_cost=20"}),
          "nothing to compare");
  EXPECT_EQ(compare("pair_cost = 500", {"--set", "elf.pair_cost=20"}).exit, 0);
}

TEST_F(SpeedGate, NeverWritesOverTheReplaysLevel) {
  refuses(compare("", {"--benchmark_out=" + files.path("gap.level")}), "level");
  EXPECT_TRUE(says(read_file(files.path("gap.level")), "spawn 0 0"));
}

TEST_F(SpeedGate, MeasuresAgainUntilNoiseCannotHideASlowdown) {
  engine->noise = [](int session, int /*slice*/) { return session < 10 ? 1 + session % 3 : 1; };
  const Outcome outcome = compare("cost = 13", {"--max-slowdown", "10", "--json"});
  EXPECT_EQ(outcome.exit, 1);
  const auto later = nlohmann::json::parse(outcome.out)["runs"][1];
  EXPECT_EQ(later["repetitions"], 18);
  EXPECT_NEAR(later["slowdown"]["low"], 30, 1e-6);
}

TEST_F(SpeedGate, NeverPassesWhatStaysTooNoisy) {
  engine->noise = [](int session, int /*slice*/) { return 1 + session % 3; };
  const Outcome outcome =
      compare("cost = 10.5", {"--max-slowdown", "10", "--benchmark_repetitions=2"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, "needs 5 repetitions"));
  EXPECT_TRUE(says(outcome.err, "too noisy"));
  EXPECT_FALSE(says(outcome.out, "Passed"));
}

TEST_F(SpeedGate, RefusesWhatCouldOnlyPass) {
  for (const char* percent : {"nan", "inf", "-1", "ten"}) {
    refuses(compare("", {"--max-slowdown", percent}), "--max-slowdown");
  }
  refuses(run_cli(game, {"bench", replay, "--max-slowdown", "10"}, {bench_command()}),
          "nothing to compare");
  refuses(compare("cost = 0", {"--max-slowdown", "10"}), "too short for the clock");
}

TEST_F(SpeedGate, TimesTheSharedPartOfRunsThatEndApartAndSaysSo) {
  const Outcome outcome = compare("speed = 4.125", {"--max-slowdown", "10", "--json"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["runs"][0]["ticks"], 146);  // 600 / 4.125 is 145.5.
  EXPECT_TRUE(says(outcome.err, "all are timed on the first 146"));
}

TEST_F(SpeedGate, RefusesARunThatDiesEarlyUnlessItIsToldWhichPartToTime) {
  // A jump of 10 lasts 21 ticks, which is just enough for the gap from its very edge.
  const std::string weak = "jump = 10\n";
  refuses(compare(weak, {"--max-slowdown", "1000", "--set", "elf.jump=0"}), "of 150 ticks");
  refuses(compare("jump = 0", {"--max-slowdown", "10"}),
          "--repair times a repaired run, and --shared");
  EXPECT_EQ(compare("jump = 0", {"--max-slowdown", "10", "--shared"}).exit, 0);
  refuses(compare("jump = 0\nspeed = 100", {"--max-slowdown", "10", "--shared"}), "too soon");

  EXPECT_LT(nlohmann::json::parse(compare(weak, {"--json"}).out)["runs"][1]["ticks"], 100);
  const Outcome repaired =
      compare(weak + "cost = 12", {"--max-slowdown", "10", "--repair", "--json"});
  EXPECT_EQ(repaired.exit, 1) << repaired.err;
  EXPECT_GE(nlohmann::json::parse(repaired.out)["runs"][1]["ticks"], 150);
  refuses(compare("jump = 0", {"--repair", "--budget", "2000"}), "b.toml");
}

TEST_F(SpeedGate, WritesTheGamesTimeForEachTickUnderStableNames) {
  const std::string odd = files.write(kIsPosix ? "\"odd\\ \x01\xff.toml" : "odd.toml", "");
  const std::string out = files.path("out.json");
  ASSERT_EQ(compare("cost = 25", {"--tuning", files.path("./b.toml"), "--tuning", odd,
                                  "--benchmark_repetitions=3", "--benchmark_out=" + out})
                .exit,
            0);
  const auto json = nlohmann::json::parse(read_file(out));
  EXPECT_TRUE(json["context"].contains("num_cpus"));
  // Three repetitions, then the mean, median, deviation and coefficient of variation.
  const auto& runs = json["benchmarks"];
  ASSERT_EQ(runs.size(), 4 * 7);
  const std::string name = "run/" + std::filesystem::path(files.path("b.toml")).generic_string();
  EXPECT_EQ(runs[7]["name"], name);
  EXPECT_EQ(runs[11]["name"], name + "_median");
  EXPECT_EQ(runs[14]["name"], name + "#2");
  for (const std::size_t index : {7U, 11U}) {
    EXPECT_EQ(runs[index]["time_unit"], "ns");
    EXPECT_NEAR(runs[index]["real_time"], 25'000, 1e-3);
    EXPECT_NEAR(runs[index]["cpu_time"], 25'000, 1e-3);
  }
}

}  // namespace
}  // namespace surefoot::testing
