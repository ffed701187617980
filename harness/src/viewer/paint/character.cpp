#include "viewer/paint/character.hpp"

#include <algorithm>
#include <cmath>

#include "viewer/paint/canvas.hpp"

namespace surefoot::viewer {
namespace {

constexpr Colour kInk = rgb(0x1A1408);
/// In the window's pixels. A smaller character is only its outline, filled.
constexpr double kSmallestFace = 9;
/// Where the legs start, as a part of the height.
constexpr double kHip = 0.72;

/// Draws within a box on the screen: x runs from -1 at the back to 1 at the front, and y from 0 at
/// the top to 1 at the feet.
struct Puppet {
  Rect box;
  double front;
  Colour colour;
  double alpha;

  [[nodiscard]] float unit() const {
    return static_cast<float>(std::min(box.width(), box.height() * kHip));
  }
  [[nodiscard]] ImVec2 at(Vec2 p) const {
    return pixel({box.centre().x + p.x * front * box.width() / 2, box.top + p.y * box.height()});
  }

  void limb(Vec2 from, Vec2 to, Colour tone) const {
    canvas().AddLine(at(from), at(to), faded(tone, alpha), unit() * 0.2F);
    canvas().AddCircleFilled(at(to), unit() * 0.12F, faded(tone, alpha));
  }

  void torso() const {
    canvas().AddRectFilled(pixel({box.left, box.top}),
                           pixel({box.right, box.top + box.height() * kHip}), faded(colour, alpha),
                           unit() * 0.36F);
  }

  void eye(Vec2 place, const Pose& pose) const {
    const ImVec2 c = at(place);
    const float r = unit() * 0.1F;
    const Colour ink = faded(kInk, alpha);
    if (pose.dead || pose.animation == "hit") {
      canvas().AddLine({c.x - r, c.y - r}, {c.x + r, c.y + r}, ink, 1.5F);
      canvas().AddLine({c.x - r, c.y + r}, {c.x + r, c.y - r}, ink, 1.5F);
      return;
    }
    const bool shut = pose.finished || pose.tick % 200 > 193;
    const float half_height = shut ? r * 0.4F : r * 1.6F;
    canvas().AddRectFilled({c.x - r * 0.8F, c.y - half_height}, {c.x + r * 0.8F, c.y + half_height},
                           ink, r);
  }
};

struct Limbs {
  Vec2 back_foot{-0.4, 0.95};
  Vec2 front_foot{0.4, 0.95};
  Vec2 hand{-0.3, 0.62};
};

/// Strides follow the distance covered, so that feet don't skate at any speed.
Limbs limbs_of(const Pose& pose, const Rect& body) {
  const Vec2 velocity = pose.velocity.value_or(Vec2{});
  const double phase = (body.left + body.top) / body.height() * 3.5;
  const double swing = std::sin(phase);
  const double lift = 0.07 * std::cos(phase);
  Limbs limbs;
  if (pose.dead) return limbs;
  if (pose.finished) {
    limbs.hand = {-1.35, 0.15};
  } else if (pose.animation == "climb") {
    limbs = {{-0.4, 0.88 + lift}, {0.4, 0.88 - lift}, {-1.1, 0.25 + 2 * lift}};
  } else if (!pose.on_floor && pose.animation != "run" && pose.animation != "idle") {
    limbs = velocity.y < 0 ? Limbs{{-0.75, 0.95}, {0.75, 0.8}, {-1.1, 0.62}}
                           : Limbs{{-0.7, 0.85}, {0.55, 0.95}, {-1.3, 0.25}};
  } else if (std::abs(velocity.x) + std::abs(velocity.y) > 1) {
    limbs = {{-0.8 * swing, 0.95 - std::max(lift, 0.0)},
             {0.8 * swing, 0.95 - std::max(-lift, 0.0)},
             {-0.3 + 0.6 * swing, 0.6}};
  }
  if (pose.animation == "slash") limbs.hand = {1.5, 0.45};
  return limbs;
}

void paint_puppet(const Puppet& puppet, const Pose& pose, const Limbs& limbs) {
  const Colour shade = (puppet.colour & 0xFCFCFCU) / 4 * 3 | 0xFF000000U;
  puppet.limb({-0.3, kHip - 0.04}, limbs.back_foot, shade);
  puppet.limb({0.3, kHip - 0.04}, limbs.front_foot, puppet.colour);
  puppet.torso();
  puppet.limb({-0.3, 0.47}, limbs.hand, shade);
  const double turn = pose.facing != 0 ? 0.3 : 0;
  puppet.eye({turn - 0.28, 0.24}, pose);
  puppet.eye({turn + 0.28, 0.24}, pose);
}

}  // namespace

void paint_character(const Painter& painter, std::span<const Shape> moving, const Pose& pose,
                     Colour colour, double alpha) {
  if (pose.dead) alpha *= 0.6;
  if (pose.animation == "hit" && pose.tick % 8 < 4) colour = kBad;
  // The pose is of one body: any further shapes are plain.
  bool posed = false;
  for (const Shape& shape : moving) {
    const Rect& body = shape.bounds;
    if (shape.figure.look != Look::kCharacter) continue;
    const Rect box = Rect::spanning(painter.to_screen({body.left, body.top}),
                                    painter.to_screen({body.right, body.bottom}));
    const bool plain = posed || std::min(box.width(), box.height()) < kSmallestFace;
    posed = true;
    if (!overlap(body, padded(painter.view(), body.width()))) continue;
    painter.fill(shape, faded(colour, alpha * (plain ? 1 : 0.08)));
    painter.outline(shape, faded(colour, alpha * (plain ? 1 : 0.35)), 1);
    if (plain) continue;
    paint_puppet({box, pose.facing < 0 ? -1.0 : 1.0, colour, alpha}, pose, limbs_of(pose, body));
  }
}

}  // namespace surefoot::viewer
