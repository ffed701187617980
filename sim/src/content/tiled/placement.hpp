#pragma once

// Where Tiled draws things.

#include <cstdint>

#include "content/tiled/tileset.hpp"

namespace surefoot::tiled {

/// The top bits of a gid. The diagonal flip comes first.
inline constexpr std::uint32_t kFlipHorizontally = 0x8000'0000;
inline constexpr std::uint32_t kFlipVertically = 0x4000'0000;
inline constexpr std::uint32_t kFlipDiagonally = 0x2000'0000;
/// What is left without them, and without a fourth that only hexagonal maps heed.
inline constexpr std::uint32_t kIdBits = 0x0FFF'FFFF;

/// The tile drawn at `size` from the corner `bottom_left`, with the flips of `gid`.
[[nodiscard]] Tile drawn_tile(const TileRef& tile, std::uint32_t gid, Vec2 bottom_left, Vec2 size);

/// Turns `shape` clockwise about (0, 0), then moves it to `position`.
[[nodiscard]] Shape placed(Shape shape, double degrees, Vec2 position);

/// These fill a box from (0, 0) to `size`. A box with no area is a line or a point.
[[nodiscard]] Shape rectangle(Vec2 size);
[[nodiscard]] Shape ellipse(Vec2 size);
[[nodiscard]] Shape capsule(Vec2 size);

}  // namespace surefoot::tiled
