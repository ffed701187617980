#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/explore/tactics.hpp"
#include "harness/search/explore/walker.hpp"

namespace surefoot::mapping {

/// What cut a search short.
enum class Limit : std::uint8_t { kNone, kBudget, kMemory };

/// A map of nothing but the end of the problem's prefix, which `start` marks.
[[nodiscard]] Map blank_map(const solver::RouteProblem& problem, Cursor::Mark start);

/// Fills in a map, by making attempts from every place on it until they lead to no new one. A share
/// is the number of random attempts that a place gets in a map of ordinary thoroughness.
class Mapper {
 public:
  /// `start` marks the map's root. The search ends at a row of which `wanted`, if given, is true.
  Mapper(const solver::RouteProblem& problem, Map& map, Cursor::Mark start,
         std::function<bool(Row)> wanted = {});

  /// Gives every place its share of attempts. A small map gets more, until they have cost `effort`
  /// times what is cheap for this game.
  Limit search(const Budget& budget, double effort);
  /// Gives the places in these areas several shares.
  Limit search_around(std::span<const Rect> areas, const Budget& budget);
  /// Searches on after each find, for a shorter one. Gives the last, which is under `ticks` long.
  [[nodiscard]] std::optional<std::vector<Input>> shortest_route(const Budget& budget,
                                                                 std::size_t ticks);
  /// Stands still for a minute and then plays at random for another, for what takes time to happen.
  void linger();
  /// Adds a run that was found elsewhere, and gives the ground on which it ends.
  PlaceId retrace(StateId from, std::span<const Input> inputs);
  /// Takes the cursor there.
  void go_to(StateId state) { walker_.begin(state); }

  /// Inputs from tick 0 to the wanted row.
  [[nodiscard]] const std::optional<std::vector<Input>>& found() const { return walker_.found; }

 private:
  /// Goes over the map until each place has had `shares_of` it, and no jump is due.
  Limit sweep(const Budget& budget, const std::function<double(PlaceId)>& shares_of);
  /// Makes one attempt from there, unless it has had all that it is due.
  bool attempt_from(PlaceId id, double shares);
  void come_down();
  void fall_on();

  const solver::RouteProblem& problem_;
  Map& map_;
  Walker walker_;
  Tactics tactics_;
  Random random_;
  bool has_snapshots_;
};

}  // namespace surefoot::mapping
