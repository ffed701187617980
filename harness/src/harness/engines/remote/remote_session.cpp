#include "harness/engines/remote/remote_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/engines/remote/encoding.hpp"

namespace surefoot::remote {

std::vector<Field> send_start(const RemoteEngine& engine, Connection& connection,
                              const Setup& setup, bool audit) {
  engine.check_level(setup.level);
  connection.watch_output();
  const Message reply = connection.ask(encode_start(setup, audit), setup.level);
  if (reply.json.contains("restart")) return {};
  return connection.decode("start", [&] { return read_fields(reply.json.at("fields")); });
}

RemoteSession::RemoteSession(RemoteEngine& engine, const Setup& setup, GameProcess process)
    : engine_(engine), setup_(setup), process_(std::move(process)) {
  if (!engine.has("restart")) restart_ = Restart::kNeedsNewProcess;
  start_game();
}

RemoteSession::~RemoteSession() {
  if (at_rest_ && restart_ != Restart::kNeedsNewProcess) engine_.keep_idle(std::move(process_));
}

void RemoteSession::reset(const Setup& setup) {
  if (at_rest_ && setup.params == setup_.params) try_restart();
  setup_ = setup;
  start_game();
}

void RemoteSession::start_game() {
  const bool can_restart = process_.connection && process_.params == setup_.params &&
                           restart_ != Restart::kNeedsNewProcess;
  at_rest_ = false;
  first_run_.clear();
  released_.clear();
  fields_.clear();
  if (can_restart) fields_ = send_start(engine_, *process_.connection, setup_, false);
  if (fields_.empty()) start_in_new_process();
  at_rest_ = true;
}

void RemoteSession::start_in_new_process() {
  process_.connection.reset();
  process_ = {std::make_unique<Connection>(engine_.program()), setup_.params};
  fields_ = send_start(engine_, *process_.connection, setup_, false);
  if (fields_.empty()) process_.connection->refuse_reply("start", "its process is new already");
}

// State that a restart misses would give a search wrong answers, so the first is checked: the run
// so far must end as it did in the new process.
void RemoteSession::try_restart() {
  if (restart_ != Restart::kUntried || first_run_.empty()) return;
  const std::vector<Input> inputs = expand(first_run_);
  const std::vector<double> first = end_row({});
  const std::vector<double> again = end_row({.from = Rollout::From::kFreshGame, .inputs = inputs});
  const bool same = std::memcmp(first.data(), again.data(), first.size() * sizeof(double)) == 0;
  restart_ = same ? Restart::kExact : Restart::kNeedsNewProcess;
  if (same || !engine_.program().warn) return;
  engine_.program().warn(
      "the game plays differently after a restart than in a new process, so every attempt of a "
      "search gets a new process, which is slow");
}

std::vector<double> RemoteSession::end_row(const Rollout& rollout) {
  std::vector<double> row;
  send_batch(
      std::array{rollout, Rollout{.columns = all_columns(fields_)}},
      [&](const RolloutRows& played) { row.assign(played.start.begin(), played.start.end()); });
  return row;
}

void RemoteSession::roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) {
  while (!rollouts.empty()) {
    if (rollouts.front().from == Rollout::From::kFreshGame) try_restart();
    if (restart_ == Restart::kExact) return send_batch(rollouts, visit);
    const auto next = std::ranges::find(rollouts.begin() + 1, rollouts.end(),
                                        Rollout::From::kFreshGame, &Rollout::from);
    std::vector<Rollout> part(rollouts.begin(), next);
    if (part.front().from == Rollout::From::kFreshGame) {
      start_game();
      part.front().from = Rollout::From::kHere;
    }
    send_batch(part, visit);
    rollouts = {next, rollouts.end()};
  }
}

void RemoteSession::send_batch(std::span<const Rollout> rollouts, const RolloutVisitor& visit) {
  Connection& connection = *process_.connection;
  Json request{{"op", "run"}, {"rollouts", Json::array()}};
  for (const Rollout& rollout : rollouts) {
    request["rollouts"].push_back(encode_rollout(rollout, engine_.info().axes.size()));
  }
  if (!released_.empty()) request["release"] = std::exchange(released_, {});
  at_rest_ = false;
  connection.send(request);
  const std::size_t width = fields_.size();
  for (const Rollout& rollout : rollouts) {
    const Message reply = connection.receive();
    std::size_t ticks = rollout.inputs.size();
    if (!rollout.columns.empty()) {
      const std::size_t rows = reply.data.size() / (width * sizeof(double));
      const std::size_t fewest = rollout.until.empty() ? ticks + 1 : 1;
      if (rows < fewest || rows > ticks + 1 || reply.data.size() != rows * width * sizeof(double)) {
        connection.refuse_reply("run", fmt::format("{} bytes aren't {} rows of {} fields",
                                                   reply.data.size(), ticks + 1, width));
      }
      ticks = rows - 1;
      cells_ = values_of<double>(reply.data);
      visit({std::span(cells_).first(width), std::span(cells_).subspan(width)});
    }
    // A game with snapshots goes back by those, and its history is no straight line.
    if (restart_ == Restart::kUntried && !engine_.has("snapshots")) {
      append_holds(first_run_, rollout.inputs.first(ticks));
    }
  }
  at_rest_ = true;
}

void RemoteSession::release(std::size_t slot) { released_.push_back(slot); }

void RemoteSession::draw(Drawing& drawing, bool level) const {
  if (!engine_.has("draw")) return;
  Connection& connection = *process_.connection;
  const Message reply = connection.ask({{"op", "draw"}, {"level", level}});
  connection.decode("draw", [&] { read_figures(reply.json.at("figures"), drawing); });
}

// The default moves would tilt the axes of strength, and hold left and right together.
SearchHints RemoteSession::search_hints() const {
  const GameInfo& game = engine_.info();
  SearchHints hints;
  Drawing moving;
  draw(moving);
  if (std::ranges::any_of(moving.figures, [](const Figure& figure) {
        return figure.look == Look::kPlatform || figure.look == Look::kHazard;
      })) {
    constexpr std::uint64_t kLikelyCycleSeconds = 4;
    hints.period = kLikelyCycleSeconds * game.tick_rate;
  }
  if (game.roles.left == game.roles.right) return hints;

  std::vector<std::uint32_t> steering{0};
  std::vector<std::uint32_t> actions{0};
  std::uint32_t jump = 0;
  for (std::size_t i = 0; i < game.buttons.size(); ++i) {
    const std::string& name = game.buttons[i];
    if (name == game.roles.left || name == game.roles.right) {
      steering.push_back(1U << i);
    } else if (name == game.roles.jump) {
      jump = 1U << i;
    } else if (engine_.moves_character(name)) {
      actions.push_back(1U << i);
    }
  }
  for (const std::uint32_t action : actions) {
    for (const std::uint32_t steer : steering) {
      hints.moves.push_back({action | steer});
      if (jump != 0) hints.moves.push_back({action | steer | jump});
    }
  }
  return hints;
}

}  // namespace surefoot::remote
