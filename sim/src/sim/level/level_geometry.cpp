#include "sim/level/level_geometry.hpp"

#include <box2d/b2_fixture.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/level/bodies.hpp"
#include "sim/level/shape.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {
namespace {

constexpr double kScale = Simulator::kPixelsPerMetre;
constexpr unsigned kKindShift = 28;
constexpr float kGravity = 980 / kScale;  // Only the bodies that a user adds feel it.

b2Body* create_body(b2World& world, b2BodyType type) {
  b2BodyDef definition;
  definition.type = type;
  definition.allowSleep = false;  // A slow body would fall asleep, and stop following.
  return world.CreateBody(&definition);
}

// Calls `visit` with the id of each proxy in `box`. `b2World::QueryAABB` would read each one's
// fixture, which in a large level is a miss of the processor's cache.
template <class Visit>
void visit_proxies(const b2World& world, const b2AABB& box, Visit visit) {
  struct Callback {
    Visit& visit;
    bool QueryCallback(std::int32_t proxy) {  // NOLINT(readability-make-member-function-const)
      visit(static_cast<std::size_t>(proxy));
      return true;
    }
  } callback{visit};
  world.GetContactManager().m_broadPhase.Query(&callback, box);
}

}  // namespace

LevelGeometry::LevelGeometry(Level level, const Hull& hull, double tick_rate)
    : level_(std::move(level)),
      world_({0, kGravity}),
      ground_(create_body(world_, b2_staticBody)),
      character_(create_body(world_, b2_kinematicBody)),
      has_zones_(!level_.hazards.empty() || !level_.goals.empty()),
      bottom_(-std::numeric_limits<double>::infinity()) {
  attach(*character_, hull, {}, {}, kScale);
  for (std::size_t i = 0; i < level_.ladders.size(); ++i) {
    add_entry(Kind::kLadder, i, level_.ladders[i]);
  }
  list_entries();  // A ladder's top depends on the other ladders.
  for (const Rect& ladder : level_.ladders) add_ladder_top(ladder);
  for (const Solid& solid : level_.solids) add_solid(solid, tick_rate);
  for (std::size_t i = 0; i < level_.goals.size(); ++i) add_entry(Kind::kGoal, i, level_.goals[i]);
  hazards_.reserve(level_.hazards.size());
  for (const Hazard& hazard : level_.hazards) {
    const Rect bounds = bounds_of(hazard.shape);
    add_entry(Kind::kHazard, hazards_.size(), bounds);
    hazards_.push_back({&hazard, bounds, pieces_of(hazard.shape, {}), breakables_.size()});
    if (hazard.breakable) breakables_.push_back(&hazards_.back());
  }
  if (std::isinf(bottom_)) bottom_ = level_.spawn.value_or(Vec2{}).y;

  list_entries();
  found_.reserve(static_cast<std::size_t>(world_.GetProxyCount()));
  near_platforms_.reserve(platforms_.size());
  near_ladders_.reserve(level_.ladders.size());
  near_goals_.reserve(level_.goals.size());
  near_hazards_.reserve(hazards_.size());
}

void LevelGeometry::add_entry(Kind kind, std::size_t index, const Rect& bounds) {
  b2FixtureDef sensor;
  sensor.isSensor = true;
  sensor.userData.pointer = (static_cast<std::uintptr_t>(kind) << kKindShift) + index + 1;
  attach(*ground_, Piece{.bounds = bounds}, sensor, kScale);
  bottom_ = std::max(bottom_, bounds.bottom);
}

void LevelGeometry::add_piece(const Piece& piece) {
  b2FixtureDef definition;
  definition.isSensor = piece.surface.ladder_top;
  definition.userData.pointer = still_.size() + 1;
  attach(*ground_, piece, definition, kScale);
  still_.push_back(piece);
  ++piece_count_;
}

void LevelGeometry::add_solid(const Solid& solid, double tick_rate) {
  Surface surface{.one_way = solid.one_way, .ice = solid.ice};
  const Rect bounds = bounds_of(solid.shape);
  if (solid.path.empty()) {
    for (const Piece& piece : pieces_of(solid.shape, surface)) add_piece(piece);
    bottom_ = std::max(bottom_, bounds.bottom);
    return;
  }
  surface.platform = static_cast<std::int32_t>(platforms_.size());
  Platform platform{&solid, Route(solid, tick_rate), pieces_of(solid.shape, surface),
                    create_body(world_, b2_kinematicBody)};
  platform.range = padded(platform.route.envelope(bounds), 1);
  for (const Piece& piece : platform.pieces) attach(*platform.body, piece, {}, kScale);
  piece_count_ += platform.pieces.size();
  add_entry(Kind::kPlatform, platforms_.size(), platform.route.envelope(bounds));
  platforms_.push_back(std::move(platform));
}

