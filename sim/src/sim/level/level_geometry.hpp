#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/collision/scene.hpp"
#include "sim/level/route.hpp"
#include "sim/level/scenery.hpp"

namespace surefoot {

/// A level as one simulator sees it: the shared scenery, and what differs between runs on it.
/// No number that Box2D computes reaches a result: its arithmetic differs between architectures.
class LevelGeometry final : public Geometry {
 public:
  struct Platform {
    const Solid* solid;
    Route route;
    std::span<const Piece> pieces;
    /// All that it ever covers, and a margin for rounding.
    Rect range{};
    /// Its last offset, which the next tick needs again.
    std::uint64_t tick = 0;
    Vec2 offset = route.offset_at(0);
  };

  /// Throws `Error` unless `level` is the bytes of a valid level.
  LevelGeometry(std::string_view level, double tick_rate);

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

  [[nodiscard]] const Scenery& scenery() const { return *scenery_; }
  [[nodiscard]] std::optional<Vec2> spawn() const { return spawn_; }
  [[nodiscard]] const std::vector<Rect>& goals() const { return goals_; }
  [[nodiscard]] std::span<const Platform> platforms() const { return platforms_; }
  [[nodiscard]] std::span<const HazardArea* const> breakables() const {
    return scenery_->breakables();
  }
  [[nodiscard]] bool has_ladders() const { return has_ladders_; }
  /// Hazards or goals.
  [[nodiscard]] bool has_zones() const { return has_zones_; }
  /// How many pieces to keep room for: all of them, up to far more than a screen holds.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// The lowest y that any geometry ever reaches.
  [[nodiscard]] double bottom() const { return bottom_; }

 private:
  void find_near(const Rect& area);

  // These three are read from the level's bytes, in this order.
  std::optional<Vec2> spawn_;
  std::shared_ptr<const Scenery> scenery_;
  std::vector<Rect> goals_;

  BroadPhase goal_boxes_;
  std::vector<Platform> platforms_;
  std::size_t capacity_ = 0;
  bool has_ladders_;
  bool has_zones_;
  double bottom_;
  std::uint64_t tick_ = 0;

  /// The ids of the still pieces that are near, in order.
  std::vector<std::uint32_t> found_;
  std::vector<Platform*> near_platforms_;
  std::vector<Rect> near_ladders_;
  std::vector<Rect> near_goals_;
  std::vector<const HazardArea*> near_hazards_;
};

}  // namespace surefoot
