#pragma once

// Flat shapes with smooth edges, in few enough colours for a GIF.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot::render {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Coordinates are the picture's pixels. Whatever lies outside is cut off.
class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  void fill(std::span<const Vec2> polygon, Colour colour);
  void fill(const Rect& rect, Colour colour);
  void line(Vec2 from, Vec2 to, double thickness, Colour colour);
  /// From its top left corner. What isn't ASCII is drawn as `?`.
  void text(Vec2 corner, std::string_view text, double scale, Colour colour);

  /// Row after row.
  [[nodiscard]] std::vector<Colour> pixels() const;

 private:
  int width_;
  int height_;
  /// Two by two for each pixel.
  std::vector<Colour> samples_;
};

}  // namespace surefoot::render
