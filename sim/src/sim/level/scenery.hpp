#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sim/collision/piece.hpp"
#include "sim/level/broad_phase.hpp"
#include "sim/level/level_bytes.hpp"

namespace surefoot {

/// A hazard, with its outline prepared for overlap tests.
struct HazardArea {
  const Hazard* hazard;
  Rect bounds;
  std::vector<Piece> outline;
  /// Its bit in `State::broken`, if it is breakable.
  std::size_t bit;
};

/// What the broad phase finds: a kind in the top bits and an index in the rest, so that sorting
/// gives a stable order. A still piece's id is its index.
struct SceneryId {
  enum Kind : std::uint8_t { kPiece, kPlatform, kLadder, kHazard, kGoal };
  static constexpr unsigned kKindShift = 28;

  static std::uint32_t of(Kind kind, std::size_t index) {
    return static_cast<std::uint32_t>((std::size_t{kind} << kKindShift) + index);
  }
  static Kind kind(std::uint32_t id) { return static_cast<Kind>(id >> kKindShift); }
  static std::size_t index(std::uint32_t id) { return id & ((1U << kKindShift) - 1); }
};

/// A level without its spawn and goals, built for collision. It never changes, and depends on no
/// tuning, so simulators on any thread share it.
class Scenery {
 public:
  struct Platform {
    Solid solid;
    std::vector<Piece> pieces;
    /// All that it ever covers.
    Rect envelope;
  };

  /// Takes the scenery from the front of `bytes`. It is built unless that was done lately.
  [[nodiscard]] static std::shared_ptr<const Scenery> take(std::string_view& bytes);

  [[nodiscard]] const StoredScenery& stored() const { return stored_; }
  [[nodiscard]] const BroadPhase& broad_phase() const { return broad_phase_; }

  [[nodiscard]] std::span<const Piece> still() const { return still_; }
  [[nodiscard]] std::span<const Platform> platforms() const { return platforms_; }
  [[nodiscard]] std::span<const Rect> ladders() const { return ladders_; }
  [[nodiscard]] std::span<const HazardArea> hazards() const { return hazard_areas_; }
  [[nodiscard]] std::span<const HazardArea* const> breakables() const { return breakables_; }
  [[nodiscard]] bool has_one_ways() const { return has_one_ways_; }
  /// The lowest y that any of it ever reaches; minus infinity if it is empty.
  [[nodiscard]] double bottom() const { return bottom_; }

  /// Whether a point is inside a two-way solid that stands still.
  [[nodiscard]] bool fills(Vec2 point) const;

  /// About the bytes that it takes.
  [[nodiscard]] std::size_t size() const;

 private:
  using Boxes = std::vector<BroadPhase::Box>;

  /// `bytes` must outlive it.
  explicit Scenery(std::string_view bytes);

  void add_box(Boxes& boxes, SceneryId::Kind kind, std::size_t index, const Rect& bounds);
  void add_ladders(Boxes& boxes);
  void add_solid(Boxes& boxes, const Solid& solid);
  void add_hazards(Boxes& boxes);

  StoredScenery stored_;
  std::vector<Piece> still_;
  std::vector<Platform> platforms_;
  std::vector<Rect> ladders_;
  std::vector<Hazard> hazards_;
  std::vector<HazardArea> hazard_areas_;
  std::vector<const HazardArea*> breakables_;
  /// The still, two-way polygons. Each one's id is where its points end in `corners_`.
  Boxes polygons_;
  std::vector<Vec2> corners_;
  /// Around each few of them in turn. Neighbours in a map's list are near each other.
  std::vector<b2AABB> polygon_runs_;
  BroadPhase broad_phase_;
  bool has_one_ways_ = false;
  double bottom_ = -std::numeric_limits<double>::infinity();
};

}  // namespace surefoot
