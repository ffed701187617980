// The boundary between the harness and a running game. It is shaped for a game in another process,
// where one call costs more than a tick: so one call carries many attempts.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "harness/engines/predicate.hpp"
#include "surefoot/core/any_game.hpp"

namespace surefoot {

/// Go to a state, play some inputs, and perhaps keep the end.
struct Rollout {
  enum class From : std::uint8_t { kHere, kFreshGame, kSnapshot };

  From from = From::kHere;
  /// The slot of the snapshot to start from.
  std::size_t snapshot = 0;
  std::span<const Input> inputs{};
  /// The fields that the caller reads. If there are none, it gets no rows.
  std::span<const std::size_t> columns{};
  /// It ends early, after the first tick on which one of these turns true. They are simple, and
  /// among `columns`.
  std::span<const Predicate> until{};
  /// The slot in which to save the end.
  std::optional<std::size_t> keep{};
};

/// Rows have a cell for every field, but only those of `Rollout::columns` need hold a value.
struct RolloutRows {
  /// Before the first input.
  Row start{};
  /// One row after each input that was played.
  std::span<const double> rows{};
};

/// The rows are valid until the next are handed over, or `roll_out` is called again.
using RolloutVisitor = std::function<void(const RolloutRows&)>;

/// A running game that takes batches of rollouts. An engine implements the pure members here, and
/// overrides the hooks that its game has.
class Session : public Instance {
 public:
  /// Becomes a fresh game of `setup`, with no snapshots. `setup` must stay alive until the next.
  virtual void reset(const Setup& setup) = 0;
  /// Plays them in order, and visits each that has columns. Only a game with snapshots is asked to
  /// keep or restore one, and only one without them is asked for a fresh game.
  virtual void roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) = 0;
  void release(std::size_t slot) override = 0;

  void observe(std::span<double> row) const final;
  void step(std::span<const Input> inputs) final;
  void run(std::span<const Input> inputs, std::span<double> rows) final;
  void save(std::size_t slot) final;
  void restore(std::size_t slot) final;

  void draw_level(Drawing& /*drawing*/) const override {}
  void draw(Drawing& /*drawing*/) const override {}
  [[nodiscard]] SearchHints search_hints() const override { return {}; }
  [[nodiscard]] std::optional<std::uint64_t> ground_id() const override { return std::nullopt; }
  [[nodiscard]] std::vector<Counter> counters() const override { return {}; }
  void go_live() override {}
};

/// The numbers of all `fields`, for `Rollout::columns`.
[[nodiscard]] std::vector<std::size_t> all_columns(std::span<const Field> fields);

/// Starts any game as a session. `game` and `setup` must outlive it.
[[nodiscard]] std::unique_ptr<Session> start_session(const GameType& game, const Setup& setup);

}  // namespace surefoot
