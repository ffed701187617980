#include "sim/level/level_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "sim/level/shape.hpp"

namespace surefoot {
namespace {

/// Room for all of a large level would cost more to set aside than a short run does to play.
constexpr std::size_t kMaxCapacity = 8192;

}  // namespace

LevelGeometry::LevelGeometry(std::string_view level, double tick_rate)
    : spawn_(take_spawn(level)),
      scenery_(Scenery::take(level)),
      goals_(decode_goals(level)),
      has_ladders_(!scenery_->ladders().empty()),
      has_zones_(!scenery_->hazards().empty() || !goals_.empty()),
      bottom_(scenery_->bottom()) {
  std::vector<BroadPhase::Box> boxes;
  for (const Rect& goal : goals_) {
    boxes.emplace_back(goal, SceneryId::of(SceneryId::kGoal, boxes.size()));
    bottom_ = std::max(bottom_, goal.bottom);
  }
  goal_boxes_ = BroadPhase(boxes);
  if (std::isinf(bottom_)) bottom_ = spawn_.value_or(Vec2{}).y;

  std::size_t pieces = scenery_->still().size();
  for (const auto& [solid, its_pieces, envelope] : scenery_->platforms()) {
    platforms_.push_back({&solid, Route(solid, tick_rate), its_pieces, padded(envelope, 1)});
    pieces += its_pieces.size();
  }
  const auto reserve = [](auto& list, std::size_t size) {
    list.reserve(std::min(size, kMaxCapacity));
    return list.capacity();
  };
  capacity_ = std::min(pieces, kMaxCapacity);
  found_.reserve(capacity_ + reserve(near_platforms_, platforms_.size()) +
                 reserve(near_ladders_, scenery_->ladders().size()) +
                 reserve(near_goals_, goals_.size()) +
                 reserve(near_hazards_, scenery_->hazards().size()));
}

void LevelGeometry::find_near(const Rect& area) {
  found_.clear();
  scenery_->broad_phase().query(area, found_);
  goal_boxes_.query(area, found_);
  // The tree's order depends on its history.
  std::sort(found_.begin(), found_.end());

  near_platforms_.clear();
  near_ladders_.clear();
  near_hazards_.clear();
  near_goals_.clear();
  while (!found_.empty() && SceneryId::kind(found_.back()) != SceneryId::kPiece) {
    const std::size_t index = SceneryId::index(found_.back());
    const SceneryId::Kind kind = SceneryId::kind(found_.back());
    if (kind == SceneryId::kPlatform) near_platforms_.push_back(&platforms_[index]);
    if (kind == SceneryId::kLadder) near_ladders_.push_back(scenery_->ladders()[index]);
    if (kind == SceneryId::kHazard) near_hazards_.push_back(&scenery_->hazards()[index]);
    if (kind == SceneryId::kGoal) near_goals_.push_back(goals_[index]);
    found_.pop_back();
  }
}

void LevelGeometry::add_still(const Rect& area, std::vector<Piece>& pieces) {
  find_near(area);
  const std::span<const Piece> still = scenery_->still();
  for (const std::uint32_t index : found_) pieces.push_back(still[index]);
}

void LevelGeometry::add_moving(const Rect& area, std::vector<Piece>& pieces) {
  const std::uint64_t last_tick = tick_ == 0 ? 0 : tick_ - 1;
  for (Platform* platform : near_platforms_) {
    if (!overlap(area, platform->range)) continue;
    const Route& route = platform->route;
    const Vec2 offset = route.offset_at(tick_);
    const Vec2 motion =
        offset - (platform->tick == last_tick ? platform->offset : route.offset_at(last_tick));
    platform->tick = tick_;
    platform->offset = offset;
    for (Piece piece : platform->pieces) {
      piece.bounds = piece.bounds + offset;
      piece.motion = motion;
      pieces.push_back(piece);
    }
  }
}

void LevelGeometry::add_ranges(std::vector<Rect>& ranges) {
  for (const Platform* platform : near_platforms_) ranges.push_back(platform->range);
}

bool LevelGeometry::fills(Vec2 point) const {
  return scenery_->fills(point) ||
         std::any_of(platforms_.begin(), platforms_.end(), [&](const Platform& platform) {
           return !platform.solid->one_way &&
                  encloses(platform.solid->shape, point - platform.route.offset_at(tick_));
         });
}

}  // namespace surefoot
