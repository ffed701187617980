#include "harness/engines/remote/remote_session.hpp"

#include <algorithm>
#include <array>

#include "harness/engines/remote/encoding.hpp"
#include "harness/engines/remote/failing_tick.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::remote {
namespace {

/// Gives no fields if the game needs a new process for this.
std::vector<Field> send_start(const RemoteEngine& engine, Connection& connection,
                              const Setup& setup, bool audit) {
  engine.check_level(setup.level);
  connection.watch_output();
  const Message reply = connection.ask(encode_start(setup, audit), setup.level);
  if (reply.json.contains("restart")) return {};
  return connection.decode([&] { return read_fields(reply.json); });
}

}  // namespace

std::vector<Field> start_new_game(const RemoteEngine& engine, Connection& connection,
                                  const Setup& setup, bool audit) {
  std::vector<Field> fields = send_start(engine, connection, setup, audit);
  if (fields.empty()) connection.refuse_reply("it asks for a new process, but is in one");
  return fields;
}

RemoteSession::RemoteSession(RemoteEngine& engine, const Setup& setup, GameProcess process)
    : engine_(engine),
      setup_(setup),
      process_(std::move(process)),
      is_second_hand_(process_.connection != nullptr) {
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
  history_ = {};
  released_.clear();
  fields_.clear();
  engine_.refuse_after_hang(setup_.params);
  try {
    if (can_restart) fields_ = send_start(engine_, *process_.connection, setup_, false);
    if (fields_.empty()) start_in_new_process();
  } catch (const GameError& error) {
    if (!is_second_hand_) engine_.note_failure(setup_.params, error.failure());
    throw;
  }
  at_rest_ = true;
}

void RemoteSession::start_in_new_process() {
  process_.connection.reset();
  process_ = {engine_.new_process(), setup_.params};
  fields_ = start_new_game(engine_, *process_.connection, setup_, false);
}

// State that a restart misses would give a search wrong answers, so the first is checked: the run
// so far must end as it did in the new process.
void RemoteSession::try_restart() {
  // A game with snapshots goes back by those.
  if (restart_ != Restart::kUntried || engine_.has("snapshots")) return;
  const std::vector<Input> inputs = history_.inputs();
  if (inputs.empty()) return;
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

std::vector<double> RemoteSession::time(std::span<const Rollout> rollouts) {
  std::vector<double> seconds;
  send_batch(rollouts, {}, &seconds);
  return seconds;
}

void RemoteSession::send_batch(std::span<const Rollout> rollouts, const RolloutVisitor& visit,
                               std::vector<double>* seconds) {
  Json request = encode_run(rollouts, engine_.info().axes.size());
  if (seconds != nullptr) request["timed"] = true;
  if (!released_.empty()) request["release"] = std::exchange(released_, {});
  at_rest_ = false;
  for (const Rollout& rollout : rollouts) {
    history_.begin(rollout);
    try {
      if (&rollout == rollouts.data()) process_.connection->send(request);
      history_.end(rollout, receive_reply(rollout, seconds));
    } catch (const GameError& error) {
      fail(error.failure(), rollout);
    }
    if (rollout.columns.empty()) continue;
    visit({std::span(cells_).first(fields_.size()), std::span(cells_).subspan(fields_.size())});
  }
  at_rest_ = true;
}

std::size_t RemoteSession::receive_reply(const Rollout& rollout, std::vector<double>* seconds) {
  Connection& connection = *process_.connection;
  const Message reply = connection.receive(Connection::timeouts_for(rollout.inputs.size()));
  if (seconds != nullptr)
    seconds->push_back(connection.decode([&] { return read_seconds(reply.json); }));
  // The rows of an earlier rollout stay valid until the next are handed over.
  if (rollout.columns.empty()) return rollout.inputs.size();
  cells_ = connection.decode([&] { return read_rollout(reply, rollout, fields_); });
  return cells_.size() / fields_.size() - 1;
}

void RemoteSession::fail(const Failure& failure, const Rollout& rollout) {
  const std::vector<Input> before = history_.inputs();
  const std::size_t last = before.size() + rollout.inputs.size();
  // After a used process, the caller tries a new one, which only a hang makes worth saving.
  const bool searches = !failure.tick && rollout.inputs.size() > 1 &&
                        (!is_second_hand_ || failure.kind == Failure::Kind::kHung);
  const auto found =
      searches ? find_failing_tick(engine_, setup_, before, rollout, failure.kind) : std::nullopt;
  if (found || !is_second_hand_) engine_.note_failure(setup_.params, failure);
  if (found) throw ConfirmedError(failure, at_tick(*found));
  throw GameError(
      failure, searches ? in_ticks(before.size() + 1, last) : at_tick(failure.tick.value_or(last)));
}

void RemoteSession::release(std::size_t slot) {
  released_.push_back(slot);
  history_.release(slot);
}

void RemoteSession::draw(Drawing& drawing, bool level) const {
  if (!engine_.has("draw")) return;
  Connection& connection = *process_.connection;
  try {
    const Message reply = connection.ask({{"op", "draw"}, {"level", level}});
    connection.decode([&] { read_figures(reply.json, drawing); });
  } catch (const GameError& error) {
    at_rest_ = false;
    throw GameError(error.failure(), at_tick(history_.inputs().size()));
  }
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
