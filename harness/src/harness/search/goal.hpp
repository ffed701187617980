#pragma once

// An intent, in the form that a search can check on every tick of every candidate.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/run/compare/predicate.hpp"
#include "harness/run/motion.hpp"

namespace surefoot::repairing {

/// What matters of a run so far.
struct RunState {
  Motion motion{};
  /// A bit for each `eventually` that has happened.
  std::uint64_t met = 0;
  /// Since the last press of the jump button.
  bool has_jumped = false;
  bool finished = false;
};

/// What must be so at one point of a run.
struct Requirements {
  /// The `expect` lines there.
  std::vector<Predicate> checks{};
  std::uint64_t met = 0;
  /// A run that has finished is excused from the rest.
  bool has_jumped = false;
  bool on_floor = false;
  std::optional<Vec2> place{};
  double radius = 0;
};

class Goal {
 public:
  using Row = RoleColumns::Row;

  /// Takes the `never`s and the first 64 `eventually`s of `intent`.
  Goal(const Roles& roles, std::span<const Field> fields, std::span<const Expectation> intent);

  [[nodiscard]] const RoleColumns& columns() const { return columns_; }
  [[nodiscard]] std::uint64_t all_met() const;

  /// At tick 0.
  [[nodiscard]] RunState start(Row row) const;

  /// Takes the next row. False if something happened that never may.
  [[nodiscard]] bool follow(RunState& state, Row row) const;

 private:
  RoleColumns columns_;
  std::vector<Predicate> never_;
  std::vector<Predicate> eventually_;
};

[[nodiscard]] bool meets(const RunState& state, Goal::Row row, const Requirements& required);

}  // namespace surefoot::repairing
