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
  bool dead = false;
  /// It has finished, or reached its goal's `Arrival`.
  bool finished = false;
  bool arrived = false;
};

/// The moment at which the game puts the player somewhere: in the next scene, or at a respawn.
struct Arrival {
  Vec2 place{};
  /// A step longer than this is no movement of the player's own. It is also how near counts as
  /// there.
  double leap = 0;
  /// What lastingly changes on that tick, such as the room's number.
  std::vector<Predicate> changes{};

  [[nodiscard]] bool was_placed(bool was_dead, const RunState& now) const {
    return !now.dead && (was_dead || dot(now.motion.step, now.motion.step) > leap * leap);
  }
  [[nodiscard]] bool is_there(Vec2 position, Row row) const;
};

/// Conditions that must never be true, and conditions that must come true.
class Goal {
 public:
  /// The `never`s of `intent`, and its first 64 `eventually`s.
  Goal(const Roles& roles, std::span<const Field> fields, std::span<const Expectation> intent);

  /// Not to die, and to finish or, if it is given, to reach a row of which `arrived` is true.
  [[nodiscard]] static Goal finish_alive(const Roles& roles, std::span<const Field> fields,
                                         std::function<bool(Row)> arrived = {});

  /// To reach a row of which `arrived` is true, dead or alive.
  [[nodiscard]] static Goal reach(const Roles& roles, std::span<const Field> fields,
                                  std::function<bool(Row)> arrived);

  void forbid(const Predicate& condition) { forbidden_.push_back(condition); }
  /// From that moment on, a run counts as finished, and no row changes its state.
  void end_at(Arrival arrival) { arrival_ = std::move(arrival); }
  [[nodiscard]] const std::optional<Arrival>& arrival() const { return arrival_; }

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
  std::optional<Arrival> arrival_;
};

}  // namespace surefoot
