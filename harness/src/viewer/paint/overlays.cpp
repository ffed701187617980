#include "viewer/paint/overlays.hpp"

#include <algorithm>
#include <cmath>

#include "surefoot/core/text.hpp"
#include "viewer/paint/contacts.hpp"

namespace surefoot::viewer {
namespace {

/// The velocity's arrow is as long as the way covered in this time.
constexpr double kVelocitySeconds = 0.15;
/// In the window's pixels.
constexpr double kNormalLength = 22;
constexpr double kPipSpacing = 10;
constexpr double kMostPips = 10;

/// From the edge of the body, so that it doesn't cover the face.
void paint_velocity(const Painter& painter, const Rect& body, Vec2 velocity) {
  const double halves =
      2 * std::max(std::abs(velocity.x) / body.width(), std::abs(velocity.y) / body.height());
  if (!std::isnormal(halves)) return;
  const Vec2 start = body.centre() + velocity * (1 / halves);
  painter.arrow(start, start + velocity * kVelocitySeconds, kInfo);
}

void paint_state(const Painter& painter, const Rect& body, const Pose& pose) {
  const double pixel = 1 / painter.zoom();
  Vec2 above{body.centre().x, body.top};
  if (pose.health) {
    const double health = *pose.health;
    if (health >= 0 && health <= kMostPips && health == std::floor(health)) {
      for (int pip = 0; pip < health; ++pip) {
        const Vec2 offset{(pip - (health - 1) / 2) * kPipSpacing, -9};
        painter.marker(above + offset * pixel, Marker::kDiamond, kBad, 4);
      }
      above.y -= 11 * pixel;
    } else {
      painter.text(above, format_number(std::round(health * 100) / 100), kBad);
      above.y -= 16 * pixel;
    }
  }
  if (!pose.animation.empty()) painter.text(above, pose.animation, kText);
}

}  // namespace

void paint_overlays(const Painter& painter, std::span<const Shape> level,
                    std::span<const Shape> moving, const Pose& pose, const Overlays& shown) {
  const auto body = std::ranges::find(moving, Look::kCharacter,
                                      [](const Shape& shape) { return shape.figure.look; });
  if (body == moving.end()) return;
  if (shown.contacts) {
    for (const auto& [point, normal] : find_contacts(level, moving, *body, pose)) {
      // From inside the surface, so that it doesn't cover the character.
      painter.arrow(point - normal * (kNormalLength / painter.zoom()), point, kGood);
    }
  }
  if (shown.velocity && pose.velocity && !pose.dead && !pose.finished) {
    paint_velocity(painter, body->bounds, *pose.velocity);
  }
  if (shown.state) paint_state(painter, body->bounds, pose);
}

}  // namespace surefoot::viewer
