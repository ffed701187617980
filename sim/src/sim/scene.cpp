#include "sim/scene.hpp"

#include <algorithm>
#include <utility>

namespace surefoot {
namespace {

// Deeper than this, an overlap isn't rounding, and a sweep leaves it for `push_out`.
constexpr double kMaxCorrection = 4 * kSkin;

bool is_obstacle(const Surface& surface, const Obstacles& obstacles) {
  if (surface.one_way && !obstacles.one_ways) return false;
  if (surface.ladder_top && !obstacles.ladder_tops) return false;
  if (obstacles.only_platform != kNoPlatform) return surface.platform == obstacles.only_platform;
  return surface.platform == kNoPlatform || surface.platform != obstacles.except_platform;
}

double distance_aside(const Rect& bounds, double x) {
  return std::max({bounds.left - x, x - bounds.right, 0.0});
}

// Upright faces give their own coordinate, so that a body on a floor at 400 is at exactly 400.
Vec2 flush_against(const Rect& bounds, Vec2 normal, const Hull& hull, Vec2 feet) {
  if (normal.x == 0) feet.y = normal.y < 0 ? bounds.top : bounds.bottom + hull.height;
  if (normal.y == 0) {
    feet.x = normal.x < 0 ? bounds.left - hull.half_width : bounds.right + hull.half_width;
  }
  return feet;
}

Hit make_hit(const Hull& hull, Vec2 feet, Vec2 step, const Piece& piece, const Impact& impact) {
  Hit hit{feet, 0, impact.normal, piece.surface, impact.rounded};
  if (impact.gap < -kMaxCorrection) return hit;
  // Against an upright face already, whatever rounding has made of the gap.
  const bool upright = impact.normal.x == 0 || impact.normal.y == 0;
  if (upright && flush_against(piece.bounds, impact.normal, hull, feet) == feet) return hit;
  if (impact.gap > 0) {
    hit.fraction = impact.gap / -dot(impact.normal, step);
    hit.position += step * hit.fraction;
  } else {
    hit.position += impact.normal * -impact.gap;
  }
  hit.position = flush_against(piece.bounds, impact.normal, hull, hit.position);
  return hit;
}

}  // namespace

Scene::Scene(Geometry& geometry, Hull hull, double padding, std::size_t capacity)
    : geometry_(geometry), hull_(hull), padding_(padding) {
  pieces_.reserve(capacity);
}

void Scene::query(const Rect& area) {
  ++queries_;
  covered_ = padded(area, padding_);
  clearing_.room = kNowhere;
  pieces_.clear();
  geometry_.add_still(covered_, pieces_);
  still_ = pieces_.size();
  geometry_.add_moving(pieces_);
}

void Scene::hold_still(const Rect& area) {
  cover(area);
  clearing_.room = kNowhere;
  pieces_.resize(still_);
}

void Scene::refresh_moving() {
  if (pieces_.size() == still_) return;
  clearing_.room = kNowhere;
  pieces_.resize(still_);
  geometry_.add_moving(pieces_);
}

bool Scene::find_clearing(const Rect& area) {
  cover(area);
  Clearing found{covered_};
  Rect& room = found.room;
  for (const Piece& piece : pieces_) {
    const Rect& other = piece.bounds;
    if (!overlap(room, other)) continue;
    const double aside = std::max(other.left - area.right, area.left - other.right);
    const double above = area.top - other.bottom;
    const double below = other.top - area.bottom;
    // Cut the side that leaves the most room.
    if (aside >= std::max({above, below, 0.0})) {
      if (other.left >= area.right) {
        room.right = other.left;
      } else {
        room.left = other.right;
      }
    } else if (above >= 0) {
      room.top = other.bottom;
    } else if (below >= 0) {
      room.bottom = other.top;
    } else if (std::exchange(found.floor, &piece) != nullptr) {
      return false;
    }
  }
  clearing_ = found;
  return true;
}

std::optional<Hit> Scene::sweep(Vec2 feet, Vec2 step, const Obstacles& obstacles) {
  if (step == Vec2{}) return std::nullopt;
  ++sweeps_;
  const Rect area = hull_.swept_bounds(feet, feet + step);
  const Piece* first = nullptr;
  Impact earliest;
  for (const Piece& piece : around(area)) {
    if (!overlap(area, piece.bounds) || !is_obstacle(piece.surface, obstacles)) continue;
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
  if (first == nullptr) return std::nullopt;
  return make_hit(hull_, feet, step, *first, earliest);
}

bool Scene::lands_on_one_way(Vec2 feet, Vec2 step, const Piece& piece, const Impact& impact,
                             const Obstacles& obstacles) const {
  if (impact.gap < -kMaxCorrection || -impact.normal.y < obstacles.min_floor_up) return false;
  // A capsule's round foot would lift it onto a platform that its jump falls short of.
  if (impact.rounded && step.y < 0) return false;
  if (impact.normal == piece.normal) return true;
  // A joint is no ledge for a body that is still passing through the slope above it.
  const Vec2 contact = feet + step * impact.time;
  return std::none_of(pieces_.begin(), pieces_.end(), [&](const Piece& other) {
    return other.surface.one_way && other.slanted() && other.bounds.bottom == piece.bounds.top &&
           overlap(padded(other.bounds, kSkin), piece.bounds) && penetrates(hull_, contact, other);
  });
}

}  // namespace surefoot
