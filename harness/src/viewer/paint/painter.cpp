#include "viewer/paint/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "viewer/fonts/atlas.hpp"
#include "viewer/paint/shapes.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer {
namespace {

constexpr double kCharactersInView = 15;
constexpr double kMarginAroundLevel = 1.1;
/// How far the character may stray from the centre, as parts of the span.
constexpr Vec2 kSlack{0.1, 0.22};

Camera camera_around(const Rect& subject, double scale) {
  const double size = std::max(subject.width(), subject.height());
  return {subject.centre(), (size > 0 ? size : 1) * scale};
}

constexpr Colour kSky = rgb(0x0C0F17);
constexpr Colour kHorizon = rgb(0x161C2C);
constexpr Colour kGrid = faded(kText, 0.03);
constexpr Colour kMajorGrid = faded(kText, 0.06);
/// In the window's pixels.
constexpr double kSmallestGridCell = 28;
constexpr double kCullMargin = 32;
/// Dear ImGui's 16-bit indices can't span a much longer stroke.
constexpr int kLongestStroke = 4096;

}  // namespace

Camera initial_camera(const Drawing& level, const Drawing& moving) {
  if (const auto character = bounds_of(moving, Look::kCharacter)) {
    return camera_around(*character, kCharactersInView);
  }
  Drawing all = level;
  all.figures.insert(all.figures.end(), moving.figures.begin(), moving.figures.end());
  return camera_around(bounds_of(all).value_or(Rect{}), kMarginAroundLevel);
}

void follow(Camera& camera, const Drawing& moving) {
  const auto character = bounds_of(moving, Look::kCharacter);
  if (!character) return;
  const Vec2 target = character->centre();
  const Vec2 slack = kSlack * camera.span;
  camera.centre.x = std::clamp(camera.centre.x, target.x - slack.x, target.x + slack.x);
  camera.centre.y = std::clamp(camera.centre.y, target.y - slack.y, target.y + slack.y);
}

Painter::Painter(const Camera& camera, const Rect& viewport)
    : viewport_(viewport),
      zoom_(std::max(1.0, std::min(viewport.width(), viewport.height())) / camera.span) {
  const Vec2 half = Vec2{viewport.width(), viewport.height()} * (0.5 / zoom_);
  view_ = Rect::spanning(camera.centre - half, camera.centre + half);
  canvas().PushClipRect(pixel({viewport.left, viewport.top}),
                        pixel({viewport.right, viewport.bottom}), true);
}

Painter::~Painter() { canvas().PopClipRect(); }

// In doubles until the camera has been taken off, so that nothing shakes far from the origin.
Vec2 Painter::to_screen(Vec2 point) const {
  return viewport_.centre() + (point - view_.centre()) * zoom_;
}

Vec2 Painter::to_level(Vec2 pixel) const {
  return view_.centre() + (pixel - viewport_.centre()) * (1 / zoom_);
}

void Painter::backdrop() const {
  const ImVec2 first = pixel({viewport_.left, viewport_.top});
  const ImVec2 last = pixel({viewport_.right, viewport_.bottom});
  canvas().AddRectFilledMultiColor(first, last, kSky, kSky, kHorizon, kHorizon);
  if (!is_finite(view_.centre()) || !std::isnormal(zoom_)) return;

  // A power of two, so that the lines fall on tiles.
  const double cell = std::exp2(std::ceil(std::log2(kSmallestGridCell / zoom_)));
  const auto colour_of = [](double index) { return std::fmod(index, 4) == 0 ? kMajorGrid : kGrid; };
  const Vec2 start{std::ceil(view_.left / cell), std::ceil(view_.top / cell)};
  const auto lines = static_cast<int>(std::max(view_.width(), view_.height()) / cell);
  for (int line = 0; line <= lines; ++line) {
    const Vec2 index = start + Vec2{1, 1} * line;
    const ImVec2 at = pixel(to_screen(index * cell));
    canvas().AddRectFilled({at.x, first.y}, {at.x + 1, last.y}, colour_of(index.x));
    canvas().AddRectFilled({first.x, at.y}, {last.x, at.y + 1}, colour_of(index.y));
  }
}

