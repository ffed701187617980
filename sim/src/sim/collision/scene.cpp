#include "sim/collision/scene.hpp"

#include <algorithm>
#include <utility>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

// Deeper than this, an overlap isn't rounding, and a sweep leaves it for `push_out`.
constexpr double kMaxCorrection = 4 * kSkin;

// This covers a few ticks of movement.
constexpr double kFocusPadding = 24;

// Negative if they overlap.
double gap_between(const Rect& a, const Rect& b) {
  return greater(greater(a.left - b.right, b.left - a.right),
                 greater(a.top - b.bottom, b.top - a.bottom));
}

Rect intersection(const Rect& a, const Rect& b) {
  return {greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
          lesser(a.bottom, b.bottom)};
}

// Cuts the side off `room` that leaves the most of it. `other` must not overlap `kept`.
void shut_out(Rect& room, const Rect& other, const Rect& kept) {
  if (gap_between(room, other) >= 0) return;
  const double aside = greater(other.left - kept.right, kept.left - other.right);
  const double above = kept.top - other.bottom;
  if (aside >= greater(above, other.top - kept.bottom)) {
    if (other.left >= kept.right) {
      room.right = other.left;
    } else {
      room.left = other.right;
    }
  } else if (above >= 0) {
    room.top = other.bottom;
  } else {
    room.bottom = other.top;
  }
}

bool is_obstacle(const Surface& surface, const Obstacles& obstacles) {
  if (surface.one_way && !obstacles.one_ways) return false;
  if (surface.ladder_top && !obstacles.ladder_tops) return false;
  if (obstacles.only_platform != kNoPlatform) return surface.platform == obstacles.only_platform;
  return surface.platform == kNoPlatform || surface.platform != obstacles.except_platform;
}

double distance_aside(const Rect& bounds, double x) {
  return greater(greater(bounds.left - x, x - bounds.right), 0.0);
}

// Upright faces give their own coordinate, so that a body on a floor at 400 is at exactly 400.
Vec2 flush_against(const Rect& bounds, Vec2 normal, const Hull& hull, Vec2 feet) {
  if (normal.x == 0) feet.y = normal.y < 0 ? bounds.top : bounds.bottom + hull.height;
  if (normal.y == 0) {
    feet.x = normal.x < 0 ? bounds.left - hull.half_width : bounds.right + hull.half_width;
  }
  return feet;
}

struct Stop {
  Vec2 position;
  double fraction;
};

Stop stop_at(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece, const Impact& impact) {
  if (impact.gap < -kMaxCorrection) return {feet, 0};
  // Against an upright face already, whatever rounding has made of the gap.
  const bool upright = impact.normal.x == 0 || impact.normal.y == 0;
  if (upright && flush_against(piece.bounds, impact.normal, hull, feet) == feet) return {feet, 0};
  const double fraction = impact.gap > 0 ? impact.gap / -dot(impact.normal, step) : 0;
  const Vec2 travelled = impact.gap > 0 ? step * fraction : impact.normal * -impact.gap;
  return {flush_against(piece.bounds, impact.normal, hull, feet + travelled), fraction};
}

}  // namespace

Scene::Scene(Geometry& geometry, Hull hull, double padding, std::size_t capacity)
    : geometry_(geometry), hull_(hull), padding_(padding) {
  pieces_.reserve(capacity);
  ranges_.reserve(capacity);
  close_.reserve(capacity);
}

[[gnu::noinline]] void Scene::query(const Rect& area) {
  ++queries_;
  forget();
  covered_ = padded(area, padding_);
  pieces_.clear();
  geometry_.add_still(covered_, pieces_);
  still_ = pieces_.size();
  reload_moving();
  ranges_.clear();
  if (pieces_.size() > still_) geometry_.add_ranges(ranges_);
  close_.resize(pieces_.size());
}

