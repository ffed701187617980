#include "harness/search/explore/ground.hpp"

#include <algorithm>
#include <set>

namespace surefoot::mapping {
namespace {

/// Two searches of one level differ by this much at the end of a ledge or along a platform's path.
constexpr Cell kSameGround{2, 1};
/// Cells this near belong to one stretch of ground, though a step lies between them.
constexpr Cell kSameStretch{4, 3};

}  // namespace

Ground ground_of(const Map& map, double cell_size) {
  Ground ground;
  for (PlaceId place = 0; place < map.places.size(); ++place) {
    if (map.places[place].footing != Footing::kGround) continue;
    ground.emplace(cell_at(map.position(place), cell_size), place);
  }
  return ground;
}

std::vector<std::vector<PlaceId>> ground_missing_from(const Ground& other, const Ground& ground) {
  std::set<Cell> missing;
  for (const auto& [cell, place] : ground) {
    const auto is_in_other = [&](Cell near) { return other.contains(near); };
    if (std::ranges::none_of(cells_around(cell, kSameGround), is_in_other)) missing.insert(cell);
  }
  std::vector<std::vector<PlaceId>> stretches;
  while (!missing.empty()) {
    std::vector<PlaceId>& stretch = stretches.emplace_back();
    for (std::vector open{missing.extract(missing.begin()).value()}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      stretch.push_back(ground.at(cell));
      for (const Cell near : cells_around(cell, kSameStretch)) {
        if (missing.erase(near) > 0) open.push_back(near);
      }
    }
  }
  return stretches;
}

}  // namespace surefoot::mapping
