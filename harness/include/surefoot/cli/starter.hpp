// Not for users to include: `cli/main.hpp` brings it.
#pragma once

#include <string>
#include <vector>

namespace surefoot {

struct StarterFile {
  /// Relative to the project's folder.
  std::string path{};
  std::string text{};
};

/// What an executable gives `init` to write. Without files, `init` makes a tuning and a script from
/// the game's parameters and buttons.
struct Starter {
  /// Levels, `tunings/default.toml`, and scripts in `tests/`, whose goldens `init` records.
  std::vector<StarterFile> files{};
  /// The program is `surefoot` itself, so the workflow has no game to build.
  bool is_stock = false;
};

}  // namespace surefoot