[[gnu::noinline]] void Scene::refocus(const Rect& area) {
  cover(area);
  ++epoch_;
  focus_ = intersection(padded(area, kFocusPadding), covered_);
  std::size_t count = 0;
  for (const Piece& piece : std::span(pieces_).first(still_)) {
    // Without a branch, which would be mispredicted for most pieces.
    close_[count] = &piece;
    count += gap_between(focus_, piece.bounds) < 0 ? 1 : 0;
  }
  for (const Piece& piece : std::span(pieces_).subspan(still_)) close_[count++] = &piece;
  close_count_ = count;
}

[[gnu::noinline]] void Scene::reload_moving() {
  stale_ = false;
  pieces_.resize(still_);
  geometry_.add_moving(pieces_);
}

void Scene::hold_still(const Rect& area) {
  cover(area);
  focus_ = free_space_.room = kNowhere;
  pieces_.resize(still_);
  ranges_.clear();
}

[[gnu::noinline, gnu::flatten]] bool Scene::find_free_space(const Rect& area) {
  FreeSpace found;
  for (const Piece* piece : close_to(area)) {
    if (overlap(area, piece->bounds) && std::exchange(found.touched, piece) != nullptr) {
      return false;
    }
  }
  found.lasting = !in_range(area);
  found.room = found.lasting ? covered_ : area;
  if (found.lasting) {
    for (const Piece& piece : std::span(pieces_).first(still_)) {
      if (&piece != found.touched) shut_out(found.room, piece.bounds, area);
    }
    for (const Rect& range : ranges_) shut_out(found.room, range, area);
  }
  free_space_ = found;
  return true;
}

[[gnu::noinline, gnu::flatten]] std::optional<Hit> Scene::sweep(Vec2 feet, Vec2 step,
                                                                const Obstacles& obstacles) {
  std::optional<Hit> hit;
  if (step == Vec2{}) return hit;
  ++sweeps_;
  const Rect area = hull_.swept_bounds(feet, feet + step);
  const Piece* first = nullptr;
  Impact earliest;
  for (const Piece* candidate : close_to(area)) {
    const Piece& piece = *candidate;
    if (gap_between(area, piece.bounds) >= 0 || !is_obstacle(piece.surface, obstacles)) continue;
    const std::optional<Impact> impact = find_impact(hull_, feet, step, piece);
    if (!impact || (first != nullptr && impact->time > earliest.time)) continue;
    if (piece.surface.one_way && !lands_on_one_way(feet, step, piece, *impact, obstacles)) continue;
    // Astride two floors, the body stands on the one under its middle.
    if (first != nullptr && impact->time == earliest.time &&
        distance_aside(piece.bounds, feet.x) >= distance_aside(first->bounds, feet.x)) {
      continue;
    }
    first = &piece;
    earliest = *impact;
  }
  if (first == nullptr) return hit;
  const Stop stop = stop_at(hull_, feet, step, *first, earliest);
  hit.emplace();
  hit->position = stop.position;
  hit->fraction = stop.fraction;
  hit->normal = earliest.normal;
  hit->surface = first->surface;
  hit->rounded = earliest.rounded;
  return hit;
}

bool Scene::lands_on_one_way(Vec2 feet, Vec2 step, const Piece& piece, const Impact& impact,
                             const Obstacles& obstacles) const {
  if (impact.gap < -kMaxCorrection || -impact.normal.y < obstacles.min_floor_up) return false;
  // A capsule's round foot would lift it onto a platform that its jump falls short of.
  if (impact.rounded && step.y < 0) return false;
  if (impact.normal == piece.normal) return true;
  // A body that is still passing through a slope mustn't land where that joins the next piece.
  const Vec2 contact = feet + step * impact.time;
  return std::none_of(pieces_.begin(), pieces_.end(), [&](const Piece& other) {
    return other.surface.one_way && other.slanted() && other.bounds.bottom == piece.bounds.top &&
           overlap(padded(other.bounds, kSkin), piece.bounds) && penetrates(hull_, contact, other);
  });
}

}  // namespace surefoot
