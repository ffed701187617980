#include "sim/collision/slide.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

// Enough for a tick along a finely cut curve. What is left of the move after that is dropped.
constexpr int kMaxHits = 12;

enum class Face : std::uint8_t { kFloor, kWall, kCeiling };

Face face_of(Vec2 normal, const SlideRules& rules) {
  if (-normal.y >= rules.obstacles.min_floor_up) return Face::kFloor;
  return normal.y >= rules.obstacles.min_floor_up ? Face::kCeiling : Face::kWall;
}

std::int8_t side_of(Vec2 normal) { return normal.x < 0 ? 1 : -1; }

double slope_of(Vec2 normal) { return normal.x == 0 ? 0 : std::abs(normal.x / normal.y); }

// Whether the step along one face runs straight back into the face before it. Faces that are
// nearly parallel are one curve, not a crease.
bool is_crease(const Hit& before, const Hit& now, Vec2 step) {
  const Vec2 progress = now.position - before.position;
  return dot(progress, progress) < kProbe * kProbe && presses_into(step, before.normal) &&
         dot(before.normal, now.normal) < 0.999;
}

void clear_contacts(Body& body) {
  body.on_floor = false;
  body.on_ceiling = false;
  body.wall_side = 0;
  body.floor = {};
  body.floor_slope = 0;
}

void stand(Body& body, double slope) {
  body.on_floor = true;
  body.floor_slope = slope;
  body.velocity.y = 0;
  body.inherited_vx = 0;
}

void stand(Body& body, const Surface& floor, double slope) {
  body.floor = floor;
  stand(body, slope);
}

// The next three turn `want`, the rest of the move, into a step along a face, and take out of
// `want` and the velocity what the face absorbs.

// A floor keeps the horizontal part, so nothing creeps downhill or slows uphill.
Vec2 meet_floor(Body& body, Vec2& want, const Hit& hit) {
  if (body.velocity.y >= 0) {
    stand(body, hit.surface, slope_of(hit.normal));
    want.y = 0;
  }
  const double fall = hit.normal.x == 0 ? 0 : -want.x * hit.normal.x / hit.normal.y;
  return {want.x, want.y < 0 ? lesser(want.y, fall) : fall};
}

// A wall keeps the vertical part, so running at a steep face gains no height.
Vec2 meet_wall(Body& body, Vec2& want, const Hit& hit) {
  const Vec2 normal = hit.normal;
  body.wall_side = side_of(normal);
  if (body.velocity.x * normal.x < 0) body.velocity.x = 0;
  if (body.inherited_vx * normal.x < 0) body.inherited_vx = 0;
  if (dot(want, normal) >= 0) return want;
  if (want.y * normal.y < 0) {
    if (want.x * normal.x < 0) want.x = 0;
    return projected(want, normal);
  }
  want.x = normal.y == 0 ? 0 : -want.y * normal.y / normal.x;
  return want;
}

Vec2 meet_ceiling(Body& body, Vec2& want, const Hit& hit) {
  body.on_ceiling = true;
  if (body.velocity.y < 0) body.velocity.y = 0;
  if (want.y < 0) want.y = 0;
  return dot(want, hit.normal) < 0 ? projected(want, hit.normal) : want;
}

// Two faces stop the body. If they are steep and make a V, they count as ground.
void stop_in_crease(Body& body, const Hit& a, const Hit& b, Vec2 want) {
  const double up = -(a.normal.y * std::abs(b.normal.x) + b.normal.y * std::abs(a.normal.x));
  if (a.normal.x * b.normal.x < 0 && want.y * up > 0 && !body.on_floor) {
    if (up > 0) {
      stand(body, (a.normal.y < b.normal.y ? a : b).surface, 0);
    } else {
      body.on_ceiling = true;
      body.velocity.y = 0;
    }
  }
  body.velocity.x = 0;
  body.inherited_vx = 0;
}

