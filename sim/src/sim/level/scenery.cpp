#include "sim/level/scenery.hpp"

#include <algorithm>

#include "core/recent_cache.hpp"
#include "sim/level/route.hpp"
#include "sim/level/shape.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kPolygonsInARun = 64;

}  // namespace

std::shared_ptr<const Scenery> Scenery::take(std::string_view& bytes) {
  static RecentCache<Scenery> built(std::size_t{128} << 20U);
  std::shared_ptr<const Scenery> scenery = built.get_by_prefix(
      bytes, [](std::string_view rest) { return StoredScenery(rest).bytes(); },
      [](std::string_view key) { return Scenery(key); });
  bytes.remove_prefix(scenery->stored_.bytes().size());
  return scenery;
}

Scenery::Scenery(std::string_view bytes)
    : stored_(bytes), ladders_(stored_.ladders()), hazards_(stored_.hazards()) {
  // A list that grew would be in memory twice for a while. Room that is never used costs nothing.
  const std::size_t most_points = bytes.size() / sizeof(Vec2);
  Boxes boxes;
  boxes.reserve(most_points);
  still_.reserve(most_points);
  corners_.reserve(most_points);
  polygons_.reserve(stored_.solid_count());

  add_ladders(boxes);
  stored_.for_each_solid([&](const Solid& solid) { add_solid(boxes, solid); });
  add_hazards(boxes);
  for (std::size_t i = 0; i < still_.size(); ++i) {
    boxes.emplace_back(still_[i].bounds, SceneryId::of(SceneryId::kPiece, i));
  }
  broad_phase_ = BroadPhase(boxes);
}

void Scenery::add_box(Boxes& boxes, SceneryId::Kind kind, std::size_t index, const Rect& bounds) {
  boxes.emplace_back(bounds, SceneryId::of(kind, index));
  bottom_ = std::max(bottom_, bounds.bottom);
}

void Scenery::add_ladders(Boxes& boxes) {
  for (std::size_t i = 0; i < ladders_.size(); ++i) {
    add_box(boxes, SceneryId::kLadder, i, ladders_[i]);
  }
  // A ladder has a top to stand on, unless another goes on from there.
  const BroadPhase of_ladders(boxes);
  std::vector<std::uint32_t> found;
  for (const Rect& ladder : ladders_) {
    const Rect rung{ladder.left, ladder.top, ladder.right, ladder.top};
    found.clear();
    of_ladders.query(rung, found);
    const bool goes_on = std::any_of(found.begin(), found.end(), [&](std::uint32_t id) {
      const Rect& other = ladders_[SceneryId::index(id)];
      return other.top < rung.top && contains(other, rung);
    });
    if (goes_on) continue;
    still_.push_back({.bounds = rung, .surface = {.one_way = true, .ladder_top = true}});
  }
}

void Scenery::add_solid(Boxes& boxes, const Solid& solid) {
  Surface surface{.one_way = solid.one_way, .ice = solid.ice};
  const Rect bounds = bounds_of(solid.shape);
  has_one_ways_ = has_one_ways_ || solid.one_way;
  if (!solid.path.empty()) {
    surface.platform = static_cast<std::int32_t>(platforms_.size());
    const Rect envelope = envelope_of(solid);
    add_box(boxes, SceneryId::kPlatform, platforms_.size(), envelope);
    platforms_.push_back({solid, pieces_of(solid.shape, surface), envelope});
    return;
  }
  add_pieces(solid.shape, surface, still_);
  bottom_ = std::max(bottom_, bounds.bottom);
  if (solid.one_way || !solid.shape.closed) return;
  corners_.insert(corners_.end(), solid.shape.points.begin(), solid.shape.points.end());
  polygons_.emplace_back(bounds, static_cast<std::uint32_t>(corners_.size()));
  if (polygons_.size() % kPolygonsInARun == 1) polygon_runs_.push_back(polygons_.back().bounds);
  polygon_runs_.back().Combine(polygons_.back().bounds);
}

void Scenery::add_hazards(Boxes& boxes) {
  hazard_areas_.reserve(hazards_.size());
  for (const Hazard& hazard : hazards_) {
    const Rect bounds = bounds_of(hazard.shape);
    add_box(boxes, SceneryId::kHazard, hazard_areas_.size(), bounds);
    hazard_areas_.push_back({&hazard, bounds, pieces_of(hazard.shape, {}), breakables_.size()});
    if (hazard.breakable) breakables_.push_back(&hazard_areas_.back());
  }
}

bool Scenery::fills(Vec2 point) const {
  const b2AABB around = query_box(Rect::spanning(point, point));
  for (std::size_t run = 0; run < polygon_runs_.size(); ++run) {
    if (!b2TestOverlap(polygon_runs_[run], around)) continue;
    const std::size_t end = std::min((run + 1) * kPolygonsInARun, polygons_.size());
    for (std::size_t i = run * kPolygonsInARun; i < end; ++i) {
      const std::uint32_t first = i == 0 ? 0 : polygons_[i - 1].id;
      if (b2TestOverlap(polygons_[i].bounds, around) &&
          encloses(std::span(corners_).subspan(first, polygons_[i].id - first), point)) {
        return true;
      }
    }
  }
  return false;
}

std::size_t Scenery::size() const {
  std::size_t pieces = still_.size();
  for (const Platform& platform : platforms_) pieces += 2 + platform.pieces.size();
  for (const HazardArea& area : hazard_areas_) pieces += 2 + area.outline.size();
  return pieces * sizeof(Piece) + corners_.size() * sizeof(Vec2) +
         polygons_.size() * sizeof(BroadPhase::Box) + broad_phase_.bytes();
}

}  // namespace surefoot
