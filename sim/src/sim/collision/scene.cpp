#include "sim/collision/scene.hpp"

#include <algorithm>
#include <utility>

#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

// Deeper than this, an overlap isn't rounding, and a sweep leaves it for `push_out`.
constexpr double kMaxCorrection = 4 * kSkin;

// A larger free space lasts little longer, and more pieces have to be kept out of it.
constexpr Vec2 kMostRoom{160, 64};

// This covers the other sweeps of a tick.
constexpr double kMovingPadding = 16;

// Cuts the side off `room` that leaves the most of it. `other` must not overlap `kept`.
void shut_out(Rect& room, const Rect& other, const Rect& kept) {
  if (!overlap(room, other)) return;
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

void add_piece(FreeSpace& space, const Piece& piece, const Hull& hull) {
  const Rect& bounds = piece.bounds;
  space.touching = {bounds.left - hull.half_width, bounds.top, bounds.right + hull.half_width,
                    bounds.bottom + hull.height};
  space.surface = piece.surface;
  if (!piece.upright()) return;
  space.has_walls = !piece.surface.one_way;
  // Whether a ladder's top holds depends on the rules.
  if (piece.surface.ladder_top || space.room.top > bounds.top ||
      space.room.bottom < bounds.top + 1) {
    return;
  }
  const double overhang = hull.half_width - hull.radius - kProbe;
  space.ledge = {greater(space.room.left, bounds.left - overhang), bounds.top,
                 lesser(space.room.right, bounds.right + overhang), bounds.top};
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

// Astride two floors, the body stands on the one under its middle. Otherwise their order decides.
bool wins_tie(const Piece& piece, const Piece& other, double x) {
  return std::pair(distance_aside(piece.bounds, x), &piece) <
         std::pair(distance_aside(other.bounds, x), &other);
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
    : geometry_(geometry), hull_(hull), padding_(padding), still_index_(capacity) {
  pieces_.reserve(capacity);
  ranges_.reserve(capacity);
}

[[gnu::noinline]] void Scene::query(const Rect& area) {
  ++queries_;
  forget();
  covered_ = padded(area, padding_);
  pieces_.clear();
  geometry_.add_still(covered_, pieces_);
  still_ = pieces_.size();
  // With all of them there once, loading some later can't move the still ones in memory.
  geometry_.add_moving(covered_, pieces_);
  moving_covered_ = covered_;
  still_index_.rebuild(covered_, std::span(pieces_).first(still_));
  ranges_.clear();
  if (pieces_.size() > still_) geometry_.add_ranges(ranges_);
}

[[gnu::noinline]] void Scene::load_moving(const Rect& area) {
  moving_covered_ = intersection(padded(area, kMovingPadding), covered_);
  pieces_.resize(still_);
  geometry_.add_moving(moving_covered_, pieces_);
}

template <class Visit>
void Scene::visit_pieces(const Rect& area, bool still_too, Visit visit) {
  const auto filter = [&](const Piece& piece) {
    if (piece.bounds.top < area.bottom && overlap(area, piece.bounds)) visit(piece);
  };
  const bool has_moving = catch_up(area);
  if (still_too) still_index_.visit(area, filter);
  if (!has_moving) return;
  for (const Piece& piece : std::span(pieces_).subspan(still_)) filter(piece);
}

void Scene::hold_still(const Rect& area) {
  cover(area);
  free_space_ = {};
  pieces_.resize(still_);
  ranges_.clear();
}

[[gnu::noinline, gnu::flatten]] bool Scene::find_free_space(Vec2 from, Vec2 to) {
  const Rect path = path_between(from, to);
  const Rect area = hull_.bounds(path);
  cover(area);
  const Piece* touched = nullptr;
  int count = 0;
  visit_pieces(area, true, [&](const Piece& piece) {
    touched = &piece;
    ++count;
  });
  if (count > 1) return false;

  const Rect near = padded(area, 1);
  const bool lasting = !in_range(near) && contains(covered_, near);
  Rect room = area;
  if (lasting) {
    room =
        intersection(padded(covered_, -1), {area.left - kMostRoom.x, area.top - kMostRoom.y,
                                            area.right + kMostRoom.x, area.bottom + kMostRoom.y});
    still_index_.visit(room, [&](const Piece& piece) {
      if (&piece != touched) shut_out(room, piece.bounds, area);
    });
    for (const Rect& range : ranges_) shut_out(room, padded(range, 1), area);
  }
  free_space_ = {.room = united(hull_.feet_inside(room), path), .lasting = lasting};
  if (touched != nullptr) add_piece(free_space_, *touched, hull_);
  return true;
}

[[gnu::noinline, gnu::flatten]] std::optional<Hit> Scene::sweep(Vec2 feet, Vec2 step,
                                                                const Obstacles& obstacles) {
  if (step == Vec2{}) return std::nullopt;
  ++sweeps_;
  const Piece* first = nullptr;
  Impact earliest;
  Rect area = hull_.swept_bounds(feet, feet + step);
  const auto consider = [&](const Piece& piece) {
    if (!is_obstacle(piece.surface, obstacles)) return;
    const Impact impact = find_impact(hull_, feet, step, piece);
    if (!impact || impact.time > earliest.time) return;
    if (piece.surface.one_way && !lands_on_one_way(feet, step, piece, impact, obstacles)) return;
    if (impact.time == earliest.time && !wins_tie(piece, *first, feet.x)) return;
    first = &piece;
    earliest = impact;
  };
  // On a slope the last piece is met again at once, and then few others need a look.
  cover(area);
  const Piece* const likely = last_hit_;
  if (likely != nullptr && overlap(area, likely->bounds)) {
    consider(*likely);
    if (earliest) area = hull_.swept_bounds(feet, feet + step * earliest.time);
  }
  visit_pieces(area, obstacles.only_platform == kNoPlatform, [&](const Piece& piece) {
    if (&piece != likely) consider(piece);
  });
  if (first == nullptr) return std::nullopt;
  if (first->surface.platform == kNoPlatform) last_hit_ = first;
  const Stop stop = stop_at(hull_, feet, step, *first, earliest);
  return Hit{stop.position,  stop.fraction,    earliest.normal,
             first->surface, earliest.rounded, first};
}

[[gnu::noinline]] bool Scene::lands_on_one_way(Vec2 feet, Vec2 step, const Piece& piece,
                                               Impact impact, const Obstacles& obstacles) const {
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