// Up, across and down again, if that ends on a floor no more than a step higher.
bool step_up(Body& body, double across, const SlideRules& rules, Scene& scene) {
  const Vec2 start = body.position;
  const Vec2 raised = scene.advance(start, {0, -rules.step_height}, rules.obstacles);
  const Vec2 moved = scene.advance(raised, {across, 0}, rules.obstacles);
  if (std::abs(moved.x - start.x) < kProbe) return false;
  const auto top = scene.sweep(moved, {0, start.y - raised.y + kProbe}, rules.obstacles);
  if (!top) return false;
  // A capsule meets a step's corner at a wall's angle, so there the corner's height decides.
  const bool on_corner = top->rounded && top->normal.y < 0;
  if (!on_corner && face_of(top->normal, rules) != Face::kFloor) return false;
  const double contact_y = top->position.y - scene.hull().radius * (1 + top->normal.y);
  if (start.y - contact_y > rules.step_height + kProbe) return false;
  body.position = top->position;
  stand(body, top->surface, lesser(slope_of(top->normal), rules.max_slope));
  return true;
}

// Shifts a rising body aside by the least that clears the corner over its head.
bool correct_corner(Body& body, const Hit& hit, double heading, const SlideRules& rules,
                    Scene& scene) {
  const Vec2 rise{0, -(scene.hull().radius + 1)};
  const double x = body.position.x;
  const Rect roof = hit.normal.x == 0 && hit.piece->upright() ? hit.piece->bounds : kNowhere;
  std::optional<double> best;
  for (const double side : {-1.0, 1.0}) {
    if (side * heading < 0) continue;
    const double farthest = x + side * rules.corner_correction;
    const bool stays_under = lesser(x, farthest) > roof.left && greater(x, farthest) < roof.right;
    if (stays_under && rules.early_outs) continue;
    const Vec2 aside =
        scene.advance(body.position, {side * rules.corner_correction, 0}, rules.obstacles);
    if (scene.sweep(aside, rise, rules.obstacles)) continue;
    const auto edge = scene.sweep(aside + rise, {x - aside.x, 0}, rules.obstacles);
    if (!edge || face_of(edge->normal, rules) != Face::kWall) continue;
    if (!best || std::abs(edge->position.x - x) < std::abs(*best - x)) best = edge->position.x;
  }
  body.position.x = best.value_or(x);
  return best.has_value();
}

// The whole of a grounded move, if it stays on one level floor with nothing else near.
bool walk_on_level(Body& body, double across, const SlideRules& rules, Scene& scene) {
  const Vec2 feet = body.position;
  const double left = lesser(feet.x, feet.x + across);
  const double right = greater(feet.x, feet.x + across);
  const FreeSpace& space = scene.free_space();
  const auto on_ledge = [&] {
    return feet.y == space.ledge.top && left >= space.ledge.left && right <= space.ledge.right;
  };
  if (!on_ledge()) [[unlikely]] {
    const Rect path{left, feet.y, right, feet.y + 1};
    if (body.floor_slope != 0 || contains(space.room, path) ||
        !scene.find_free_space({left, feet.y}, {right, feet.y + 1}) || !on_ledge()) {
      return false;
    }
  }
  if (!rules.obstacles.one_ways) return false;
  body.position.x += across;
  body.on_ceiling = false;
  body.wall_side = 0;
  stand(body, space.surface, 0);
  return true;
}

// True if the body is known to end on the ground, which then needn't be followed.
bool travel(Body& body, Vec2 want, bool grounded, const SlideRules& rules, Scene& scene) {
  bool may_correct = rules.corner_correction > 0;
  std::optional<Hit> previous;
  Vec2 step = want;
  for (int hits = 0; hits < kMaxHits; ++hits) {
    const std::optional<Hit> hit = scene.sweep(body.position, step, rules.obstacles);
    if (!hit) {
      body.position += step;
      return false;
    }
    body.position = hit->position;
    want = want * (1 - hit->fraction);

    const Face face = face_of(hit->normal, rules);
    if (face == Face::kWall && (grounded || body.on_floor) && rules.step_height > 0 &&
        want.x * hit->normal.x < 0 && step_up(body, want.x, rules, scene)) {
      return false;
    }
    if (face == Face::kCeiling && want.y < 0 && std::exchange(may_correct, false) &&
        correct_corner(body, *hit, want.x, rules, scene)) {
      step = want;
      previous.reset();
      continue;
    }
    step = face == Face::kFloor  ? meet_floor(body, want, *hit)
           : face == Face::kWall ? meet_wall(body, want, *hit)
                                 : meet_ceiling(body, want, *hit);
    if (previous && is_crease(*previous, *hit, step)) {
      stop_in_crease(body, *previous, *hit, want);
      return false;
    }
    const bool landed = hits == 0 && body.on_floor && hit->normal.x == 0;
    if (landed && rules.early_outs && walk_on_level(body, step.x, rules, scene)) return true;
    previous = hit;
  }
  return false;
}