void LevelGeometry::add_ladder_top(const Rect& ladder) {
  const Rect rung{ladder.left, ladder.top, ladder.right, ladder.top};
  find_entries(rung);
  const bool goes_on = std::any_of(near_ladders_.begin(), near_ladders_.end(), [&](const Rect& r) {
    return r.top < rung.top && contains(r, rung);
  });
  if (!goes_on) add_piece({.bounds = rung, .surface = {.one_way = true, .ladder_top = true}});
}

void LevelGeometry::list_entries() {
  const b2BroadPhase& broad_phase = world_.GetContactManager().m_broadPhase;
  visit_proxies(world_, {{-b2_maxFloat, -b2_maxFloat}, {b2_maxFloat, b2_maxFloat}},
                [&](std::size_t id) {
                  const auto* proxy = static_cast<const b2FixtureProxy*>(
                      broad_phase.GetUserData(static_cast<std::int32_t>(id)));
                  if (id >= entries_.size()) entries_.resize(id + 1);
                  entries_[id] = static_cast<std::uint32_t>(proxy->fixture->GetUserData().pointer);
                });
}

void LevelGeometry::find_entries(const Rect& area) {
  // The margin covers what floats lose, here and in the fixtures of the largest level.
  const double farthest = std::max({-area.left, -area.top, area.right, area.bottom});
  const Rect wide = padded(area, 2 + farthest * 1e-6);
  b2AABB box;
  box.lowerBound = to_metres({wide.left, wide.top}, kScale);
  box.upperBound = to_metres({wide.right, wide.bottom}, kScale);
  found_.clear();
  visit_proxies(world_, box, [&](std::size_t proxy) {
    // The others are moving bodies', or were added by a user.
    if (proxy < entries_.size() && entries_[proxy] != 0) found_.push_back(entries_[proxy] - 1);
  });
  // The tree's order depends on its history.
  std::sort(found_.begin(), found_.end());

  near_platforms_.clear();
  near_ladders_.clear();
  near_hazards_.clear();
  near_goals_.clear();
  while (!found_.empty() && found_.back() >> kKindShift != 0) {
    const std::size_t index = found_.back() & ((1U << kKindShift) - 1);
    const auto kind = static_cast<Kind>(found_.back() >> kKindShift);
    if (kind == Kind::kPlatform) near_platforms_.push_back(&platforms_[index]);
    if (kind == Kind::kLadder) near_ladders_.push_back(level_.ladders[index]);
    if (kind == Kind::kHazard) near_hazards_.push_back(&hazards_[index]);
    if (kind == Kind::kGoal) near_goals_.push_back(level_.goals[index]);
    found_.pop_back();
  }
}

void LevelGeometry::add_still(const Rect& area, std::vector<Piece>& pieces) {
  find_entries(area);
  for (const std::uint32_t index : found_) pieces.push_back(still_[index]);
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
  std::size_t platform = 0;
  return std::any_of(level_.solids.begin(), level_.solids.end(), [&](const Solid& solid) {
    const Vec2 offset = solid.path.empty() ? Vec2{} : platforms_[platform++].route.offset_at(tick_);
    return !solid.one_way && encloses(solid.shape, point - offset);
  });
}

void LevelGeometry::step_bodies(Vec2 feet, double dt) {
  const auto seconds = static_cast<float>(dt);
  drive(*character_, to_metres(feet, kScale), seconds);
  for (const Platform& platform : platforms_) {
    drive(*platform.body, to_metres(platform.route.offset_at(tick_), kScale), seconds);
  }
  world_.Step(seconds, 8, 3);
}

void LevelGeometry::place_bodies(Vec2 feet) {
  character_->SetTransform(to_metres(feet, kScale), 0);
  for (const Platform& platform : platforms_) {
    platform.body->SetTransform(to_metres(platform.route.offset_at(tick_), kScale), 0);
  }
  // Only a step empties the broad phase's list of moved fixtures.
  world_.Step(0, 0, 0);
}

}  // namespace surefoot
