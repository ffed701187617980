// What a search wants of a run, in a form that it can check on every tick of every attempt.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "harness/engines/predicate.hpp"
#include "harness/run/motion.hpp"

namespace surefoot {

/// What became of some ticks.
struct Outcome {
  enum Kind : std::uint8_t { kOpen, kFailed, kReached };

  Kind kind = kOpen;
  /// Up to and with the tick that decided it.
  std::size_t ticks = 0;
};

/// What matters of a run so far.
struct RunState {
  Motion motion{};
  /// A bit for each wanted condition that has been true.
  std::uint64_t met = 0;
  /// Since the last press of the jump button.
  bool has_jumped = false;
  bool finished = false;
};

/// Conditions that must never be true, and conditions that must come true.
class Goal {
 public:
  /// The `never`s of `intent`, and its first 64 `eventually`s.
  Goal(const Roles& roles, std::span<const Field> fields, std::span<const Expectation> intent);

  /// Not to die, and to finish or, if it is given, to reach a row of which `arrived` is true.
  [[nodiscard]] static Goal finish_alive(const Roles& roles, std::span<const Field> fields,
                                         std::function<bool(Row)> arrived = {});

  [[nodiscard]] const RoleColumns& columns() const { return columns_; }
  /// Its conditions. A rollout that stops at them plays no tick after its outcome.
  [[nodiscard]] std::vector<Predicate> conditions() const;

  /// Of the first row that fails the goal, or has any of what it wants.
  [[nodiscard]] Outcome outcome_of(std::span<const double> rows) const;

  /// The state at tick 0.
  [[nodiscard]] RunState start(Row row) const;
  /// Takes the next row. False if something happened that never may.
  [[nodiscard]] bool follow(RunState& state, Row row) const;
  /// `RunState::met` of a run in which every wanted condition has been true.
  [[nodiscard]] std::uint64_t all_met() const;

 private:
  RoleColumns columns_;
  std::size_t width_;
  std::vector<Predicate> forbidden_;
  std::vector<Predicate> wanted_;
  std::function<bool(Row)> arrived_;
};

}  // namespace surefoot
