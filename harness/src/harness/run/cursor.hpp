#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

/// A game that can go back to any state that was marked. With snapshots that is immediate; without,
/// the game is built again and the inputs that led there are replayed.
///
/// It holds an instance, so a game that isn't `independent` can have only one cursor at a time.
class Cursor {
 public:
  using Mark = std::uint32_t;
  /// Tick 0.
  static constexpr Mark kStart = 0;

  /// Both must outlive the cursor.
  Cursor(const GameType& game, const Setup& setup);

  [[nodiscard]] const GameType& type() const { return type_; }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  /// For its hooks. Valid until the cursor goes back.
  [[nodiscard]] const Instance& game() const { return *instance_; }
  [[nodiscard]] std::uint64_t tick() const { return tick_; }

  /// The present value of each field. It and the rows of `run` are valid until the cursor moves.
  [[nodiscard]] std::span<const double> row();

  void step(std::span<const Input> inputs);
  /// As `step`, and returns a row for each input.
  std::span<const double> run(std::span<const Input> inputs);

  /// Marks are numbered in the order they are made.
  Mark mark();
  void go_to(Mark mark);
  /// Goes there, and drops every later mark.
  void unwind_to(Mark mark);

  /// All that led from tick 0 to the present state.
  [[nodiscard]] std::vector<Input> inputs() const;

  /// Every tick simulated so far, replayed ones included.
  [[nodiscard]] std::uint64_t ticks_spent() const { return ticks_spent_; }
  /// What the marks hold, apart from memory that a snapshot points to.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Held {
    Input input;
    std::uint32_t ticks;
  };
  /// `log_`, from the end of the mark numbered before it to `log_end`, leads here from `parent`.
  struct Place {
    Mark parent;
    std::uint32_t log_end;
    std::uint64_t tick;
  };

  void note(std::span<const Input> inputs);
  void replay_to(Mark mark);
  [[nodiscard]] std::vector<Input> inputs_to(Mark mark) const;

  const GameType& type_;
  const Setup& setup_;
  std::unique_ptr<Instance> instance_;
  std::vector<Field> fields_;
  std::vector<Place> places_;
  /// Past the last mark's end, it holds what was played since `base_`.
  std::vector<Held> log_;
  Mark base_ = kStart;
  std::uint64_t tick_ = 0;
  std::uint64_t ticks_spent_ = 0;
  std::vector<double> row_;
  std::vector<double> rows_;
};

}  // namespace surefoot
