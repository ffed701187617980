#pragma once

// Tells the user what became of a map, and how to settle what was doubtful.

#include <string>
#include <vector>

#include "content/roles/casting.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/level_description.hpp"

namespace surefoot {

[[nodiscard]] std::vector<LayerRole> summarise(const std::vector<CastLayer>& layers);

/// Warns of doubtful guesses, and of what looks as if it mattered and has no role. Each warning
/// ends in lines for `surefoot.toml`.
void warn_of_doubts(const std::vector<CastLayer>& layers, const Level& level,
                    const Project& project, const std::string& place, Warnings& warnings);

/// A warning for each name in `[roles]` that nothing in the map answers to.
[[nodiscard]] Warnings unmatched_names(const std::vector<CastLayer>& layers, const Project& project,
                                       const std::string& place);

}  // namespace surefoot