bool Painter::near_view(const Rect& bounds) const {
  return overlap(bounds, padded(view_, kCullMargin / zoom_));
}

void Painter::fill(const Shape& shape, Colour colour) const {
  // Smoothed edges would show as seams between the pieces. The outline smooths the whole.
  const ImDrawListFlags flags = canvas().Flags;
  canvas().Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (const Trapezoid& piece : shape.fill) {
    for (const Vec2 corner : piece) canvas().PathLineTo(pixel(to_screen(corner)));
    canvas().PathFillConvex(colour);
  }
  canvas().Flags = flags;
}

void Painter::outline(const Shape& shape, Colour colour, float width) const {
  const std::vector<Vec2>& points = shape.figure.points;
  polyline(points, colour, width);
  if (shape.figure.closed) line(points.back(), points.front(), colour, width);
}

void Painter::polyline(std::span<const Vec2> points, Colour colour, float width) const {
  if (points.empty()) return;
  ImDrawList& list = canvas();
  const Rect in_view = padded(view_, kCullMargin / zoom_);
  const double shortest = 1 / zoom_;
  int length = 0;
  const auto stroke = [&] {
    if (length > 0) list.PathStroke(colour, ImDrawFlags_None, width);
    length = 0;
  };
  Vec2 from = points.front();
  for (const Vec2 to : points.subspan(1)) {
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) < shortest) continue;
    if (is_finite(from) && is_finite(to) && overlap(Rect::spanning(from, to), in_view)) {
      if (length == 0) list.PathLineTo(pixel(to_screen(from)));
      list.PathLineTo(pixel(to_screen(to)));
      if (++length == kLongestStroke) stroke();
    } else {
      stroke();
    }
    from = to;
  }
  stroke();
}

void Painter::line(Vec2 from, Vec2 to, Colour colour, float width) const {
  polyline(std::array{from, to}, colour, width);
}

void Painter::marker(Vec2 at, Marker kind, Colour colour, float radius) const {
  if (!near_view(Rect::spanning(at, at))) return;
  const ImVec2 c = pixel(to_screen(at));
  const float r = radius;
  switch (kind) {
    case Marker::kDot:
      return canvas().AddCircleFilled(c, r, colour);
    case Marker::kRing:
      return canvas().AddCircle(c, r, colour, 0, 2);
    case Marker::kCross:
      canvas().AddLine({c.x - r, c.y - r}, {c.x + r, c.y + r}, colour, 2);
      return canvas().AddLine({c.x - r, c.y + r}, {c.x + r, c.y - r}, colour, 2);
    case Marker::kDiamond:
      return canvas().AddNgonFilled(c, r, colour, 4);
  }
}

void Painter::arrow(Vec2 from, Vec2 to, Colour colour) const {
  constexpr double kHead = 8;
  const Vec2 shaft = to_screen(to) - to_screen(from);
  const double length = std::hypot(shaft.x, shaft.y);
  if (!std::isfinite(length) || length < kHead) return;
  const Vec2 along = shaft * (kHead / length);
  const Vec2 across{-along.y / 2, along.x / 2};
  const Vec2 neck = to_screen(to) - along;
  line(from, to_level(neck), colour);
  canvas().AddTriangleFilled(pixel(neck + along), pixel(neck + across), pixel(neck - across),
                             colour);
}

void Painter::text(Vec2 at, const std::string& text, Colour colour) const {
  if (!near_view(Rect::spanning(at, at))) return;
  const WithFont font(Font::kSmall);
  const ImVec2 size = ImGui::CalcTextSize(drawable(text).c_str());
  const Vec2 corner = to_screen(at) - Vec2{size.x / 2, size.y + 6};
  canvas().AddRectFilled(pixel(corner - Vec2{4, 1}), pixel(corner + Vec2{size.x + 4, size.y + 1}),
                         faded(kSky, 0.7 * (colour >> 24U) / 255), 3);
  canvas().AddText(ImGui::GetFont(), ImGui::GetFontSize(), pixel(corner), colour,
                   drawable(text).c_str());
}

}  // namespace surefoot::viewer
