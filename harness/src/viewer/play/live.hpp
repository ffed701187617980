#pragma once

#include <filesystem>
#include <vector>

#include "surefoot/harness/command.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer {

/// Where live play begins.
struct LiveStart {
  Setup setup{};
  /// Where `setup` came from, and the folder whose project gives the default tuning. If the files
  /// give other parameters today, the takes remember the difference as settings.
  Recipe recipe{};
  std::filesystem::path folder{};
  /// Every take starts with these, already played.
  std::vector<Input> prefix{};
  /// Gets the last take. Empty for the first free `play-N.replay`.
  std::filesystem::path output{};
};

struct LiveEnd {
  /// The replay of the last take.
  std::filesystem::path saved{};
  /// The user closed the window, rather than pressing Esc.
  bool closed = false;
};

/// Plays and records in `window` until the user leaves, and prints what was saved. Call it between
/// frames and, unless the game is `independent`, with no instance alive.
LiveEnd play_live(Window& window, Context& context, LiveStart start);

}  // namespace surefoot::viewer
