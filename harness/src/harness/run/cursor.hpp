#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "harness/engines/session.hpp"

namespace surefoot {

/// A game that can go back to any state that was marked. With snapshots that is immediate. Without
/// them, the game starts again and the inputs that led there are replayed.
///
/// Moves are queued until something needs their result, and then reach the game as one batch.
/// It holds a session, so a game that isn't `independent` can have only one cursor at a time.
class Cursor {
 public:
  using Mark = std::uint32_t;
  /// Tick 0.
  static constexpr Mark kStart = 0;

  /// Both must outlive the cursor.
  Cursor(const GameType& game, const Setup& setup);
  /// Shares a running game that has snapshots. Its present state counts as tick 0.
  Cursor(const GameType& game, std::shared_ptr<Session> session);
  Cursor(const Cursor&) = delete;
  Cursor(Cursor&&) = default;

  /// Starts a fresh game, and drops every mark. `setup` must stay alive until the next reset.
  void reset(const Setup& setup);
  /// As `reset`, in a new session, and so in a new process. Then `prefix` is played, and its end
  /// counts as tick 0.
  void renew(const Setup& setup, std::vector<Input> prefix = {});
  /// The present state becomes tick 0, and every mark is dropped.
  void start_here();
  /// What leads from the game's own start to tick 0.
  [[nodiscard]] const std::vector<Input>& prefix() const { return prefix_; }
  /// Past this many bytes, the oldest snapshots are released.
  void cap_snapshots(std::size_t bytes) { snapshot_cap_ = bytes; }
  /// From now on, only these columns of a row need hold a value. By default, all do.
  void read_columns(std::vector<std::size_t> columns);

  [[nodiscard]] const GameType& type() const { return type_; }
  [[nodiscard]] bool has_snapshots() const { return type_.snapshot_size > 0; }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  /// For its hooks, in the present state.
  [[nodiscard]] const Instance& game();
  /// The present row. It and the rows of `run` are valid until the game is called again.
  [[nodiscard]] Row row() { return run({}).start; }

  void step(std::span<const Input> inputs);
  /// `step` and `flush`, without a copy of the inputs.
  void step_now(std::span<const Input> inputs);
  /// Plays up to the first tick on which one of `until` turns true, and gives the rows.
  RolloutRows run(std::span<const Input> inputs, std::span<const Predicate> until = {});
  /// As `step`, but `flush` hands over the rows. Until then, `inputs` must stay alive, and nothing
  /// may be called that gives a result of the game's.
  void queue_run(std::span<const Input> inputs);
  /// Sends the queued moves to the game.
  void flush(const RolloutVisitor& visit = {});

  /// Marks are numbered in the order they are made.
  Mark mark();
  void go_to(Mark mark);
  /// Goes there, and drops every later mark.
  void unwind_to(Mark mark);
  /// Frees a mark's snapshot. Going there then replays the inputs from an earlier one.
  void release(Mark mark);

  /// All that led from tick 0 to the present state.
  [[nodiscard]] std::vector<Input> inputs() const;
  /// Every tick simulated or queued since construction, replayed ones included.
  [[nodiscard]] std::uint64_t ticks_spent() const { return ticks_spent_; }
  /// What the snapshots take, apart from memory that they point to.
  [[nodiscard]] std::size_t snapshot_bytes() const;
  /// What the rest takes. It is in arrays that double as they grow.
  [[nodiscard]] std::size_t log_bytes() const;

 private:
  static constexpr std::uint32_t kNoSlot = UINT32_MAX;

  struct Held {
    Input input;
    std::uint32_t ticks;
  };
  /// The way here from `parent` is the part of `log_` from the previous mark's `log_end` to this
  /// one's.
  struct Place {
    Mark parent;
    std::uint32_t log_end;
    std::uint64_t tick;
    std::uint32_t slot;
  };

  void add_to_log(std::span<const Input> inputs);
  void queue_steps(Rollout::From from, std::span<const Input> inputs);
  void queue_save(Place& place);
  void replay_to(Mark mark);
  void restore(Mark mark);
  /// `from` is on the way to `mark`.
  [[nodiscard]] std::vector<Input> inputs_to(Mark mark, Mark from = kStart) const;
  void forget_marks();

  const GameType& type_;
  std::shared_ptr<Session> session_;
  std::vector<Field> fields_;
  std::vector<std::size_t> columns_;

  std::vector<Input> prefix_;
  std::vector<Place> places_;
  /// Past the last mark's end, it holds what was played since `base_`.
  std::vector<Held> log_;
  Mark base_ = kStart;
  std::uint64_t tick_ = 0;
  std::uint64_t ticks_spent_ = 0;

  std::vector<Rollout> queue_;
  /// The queued rollouts whose inputs are copies, and how many of `copied_inputs_` each has in
  /// turn.
  std::vector<std::pair<std::size_t, std::size_t>> copied_;
  std::vector<Input> copied_inputs_;

  std::uint32_t slots_ = 0;
  /// The game has been told of the first `released_`.
  std::vector<std::uint32_t> free_slots_;
  std::size_t released_ = 0;
  std::size_t snapshot_cap_ = SIZE_MAX;
  /// No mark between the start and this one has a snapshot.
  Mark oldest_ = 1;
};

}  // namespace surefoot
