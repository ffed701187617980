#include "viewer/paint/contacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace surefoot::viewer {
namespace {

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

}  // namespace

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

}  // namespace surefoot::viewer
