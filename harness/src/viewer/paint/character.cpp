#include "viewer/paint/character.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "surefoot/core/text.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer {
namespace {

constexpr Colour kInk = rgb(0x1A1408);
/// In the window's pixels. A smaller character is only its outline, filled.
constexpr double kSmallestFace = 9;
/// Where the legs start, as a part of the height.
constexpr double kHip = 0.72;

/// Draws within a box on the screen: x runs from -1 at the back to 1 at the front, and y from 0 at
/// the top to 1 at the feet.
struct StickFigure {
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

void paint_stick_figure(const StickFigure& figure, const Pose& pose, const Limbs& limbs) {
  const Colour shade = (figure.colour & 0xFCFCFCU) / 4 * 3 | 0xFF000000U;
  figure.limb({-0.3, kHip - 0.04}, limbs.back_foot, shade);
  figure.limb({0.3, kHip - 0.04}, limbs.front_foot, figure.colour);
  figure.torso();
  figure.limb({-0.3, 0.47}, limbs.hand, shade);
  const double turn = pose.facing != 0 ? 0.3 : 0;
  figure.eye({turn - 0.28, 0.24}, pose);
  figure.eye({turn + 0.28, 0.24}, pose);
}

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// How far from a surface still touches it, as a part of the body's size. A picture between two
/// ticks is a little off, and so is a capsule drawn as a polygon.
constexpr double kReach = 0.08;
/// A normal with less of an upward or downward part than this is a wall's.
constexpr double kSteep = 0.64;

struct Touch {
  Contact contact;
  double gap;
};

bool blocks(Look look) {
  return look == Look::kSolid || look == Look::kOneWay || look == Look::kIce ||
         look == Look::kPlatform || look == Look::kProp;
}

/// Nothing unless the side of the body that is nearest the edge's line lies along the edge itself.
std::optional<Touch> touch_of(const Shape& body, Vec2 from, Vec2 to, double reach) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return std::nullopt;
  const Vec2 along = (to - from) * (1 / length);
  Vec2 normal{along.y, -along.x};
  if (dot(body.bounds.centre() - from, normal) < 0) normal = -normal;

  double gap = kInfinity;
  for (const Vec2 point : body.figure.points) gap = std::min(gap, dot(point - from, normal));
  if (std::abs(gap) > reach) return std::nullopt;

  double first = kInfinity;
  double last = -kInfinity;
  for (const Vec2 point : body.figure.points) {
    if (dot(point - from, normal) > gap + reach / 8) continue;
    first = std::min(first, dot(point - from, along));
    last = std::max(last, dot(point - from, along));
  }
  if (last <= reach / 8 || first >= length - reach / 8) return std::nullopt;
  const double middle = (std::max(first, 0.0) + std::min(last, length)) / 2;
  return Touch{{from + along * middle, normal}, std::abs(gap)};
}

void add_touches(std::span<const Shape> shapes, const Shape& body, std::vector<Touch>& touches) {
  const double reach = kReach * std::max(body.bounds.width(), body.bounds.height());
  for (const Shape& shape : shapes) {
    if (!blocks(shape.figure.look) || !overlap(shape.bounds, padded(body.bounds, reach))) continue;
    const std::vector<Vec2>& points = shape.figure.points;
    for (std::size_t i = shape.figure.closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2 from = i == 0 ? points.back() : points[i - 1];
      if (const auto touch = touch_of(body, from, points[i], reach)) touches.push_back(*touch);
    }
  }
}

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
    paint_stick_figure({box, pose.facing < 0 ? -1.0 : 1.0, colour, alpha}, pose,
                       limbs_of(pose, body));
  }
}

std::vector<Contact> find_contacts(std::span<const Shape> level, std::span<const Shape> moving,
                                   const Shape& body, const Pose& pose) {
  std::vector<Touch> touches;
  add_touches(level, body, touches);
  add_touches(moving, body, touches);
  std::ranges::stable_sort(touches, {}, &Touch::gap);

  std::vector<Contact> contacts;
  const auto add_nearest = [&](double least_y, double most_y, std::optional<Contact> otherwise) {
    const auto found = std::ranges::find_if(touches, [&](const Touch& touch) {
      return least_y <= touch.contact.normal.y && touch.contact.normal.y <= most_y;
    });
    if (found != touches.end()) otherwise = found->contact;
    if (otherwise) contacts.push_back(*otherwise);
  };
  const Rect& box = body.bounds;
  if (pose.on_floor)
    add_nearest(-kInfinity, -kSteep, Contact{{box.centre().x, box.bottom}, {0, -1}});
  if (pose.on_wall) add_nearest(-kSteep, kSteep, std::nullopt);
  if (pose.on_ceiling) add_nearest(kSteep, kInfinity, Contact{{box.centre().x, box.top}, {0, 1}});
  return contacts;
}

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
