#include <algorithm>
#include <cmath>

#include "viewer/paint/painter.hpp"

namespace surefoot::viewer {
namespace {

/// Calls `visit` with `origin` plus each multiple of `step` that lies from `low` to `high`.
template <class Visit>
void for_each_step(double origin, double step, double low, double high, Visit visit) {
  const double first = origin + std::ceil((low - origin) / step) * step;
  const double count = std::min((high - first) / step, 4096.0);
  for (int i = 0; i <= count; ++i) visit(first + i * step);
}

/// Lengths are in the window's pixels.
struct Brush {
  const Painter& painter;
  const Shape& shape;
  double alpha;

  void body(Colour fill, Colour edge) const {
    painter.fill(shape, faded(fill, alpha));
    painter.outline(shape, faded(edge, alpha), shape.figure.closed ? 1.5F : 3);
  }

  void line(Vec2 from, Vec2 to, Colour colour, float width) const {
    painter.line(from, to, faded(colour, alpha), width);
  }

  /// Parallel lines that move `lean` to the right for each step down.
  void hatch(Colour colour, double lean, double spacing, float width) const {
    const Rect& view = painter.view();
    for (const Trapezoid& piece : shape.fill) {
      const double top = piece[0].y;
      const double height = piece[3].y - top;
      if (top > view.bottom || top + height < view.top) continue;
      const double shift = lean * height;
      const double low = std::max(std::min(piece[0].x, piece[3].x), view.left) - std::abs(shift);
      const double high = std::min(std::max(piece[1].x, piece[2].x), view.right) + std::abs(shift);
      const double origin = shape.bounds.left + lean * (top - shape.bounds.top);
      for_each_step(origin, spacing / painter.zoom(), low, high, [&](double x) {
        double enter = 0;
        double leave = 1;
        // Keeps the part of the line along which a margin is positive.
        const auto clip = [&](double at_top, double at_bottom) {
          if (at_top < 0 && at_bottom < 0) leave = -1;
          if (at_top < 0 && at_bottom >= 0) enter = std::max(enter, at_top / (at_top - at_bottom));
          if (at_top >= 0 && at_bottom < 0) leave = std::min(leave, at_top / (at_top - at_bottom));
        };
        clip(x - piece[0].x, x + shift - piece[3].x);
        clip(piece[1].x - x, piece[2].x - x - shift);
        const Vec2 start{x, top};
        const Vec2 along{shift, height};
        if (enter < leave) line(start + along * enter, start + along * leave, colour, width);
      });
    }
  }

  void top_edges(Colour colour) const {
    const Vec2 inset{0, 1 / painter.zoom()};
    for (const auto& [left, right] : shape.floors) line(left + inset, right + inset, colour, 3);
  }

  void rungs(Colour colour) const {
    const Rect& box = shape.bounds;
    const Rect& view = painter.view();
    line({box.left, box.top}, {box.left, box.bottom}, colour, 2.5F);
    line({box.right, box.top}, {box.right, box.bottom}, colour, 2.5F);
    const double step = std::max(std::min(box.width() * 0.6, 16.0), 6 / painter.zoom());
    for_each_step(box.top + step / 2, step, std::max(box.top, view.top),
                  std::min(box.bottom, view.bottom), [&](double y) {
                    line({box.left, y}, {box.right, y}, colour, 2);
                  });
  }
};

/// Each look has a pattern as well as a colour, so that none is told by colour alone.
void paint_look(const Painter& painter, const Shape& shape, double alpha) {
  const Brush brush{painter, shape, alpha};
  switch (shape.figure.look) {
    case Look::kSolid:
      // No outline shows, so that solids that touch look like one.
      brush.body(rgb(0x2B3448), shape.figure.closed ? rgb(0x2B3448) : rgb(0x8FA3C8));
      return brush.top_edges(rgb(0x8FA3C8));
    case Look::kOneWay:
      brush.body(faded(rgb(0xD6B27C), 0.1), faded(rgb(0xD6B27C), shape.figure.closed ? 0 : 1));
      brush.hatch(faded(rgb(0xD6B27C), 0.5), 0, 8, 1.5F);
      return brush.top_edges(rgb(0xD6B27C));
    case Look::kIce:
      brush.body(rgb(0x2F6688), rgb(0x5FA9D0));
      brush.hatch(faded(rgb(0xD8F4FF), 0.22), -0.5, 34, 2);
      return brush.top_edges(rgb(0xD8F4FF));
    case Look::kLadder:
      painter.fill(shape, faded(rgb(0xC9A24E), 0.08 * alpha));
      return brush.rungs(rgb(0xA98945));
    case Look::kHazard:
      brush.body(rgb(0x5C1F2B), kBad);
      return brush.hatch(faded(kBad, 0.8), -1, 11, 3);
    case Look::kGoal:
      brush.body(faded(kGood, 0.14), kGood);
      brush.hatch(faded(kGood, 0.3), 1, 14, 1);
      brush.hatch(faded(kGood, 0.3), -1, 14, 1);
      return painter.text({shape.bounds.centre().x, shape.bounds.top}, "goal", faded(kGood, alpha));
    case Look::kPlatform:
      brush.body(rgb(0x4B3C7C), rgb(0x7F69C0));
      brush.hatch(faded(kViolet, 0.35), 0, 16, 3);
      return brush.top_edges(kViolet);
    case Look::kProp:
      brush.body(rgb(0x6B513B), rgb(0xC4A484));
      return brush.hatch(faded(rgb(0xC4A484), 0.35), 1, 12, 1);
    case Look::kAttack:
      return brush.body(faded(kText, 0.45), kText);
    case Look::kGuide:
      return brush.body(faded(kText, 0.06), faded(kText, 0.2));
    case Look::kCharacter:
      return;
  }
}

}  // namespace

void Painter::shapes(std::span<const Shape> shapes, double alpha) const {
  for (const Shape& shape : shapes) {
    if (near_view(shape.bounds)) paint_look(*this, shape, alpha);
  }
}

}  // namespace surefoot::viewer
