#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "harness/search/solve/route_problem.hpp"

namespace surefoot::mapping {

/// Tells visits to one spot apart by what the run has lastingly changed: keys held, switches
/// thrown, health. A pit may be a trap in one variant and not in another.
///
/// Games don't say which fields those are. It starts with all that seldom change, and drops each
/// that turns out to be a clock, or a passing state such as touching a wall.
class Variants {
 public:
  struct Tracked {
    std::size_t column = 0;
    /// The key of this field together with its present value.
    std::uint64_t key = 0;

    double value = 0;
    /// It has changed on tick after tick, as a timer or a pushed crate's position does.
    bool glides = false;
    std::uint64_t value_changed_at = 0;
    std::uint64_t earlier_key = 0;
    std::uint64_t key_changed_at = 0;
    /// The areas in which it changed and soon changed back.
    std::set<std::uint64_t> reversals{};
  };

  /// Plays a little from `start`.
  Variants(const solver::RouteProblem& problem, Cursor::Mark start, const Budget& budget);

  /// Takes the row that an attempt starts from.
  void begin(Row row);
  /// Takes the next row, and says whether `key` has changed.
  bool follow(Row row, Vec2 position, std::uint64_t tick) {
    for (const Tracked& field : tracked_) {
      if (row[field.column] != field.value) return update(row, position, tick);
    }
    return false;
  }

  [[nodiscard]] std::uint64_t key() const { return key_; }
  [[nodiscard]] std::span<const Tracked> fields() const { return tracked_; }

 private:
  bool update(Row row, Vec2 position, std::uint64_t tick);
  void sum_keys();

  std::vector<Tracked> tracked_;
  std::uint64_t passing_ticks_;
  std::uint64_t key_ = 0;
};

}  // namespace surefoot::mapping