struct Floor {
  Vec2 position;
  Surface surface;
  double slope;
};

std::optional<Floor> find_floor(Vec2 feet, double depth, const SlideRules& rules, Scene& scene) {
  const auto hit = scene.sweep(feet, {0, depth + kProbe}, rules.obstacles);
  if (!hit) return std::nullopt;
  if (face_of(hit->normal, rules) == Face::kFloor) {
    return Floor{hit->position, hit->surface, slope_of(hit->normal)};
  }
  // A steep face is ground only where another face keeps the body from sliding down it.
  const Vec2 downhill = Vec2{-hit->normal.y, hit->normal.x} * (hit->normal.x > 0 ? 1 : -1);
  const auto stop = scene.sweep(hit->position, downhill * (100 * kProbe), rules.obstacles);
  if (!stop || stop->normal.x * hit->normal.x > 0) return std::nullopt;
  return Floor{stop->position, hit->surface, 0};
}

// Keeps a walking body on the ground over crests and down slopes, but not over ledges.
void follow_ground(Body& body, Vec2 start, double slope_before, const SlideRules& rules,
                   Scene& scene) {
  const double across = std::abs(body.position.x - start.x);
  const double slack =
      greater(rules.snap_distance, rules.step_height) + greater(start.y - body.position.y, 0.0);
  const auto floor = find_floor(body.position, slack + across * rules.max_slope, rules, scene);
  if (!floor) return;
  const double allowed = slack + across * greater(floor->slope, slope_before);
  if (floor->position.y - body.position.y > allowed + kProbe) return;
  body.position = floor->position;
  stand(body, floor->surface, floor->slope);
}

void slide_by_sweeps(Body& body, Vec2 want, const SlideRules& rules, Scene& scene) {
  const bool grounded = body.on_floor && body.velocity.y >= 0;
  const Vec2 start = body.position;
  const double slope_before = body.floor_slope;
  clear_contacts(body);
  if (travel(body, want, grounded, rules, scene)) return;
  if (rules.follows_ground && (grounded || body.on_floor)) {
    follow_ground(body, start, greater(slope_before, body.floor_slope), rules, scene);
  } else if (grounded && !body.on_floor) {
    snap_to_floor(body, rules.snap_distance, rules, scene);
  }
}

// In the air, flush against the flat side of a wall all the way and pressing into it.
bool slide_down_wall(Body& body, Vec2 want, const Rect& path, const SlideRules& rules,
                     const Scene& scene) {
  const Rect& wall = scene.free_space().touching;
  const Vec2 normal{want.x > 0 ? -1.0 : 1.0, 0};
  const double margin = scene.hull().radius + kProbe;
  if (body.position.x != (want.x > 0 ? wall.left : wall.right) || std::abs(want.x) < kProbe ||
      !scene.free_space().has_walls || face_of(normal, rules) != Face::kWall ||
      path.top - margin < wall.top || path.bottom + margin > wall.bottom) {
    return false;
  }
  clear_contacts(body);
  const Vec2 step = meet_wall(body, want, {.normal = normal});
  body.position += step;
  return true;
}

// Free flight, level ground and upright walls, which are most ticks, give the same bits without a
// sweep.
bool slide_quickly(Body& body, Vec2 want, const SlideRules& rules, Scene& scene) {
  if (body.on_floor && body.velocity.y >= 0) return walk_on_level(body, want.x, rules, scene);
  const Vec2 end = body.position + want;
  const Rect path = path_between(body.position, end);
  const FreeSpace& space = scene.free_space();
  if (!contains(space.room, path) && !scene.find_free_space(body.position, end)) return false;
  if (path.bottom > space.touching.top && overlap(path, space.touching)) [[unlikely]] {
    return slide_down_wall(body, want, path, rules, scene);
  }
  clear_contacts(body);
  body.position = end;
  return true;
}

