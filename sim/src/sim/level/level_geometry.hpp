#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/collision/scene.hpp"
#include "sim/level/route.hpp"

namespace surefoot {

/// A hazard, with its outline prepared for overlap tests.
struct HazardArea {
  const Hazard* hazard;
  Rect bounds;
  std::vector<Piece> outline;
  /// Its bit in `State::broken`, if it is breakable.
  std::size_t bit;
};

/// A level in a `b2World`, whose broad phase finds what is near. No number that Box2D computes
/// reaches a result: its arithmetic differs between architectures.
class LevelGeometry final : public Geometry {
 public:
  struct Platform {
    const Solid* solid;
    Route route;
    std::vector<Piece> pieces;
    b2Body* body;
    /// All that it ever covers, and a margin for rounding.
    Rect range{};
    /// Its last offset, which the next tick needs again.
    std::uint64_t tick = 0;
    Vec2 offset = route.offset_at(0);
  };

  LevelGeometry(Level level, const Hull& hull, double tick_rate);

  void add_still(const Rect& area, std::vector<Piece>& pieces) override;
  void add_moving(const Rect& area, std::vector<Piece>& pieces) override;
  void add_ranges(std::vector<Rect>& ranges) override;
  [[nodiscard]] bool fills(Vec2 point) const override;

  /// The tick whose end `add_moving` and `fills` describe.
  void set_tick(std::uint64_t tick) { tick_ = tick; }

  /// At least those that touch the area last given to `add_still`.
  [[nodiscard]] std::span<const Rect> near_ladders() const { return near_ladders_; }
  [[nodiscard]] std::span<const Rect> near_goals() const { return near_goals_; }
  [[nodiscard]] std::span<const HazardArea* const> near_hazards() const { return near_hazards_; }

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] std::span<const Platform> platforms() const { return platforms_; }
  [[nodiscard]] std::span<const HazardArea* const> breakables() const { return breakables_; }
  /// Hazards or goals.
  [[nodiscard]] bool has_zones() const { return has_zones_; }
  [[nodiscard]] std::size_t piece_count() const { return piece_count_; }
  /// The lowest y that any geometry ever reaches.
  [[nodiscard]] double bottom() const { return bottom_; }

  [[nodiscard]] b2World& world() { return world_; }
  [[nodiscard]] b2Body& character() { return *character_; }

  /// Drives the kinematic bodies by velocity to where they are now, through one `Step`.
  void step_bodies(Vec2 feet, double dt);
  /// Puts them there at once.
  void place_bodies(Vec2 feet);

 private:
  enum class Kind : std::uint8_t { kPiece, kPlatform, kLadder, kHazard, kGoal };

  void add_entry(Kind kind, std::size_t index, const Rect& bounds);
  void add_piece(const Piece& piece);
  void add_solid(const Solid& solid, double tick_rate);
  void add_ladder_top(const Rect& ladder);
  /// Fills `entries_`. The level's fixtures keep their proxies' ids, whatever a user adds later.
  void list_entries();
  void find_entries(const Rect& area);

  Level level_;
  b2World world_;
  b2Body* ground_;
  b2Body* character_;
  std::vector<Piece> still_;
  std::vector<Platform> platforms_;
  std::vector<HazardArea> hazards_;
  std::vector<const HazardArea*> breakables_;
  std::size_t piece_count_ = 0;
  bool has_zones_;
  double bottom_;
  std::uint64_t tick_ = 0;

  /// A kind in the top bits and an index in the rest, so that sorting gives a stable order.
  std::vector<std::uint32_t> found_;
  /// For each of the broad phase's proxies, one more than that number, or 0 if it has none.
  std::vector<std::uint32_t> entries_;
  std::vector<Platform*> near_platforms_;
  std::vector<Rect> near_ladders_;
  std::vector<Rect> near_goals_;
  std::vector<const HazardArea*> near_hazards_;
};

}  // namespace surefoot
