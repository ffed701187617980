#include "sim/collision/displace.hpp"

#include <cmath>
#include <limits>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

// A body that a platform holds deeper than this is crushed.
constexpr double kCrushDepth = 0.02;

// A push slides the body along another face only if this share of the slide goes the push's way.
// Lower, and a nearly closed wedge would shoot the body out.
constexpr double kMinEscape = 0.3;

constexpr int kMaxPasses = 4;

// Moves the feet `depth` along `direction`, sliding further along what is in the way.
Vec2 shove(Vec2 feet, Vec2 direction, double depth, const Obstacles& obstacles, Scene& scene) {
  Vec2 step = direction * depth;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    const auto hit = scene.sweep(feet, step, obstacles);
    if (!hit) return feet + step;
    feet = hit->position;
    depth *= 1 - hit->fraction;
    const Vec2 tangent{-hit->normal.y, hit->normal.x};
    const double share = dot(tangent, direction);
    if (std::abs(share) < kMinEscape) break;
    step = tangent * (depth / share);
  }
  return feet;
}

Vec2 carry(Vec2 feet, Vec2 motion, const Obstacles& obstacles, Scene& scene) {
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    const auto hit = scene.sweep(feet, motion, obstacles);
    if (!hit) return feet + motion;
    feet = hit->position;
    motion = projected(motion * (1 - hit->fraction), hit->normal);
  }
  return feet;
}

Obstacles without(Obstacles obstacles, std::int32_t platform) {
  obstacles.except_platform = platform;
  return obstacles;
}

struct Platform {
  std::int32_t id;
  Vec2 motion;
};

// The platform of the lowest id above `after` that came near `area` in this tick.
std::optional<Platform> next_platform(const Rect& area, std::int32_t after, Scene& scene) {
  std::optional<Platform> next;
  for (const Piece& piece : scene.moving_around(area)) {
    const std::int32_t id = piece.surface.platform;
    if (id > after && (!next || id < next->id) &&
        overlap(area, united(piece.bounds, piece.bounds + -piece.motion))) {
      next = {id, piece.motion};
    }
  }
  return next;
}

// How far the hull's centre is from whatever the hull is clear of, at least.
double inner_radius(const Hull& hull) { return std::min(hull.half_width, hull.height / 2); }

// Seen from the platform, the body moved; sweeping that catches a thin, fast platform too. False if
// the body couldn't give way and the platform went through its middle, perhaps leaving no overlap.
bool push(Body& body, Vec2 start, Platform platform, const Obstacles& obstacles, Scene& scene) {
  Obstacles only_it = obstacles;
  only_it.only_platform = platform.id;
  const Vec2 from = start + platform.motion;
  const auto hit = scene.sweep(from, body.position - from, only_it);
  if (!hit) return true;
  Vec2 direction = hit->normal;
  double depth = dot(hit->position - body.position, direction);
  if (-direction.y >= obstacles.min_floor_up) {
    depth /= -direction.y;
    direction = {0, -1};
  }
  body.position = shove(body.position, direction, depth, without(obstacles, platform.id), scene);
  const Hull& hull = scene.hull();
  const double to_middle =
      std::abs(hit->normal.x) * hull.half_width + std::abs(hit->normal.y) * hull.height / 2;
  return hit->surface.one_way || dot(hit->position - body.position, hit->normal) < to_middle;
}

struct Squeeze {
  Separation way_out{};
  std::int32_t platform = kNoPlatform;
};

Squeeze deepest_platform(Vec2 feet, Scene& scene) {
  const Rect area = scene.hull().bounds(feet);
  Squeeze deepest;
  for (const Piece& piece : scene.moving_around(area)) {
    if (piece.surface.one_way || !overlap(area, piece.bounds)) continue;
    const Separation found = separation(scene.hull(), feet, piece);
    if (found.distance < deepest.way_out.distance) deepest = {found, piece.surface.platform};
  }
  return deepest;
}

