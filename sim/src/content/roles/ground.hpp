#pragma once

#include <string_view>
#include <vector>

#include "content/roles/casting.hpp"

namespace surefoot {

/// Decides which of the members that have no role yet are solid.
void guess_ground(std::vector<CastLayer>& layers, const Project& project);

/// `owner` is "layer " for a layer's clue, and otherwise empty.
[[nodiscard]] Verdict verdict_from(Role role, const Clue& clue, std::string_view owner);

[[nodiscard]] bool denies(const Clues& clues, Senses senses);

}  // namespace surefoot
