#pragma once

// A level file has one thing on each line, in pixels with y down:
//
//   spawn 40,320           the feet
//   solid 0,320,640,64     left, top, width and height, as for crate, pit and goal

#include <optional>
#include <string>
#include <surefoot/core/geometry.hpp>
#include <vector>

namespace crates {

struct Level {
  std::optional<surefoot::Vec2> spawn{};
  std::vector<surefoot::Rect> solids{};
  std::vector<surefoot::Rect> crates{};
  /// A touch kills.
  std::vector<surefoot::Rect> pits{};
  std::vector<surefoot::Rect> goals{};
};

/// Throws `surefoot::Error` at "file:line".
[[nodiscard]] Level parse_level(const std::string& text, const std::string& file);

/// What `parse_level` reads. Replays store this, so a new comment doesn't count as a changed level.
[[nodiscard]] std::string format_level(const Level& level);

}  // namespace crates
