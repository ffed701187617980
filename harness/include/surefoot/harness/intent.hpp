// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// What a run must achieve, whatever its bits.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/harness/divergence.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

/// The first tick on which a run was dead, and finished.
struct Fate {
  std::optional<std::uint64_t> died{};
  std::optional<std::uint64_t> finished{};
  /// It finished, and its last row no longer says so, as in a game that goes on to the next level.
  bool finish_lapsed = false;
};

/// Updates `fate` with the rows from `first_tick` on. A role that `fields` lacks never happens.
void follow_fate(Fate& fate, const Roles& roles, std::span<const Field> fields,
                 std::uint64_t first_tick, std::span<const double> rows);

/// What a golden implies: if it finished the run must finish, and if it never died the run must not
/// die. An inference is left out if `stated` already says as much, or contradicts it. `last_tick`
/// is the end of the run that `stated` is about. The results have no `place`.
[[nodiscard]] std::vector<Expectation> inferred_intent(const Fate& golden, const Roles& roles,
                                                       std::span<const Expectation> stated,
                                                       std::uint64_t last_tick);
[[nodiscard]] inline std::vector<Expectation> inferred_intent(const Fate& golden,
                                                              const Roles& roles,
                                                              std::span<const Expectation> stated) {
  return inferred_intent(golden, roles, stated, UINT64_MAX);
}

struct IntentFailure {
  Expectation expectation{};
  /// Where it failed; for `eventually`, or a run that ended too soon, the last tick.
  std::uint64_t tick = 0;
  /// The value of the condition's first field on that tick.
  Reading actual{};
  /// The same of all its fields, in words: `x is 3 and y is 4`.
  std::string seen{};
};

/// Checks expectations against a run as its rows go by. Copies share all that doesn't change, so a
/// search can keep one with each snapshot; `observe`, `reset` and assignment allocate nothing.
class IntentChecker {
 public:
  /// Throws `Error` at an expectation's place if it makes no sense for these fields.
  IntentChecker(std::span<const Expectation> expectations, std::span<const Field> fields);

  /// Takes whole rows, in order, starting with tick 0.
  void observe(std::uint64_t first_tick, std::span<const double> rows);

  /// Forgets every row.
  void reset();

  /// Every expectation is met, if the run ends here.
  [[nodiscard]] bool holds() const;
  /// No further tick can make the intent hold.
  [[nodiscard]] bool doomed() const;
  /// If the run ends here. In the order of the expectations.
  [[nodiscard]] std::vector<IntentFailure> failures() const;

 private:
  enum class Status : std::uint8_t { kOpen, kMet, kFailed };
  struct Progress {
    Status status = Status::kOpen;
    /// The tick that decided it.
    std::uint64_t tick = 0;
  };
  struct Checks;

  void decide(std::size_t index, Status status, std::uint64_t tick, std::span<const double> row);
  [[nodiscard]] bool is_met(std::size_t index) const;

  std::shared_ptr<const Checks> checks_;
  std::vector<Progress> progress_;
  /// The fields of each condition in turn, on the tick that decided it.
  std::vector<double> values_;
  std::vector<double> last_row_;
  std::uint64_t last_tick_ = 0;
  /// How many of the expectations that have a tick are behind the run.
  std::size_t passed_ = 0;
  bool doomed_ = false;
};

}  // namespace surefoot
