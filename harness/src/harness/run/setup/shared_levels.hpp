#pragma once

// Ways to a setup's level that cost less than `SetupLoader::load`, and give the same bytes.

#include <filesystem>
#include <memory>
#include <string>

#include "core/frozen_bytes.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {

/// Whether what `detail::SharedLoader` says holds for this game's `load_level`.
[[nodiscard]] bool has_shared_loader(const GameType& game);

/// `recipe` has the overrides in it.
[[nodiscard]] std::string cached_level(const GameType& game, FileCache& files,
                                       const Recipe& recipe);

/// Makes `level` the same, for as long as the result lives, without a copy for each call.
[[nodiscard]] std::unique_ptr<LentCopy> lend_level(const GameType& game, FileCache& files,
                                                   const Recipe& recipe, std::string& level);

/// What a new loader would give, for callers between which files may change. With a shared loader,
/// the level of the last call is used again if every file that it came from has the same bytes.
[[nodiscard]] Prepared load_afresh(const GameType& game, const Recipe& recipe,
                                   const std::filesystem::path& folder);

}  // namespace surefoot
