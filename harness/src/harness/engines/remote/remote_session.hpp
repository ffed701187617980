#pragma once

#include <vector>

#include "harness/engines/remote/history.hpp"
#include "harness/engines/remote/remote_engine.hpp"
#include "harness/engines/timed_session.hpp"

namespace surefoot::remote {

/// A game in another process.
class RemoteSession final : public TimedSession {
 public:
  /// Starts the game in `process`, or without one, in a new one. `setup` is copied.
  RemoteSession(RemoteEngine& engine, const Setup& setup, GameProcess process = {});
  ~RemoteSession() override;

  [[nodiscard]] const std::vector<Field>& fields() const override { return fields_; }
  void reset(const Setup& setup) override;
  void roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) override;
  void release(std::size_t slot) override;
  void draw_level(Drawing& drawing) const override { draw(drawing, true); }
  void draw(Drawing& drawing) const override { draw(drawing, false); }
  [[nodiscard]] SearchHints search_hints() const override;
  [[nodiscard]] bool reports_time() const override { return engine_.has("timing"); }
  [[nodiscard]] std::vector<double> time(std::span<const Rollout> rollouts) override;

 private:
  enum class Restart : std::uint8_t { kUntried, kExact, kNeedsNewProcess };

  void start_game();
  void start_in_new_process();
  void try_restart();
  /// One request. With `seconds`, the game times each rollout, and its answers are added there.
  void send_batch(std::span<const Rollout> rollouts, const RolloutVisitor& visit,
                  std::vector<double>* seconds = nullptr);
  /// Gives how many ticks were played.
  std::size_t receive_reply(const Rollout& rollout, std::vector<double>* seconds);
  /// Throws `GameError` with the tick.
  [[noreturn]] void fail(const Failure& failure, const Rollout& rollout);
  /// Plays `rollout`, and gives the row at its end.
  std::vector<double> end_row(const Rollout& rollout);
  void draw(Drawing& drawing, bool level) const;

  RemoteEngine& engine_;
  Setup setup_;
  GameProcess process_;
  std::vector<Field> fields_;
  std::vector<double> cells_;
  std::vector<std::size_t> released_;
  Restart restart_ = Restart::kUntried;
  History history_;
  /// Its process served another session, so the caller confirms any failure in a new one.
  bool is_second_hand_;
  /// No reply is still due, so the process can serve another session.
  mutable bool at_rest_ = false;
};

/// Sends the first `start` of a process, and gives the fields.
[[nodiscard]] std::vector<Field> start_new_game(const RemoteEngine& engine, Connection& connection,
                                                const Setup& setup, bool audit);

}  // namespace surefoot::remote