// `==` alone would take -0 for 0, and then repeating a move would change a sign.
bool same_bits(const Body& a, const Body& b) {
  const auto bits = [](const Body& body) {
    return std::bit_cast<std::array<std::uint64_t, 6>>(
        std::array{body.position, body.velocity, Vec2{body.inherited_vx, body.floor_slope}});
  };
  return a == b && bits(a) == bits(b);
}

// A body that leans on a wall or rests on a slope makes the same move on every tick. Not inlined,
// so that the fast paths have no large frame to set up.
[[gnu::noinline]] void slide_or_repeat(Body& body, Vec2 want, const SlideRules& rules,
                                       Scene& scene) {
  const std::optional<Standstill>& last = scene.standstill();
  if (rules.repeats && last && same_bits(body, last->before) && want == last->want) {
    body = last->after;
    return;
  }
  const Body before = body;
  const std::uint64_t epoch = scene.epoch();
  slide_by_sweeps(body, want, rules, scene);
  if (rules.repeats && body.position == before.position) {
    scene.remember({before, want, body}, epoch);
  }
}

}  // namespace

void SlideRules::set_max_slope(double degrees) {
  const Vec2 steepest = direction_of(degrees);
  // The margin makes a face of exactly that angle a floor, however its normal was rounded.
  obstacles.min_floor_up = steepest.x - 1e-9;
  max_slope = steepest.y / steepest.x;
}

void slide(Body& body, double dt, const SlideRules& rules, Scene& scene) {
  const Vec2 want{(body.velocity.x + body.inherited_vx) * dt, body.velocity.y * dt};
  if (rules.early_outs && slide_quickly(body, want, rules, scene)) [[likely]]
    return;
  slide_or_repeat(body, want, rules, scene);
}

bool snap_to_floor(Body& body, double distance, const SlideRules& rules, Scene& scene) {
  const std::optional<Floor> floor = find_floor(body.position, distance, rules, scene);
  if (!floor) return false;
  body.position = floor->position;
  stand(body, floor->surface, floor->slope);
  return true;
}

bool drop_through(Body& body, const SlideRules& rules, Scene& scene) {
  if (!body.on_floor || !body.floor.one_way) return false;
  Obstacles solids = rules.obstacles;
  solids.one_ways = false;
  // Once the feet are below its top, a one-way floor no longer holds them.
  const Vec2 dip{0, 1};
  if (scene.sweep(body.position, dip, solids)) return false;
  // A platform moves first in the next tick, and mustn't get under them again.
  double lead = 0;
  const Rect near = padded(scene.hull().bounds(body.position), 1);
  for (const Piece& piece : scene.moving_around(near)) {
    if (piece.surface.platform != body.floor.platform || !overlap(near, piece.bounds)) continue;
    lead = greater(piece.motion.y, 0.0) + std::abs(piece.motion.x) * body.floor_slope;
  }
  body.position = scene.advance(body.position + dip, {0, lead}, solids);
  clear_contacts(body);
  return true;
}

int wall_beside(const Body& body, const SlideRules& rules, Scene& scene) {
  if (body.wall_side != 0) return body.wall_side;
  int side = 0;
  for (const int towards : {-1, 1}) {
    const auto hit = scene.sweep(body.position, {towards * 1.0, 0}, rules.obstacles);
    if (hit && face_of(hit->normal, rules) == Face::kWall) side += towards;
  }
  return side;
}

void glide(Body& body, double dt, Scene& scene) {
  clear_contacts(body);
  Vec2 step = body.velocity * dt;
  std::optional<Hit> previous;
  for (int hits = 0; hits < kMaxHits; ++hits) {
    const auto hit = scene.sweep(body.position, step, {.one_ways = false});
    if (!hit) {
      body.position += step;
      return;
    }
    body.position = hit->position;
    body.wall_side = side_of(hit->normal);
    step = projected(step * (1 - hit->fraction), hit->normal);
    if (dot(body.velocity, hit->normal) < 0) body.velocity = projected(body.velocity, hit->normal);
    if (previous && is_crease(*previous, *hit, step)) {
      body.velocity = {};
      return;
    }
    previous = hit;
  }
}

}  // namespace surefoot