// How much further along `direction` the body must go at least to leave what it is in; 0 if clear.
double way_to_go(Vec2 feet, Vec2 direction, Scene& scene) {
  const Hull& hull = scene.hull();
  double farthest = 0;
  for (const Piece& piece : scene.around(hull.bounds(feet))) {
    if (piece.surface.one_way || !penetrates(hull, feet, piece)) continue;
    // Coming back from beyond the piece finds its far side.
    const Rect both = united(hull.bounds(feet), piece.bounds);
    const double beyond = 2 * (both.width() + both.height());
    const auto back = find_impact(hull, feet + direction * beyond, direction * -beyond, piece);
    const double exit = back ? beyond - back.gap / dot(back.normal, direction) : 0;
    farthest = std::max({farthest, exit, kSkin});
  }
  if (farthest == 0 && scene.geometry().fills(hull.centre(feet))) {
    return inner_radius(hull);
  }
  return farthest;
}

}  // namespace

Displaced move_with_platforms(Body& body, const Obstacles& obstacles, Scene& scene) {
  Displaced displaced;
  const Vec2 start = body.position;
  const auto vicinity = [&] { return padded(scene.hull().swept_bounds(start, body.position), 1); };
  std::optional<Platform> platform = next_platform(vicinity(), kNoPlatform, scene);
  if (!platform) return displaced;

  if (body.on_floor && body.floor.platform != kNoPlatform) {
    const auto floor = next_platform(vicinity(), body.floor.platform - 1, scene);
    if (floor && floor->id == body.floor.platform) {
      displaced.ride = floor->motion;
      body.position = carry(start, floor->motion, without(obstacles, floor->id), scene);
      platform = next_platform(vicinity(), kNoPlatform, scene);
    }
  }
  const Vec2 carried = body.position;
  double fastest = 0;
  for (; platform; platform = next_platform(vicinity(), platform->id, scene)) {
    if (!push(body, start, *platform, obstacles, scene)) displaced.crushed = true;
    fastest = std::max(fastest, length(platform->motion));
  }

  // Curves, and platforms that push against each other, can leave a small overlap.
  Squeeze squeeze = deepest_platform(body.position, scene);
  for (int pass = 0; pass < kMaxPasses && squeeze.way_out.distance < -2 * kSkin; ++pass) {
    body.position = shove(body.position, squeeze.way_out.normal, -squeeze.way_out.distance,
                          without(obstacles, squeeze.platform), scene);
    squeeze = deepest_platform(body.position, scene);
  }
  // A body that is wholly inside a platform touches none of its edges. Only a push gets it there.
  const bool may_be_inside = body.position != carried &&
                             fastest + length(body.position - start) >= inner_radius(scene.hull());
  if (squeeze.way_out.distance < -kCrushDepth ||
      (may_be_inside && scene.geometry().fills(scene.hull().centre(body.position)))) {
    displaced.crushed = true;
  }
  return displaced;
}

void inherit_velocity(Body& body, Vec2 platform_velocity) {
  body.inherited_vx = platform_velocity.x;
  if (platform_velocity.y < 0 || body.velocity.y >= 0) body.velocity.y += platform_velocity.y;
}

void push_out(Body& body, Scene& scene) {
  constexpr int kMaxStrides = 4096;
  const Vec2 start = body.position;
  if (way_to_go(start, {0, -1}, scene) == 0) return;

  // Up comes first, so that it wins a tie.
  std::vector<Vec2> directions{{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
  for (const Piece& piece : scene.around(scene.hull().bounds(start))) {
    if (!piece.surface.one_way && penetrates(scene.hull(), start, piece)) {
      directions.push_back(separation(scene.hull(), start, piece).normal);
    }
  }
  double shortest = std::numeric_limits<double>::infinity();
  for (const Vec2 direction : directions) {
    double distance = 0;
    for (int stride = 0; stride < kMaxStrides && distance < shortest - kSkin; ++stride) {
      const double further = way_to_go(start + direction * distance, direction, scene);
      if (further == 0) {
        shortest = distance;
        body.position = start + direction * distance;
      }
      distance += further;
    }
  }
}

}  // namespace surefoot
