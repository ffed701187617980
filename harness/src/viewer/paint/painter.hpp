#pragma once

// Paints a game behind the panels of the present Dear ImGui frame.

#include <cstdint>
#include <span>
#include <string>

#include "surefoot/core/drawing.hpp"
#include "viewer/paint/shapes.hpp"
#include "viewer/theme.hpp"

namespace surefoot::viewer {

/// The part of the level that the window shows, in level pixels.
struct Camera {
  Vec2 centre{};
  /// The side of the largest square in view.
  double span = 1;
};

/// A first view: around the character and scaled to it, or without one, of everything.
[[nodiscard]] Camera initial_camera(const Drawing& level, const Drawing& moving);

/// Moves just enough to keep the character near the middle. Its own turns and small jumps leave the
/// view still, so that the eye judges the character's motion and not the camera's.
void follow(Camera& camera, const Drawing& moving);

enum class Marker : std::uint8_t { kDot, kRing, kCross, kDiamond };

/// Places are in level pixels; widths and radii are in the window's, so they don't change with the
/// zoom. What is out of view costs little. Make one for each frame: it clips to `viewport` while it
/// lives.
class Painter {
 public:
  Painter(const Camera& camera, const Rect& viewport);
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter();

  /// The part of the level in view.
  [[nodiscard]] const Rect& view() const { return view_; }
  /// The window's pixels for each of the level's.
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] Vec2 to_screen(Vec2 point) const;
  [[nodiscard]] Vec2 to_level(Vec2 pixel) const;

  /// Covers the viewport. Its grid shows motion where no geometry is in view.
  void backdrop() const;
  /// Each in the style of its look. Characters are left to `paint_character`.
  void shapes(std::span<const Shape> shapes, double alpha = 1) const;
  void fill(const Shape& shape, Colour colour) const;
  void outline(const Shape& shape, Colour colour, float width = 1.5F) const;

  /// Of any length: points less than a pixel apart are merged.
  void polyline(std::span<const Vec2> points, Colour colour, float width = 2) const;
  void line(Vec2 from, Vec2 to, Colour colour, float width = 2) const;
  void marker(Vec2 at, Marker kind, Colour colour, float radius = 5) const;
  void arrow(Vec2 from, Vec2 to, Colour colour) const;
  /// Centred just above `at`.
  void text(Vec2 at, const std::string& text, Colour colour) const;

 private:
  [[nodiscard]] bool near_view(const Rect& bounds) const;

  Rect viewport_;
  double zoom_;
  Rect view_;
};

}  // namespace surefoot::viewer
