// The ground of maps, and what one has that another lacks.
#pragma once

#include <map>
#include <vector>

#include "harness/search/explore/map.hpp"

namespace surefoot::mapping {

/// For each cell where the player can stand, its first place.
using Ground = std::map<Cell, PlaceId>;

[[nodiscard]] Ground ground_of(const Map& map, double cell_size);

/// The places of `ground` that are near none of `other`, with neighbours in one list.
[[nodiscard]] std::vector<std::vector<PlaceId>> ground_missing_from(const Ground& other,
                                                                    const Ground& ground);

}  // namespace surefoot::mapping
