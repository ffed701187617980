#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/collision/piece.hpp"

namespace surefoot {

inline constexpr Rect kEverywhere{-1e300, -1e300, 1e300, 1e300};
inline constexpr Rect kNowhere{1, 1, -1, -1};

/// Where a scene gets its pieces. They must come in an order that depends on stable ids alone.
class Geometry {
 public:
  Geometry() = default;
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;
  virtual ~Geometry() = default;

  /// Appends at least every still piece that touches `area`.
  virtual void add_still(const Rect& area, std::vector<Piece>& pieces) = 0;

  /// Appends at least every moving piece that touches the last such area during this tick, where
  /// the tick leaves it.
  virtual void add_moving(std::vector<Piece>& pieces) = 0;

  /// Appends boxes that those moving pieces never leave.
  virtual void add_ranges(std::vector<Rect>& ranges) { ranges.push_back(kEverywhere); }

  /// Whether a point is inside a two-way solid.
  [[nodiscard]] virtual bool fills(Vec2 point) const = 0;
};

/// What stops a sweep.
struct Obstacles {
  /// A face is a floor if its normal points up by at least this much. Only floors of one-way
  /// pieces stop a body.
  double min_floor_up = 1;
  bool one_ways = true;
  bool ladder_tops = true;
  std::int32_t except_platform = kNoPlatform;
  std::int32_t only_platform = kNoPlatform;

  /// No face is a floor.
  static constexpr Obstacles seen_from_above() { return {.min_floor_up = 2, .one_ways = false}; }
};

struct Hit {
  /// Where the feet stop, and how much of the step that is.
  Vec2 position{};
  double fraction = 0;
  Vec2 normal{};
  Surface surface{};
  /// See `Separation::rounded`.
  bool rounded = false;
};

/// Room that no piece overlaps, except perhaps one.
struct FreeSpace {
  Rect room{};
  const Piece* touched = nullptr;
  /// No moving piece ever enters it.
  bool lasting = false;
};

/// A move that left the feet where they were.
struct Standstill {
  Body before{};
  Vec2 want{};
  Body after{};
};

/// One hull among the pieces around it. It caches candidates over a padded box; what it holds
/// beyond those that a query touches never changes a result.
class Scene {
 public:
  /// It allocates nothing more while no area holds more than `capacity` pieces.
  Scene(Geometry& geometry, Hull hull, double padding, std::size_t capacity);

  [[nodiscard]] const Hull& hull() const { return hull_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  /// Queries the geometry around `area`, unless the last query covered that.
  void cover(const Rect& area) {
    if (!contains(covered_, area)) query(area);
  }

  /// At least the pieces that touch `area`. Valid until the next query.
  [[nodiscard]] std::span<const Piece> around(const Rect& area) {
    cover(area);
    catch_up(area);
    return pieces_;
  }

  /// False only if no moving piece is near `area`, in this tick or the last.
  [[nodiscard]] bool near_moving(const Rect& area) {
    if (free_space_.lasting && in_free_space(area)) return false;
    cover(area);
    return in_range(area);
  }

  /// Whether `area` lies in the last free space, so that no piece overlaps it but
  /// `free_space().touched`.
  [[nodiscard]] bool in_free_space(const Rect& area) const {
    return contains(free_space_.room, area);
  }
  [[nodiscard]] const FreeSpace& free_space() const { return free_space_; }

  /// Finds a free space around `area`, unless more than one piece overlaps that.
  bool find_free_space(const Rect& area);

  /// The moving ones among those of `around`.
  [[nodiscard]] std::span<const Piece> moving_around(const Rect& area) {
    return around(area).subspan(still_);
  }

  /// Call the first when moving pieces have moved, the second when anything else has changed.
  void refresh_moving() {
    stale_ = true;
    if (!free_space_.lasting) free_space_.room = kNowhere;
  }
  void forget() {
    covered_ = focus_ = free_space_.room = kNowhere;
    standstill_.reset();
  }

  /// Changes whenever sweeps leave the small area that the last ones were in.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  /// Keeps a move that began in that epoch, unless a moving piece could change it.
  void remember(const Standstill& standstill, std::uint64_t epoch) {
    if (epoch == epoch_ && !in_range(focus_)) standstill_ = standstill;
  }
  [[nodiscard]] const std::optional<Standstill>& standstill() const { return standstill_; }

  /// The first face that the hull meets. One that it touches and moves into is met at once.
  [[nodiscard]] std::optional<Hit> sweep(Vec2 feet, Vec2 step, const Obstacles& obstacles);

  /// Leaves the moving pieces out until `forget`, for questions about `area`.
  void hold_still(const Rect& area);

  /// Where a sweep ends, whether or not it hits.
  [[nodiscard]] Vec2 advance(Vec2 feet, Vec2 step, const Obstacles& obstacles) {
    const std::optional<Hit> hit = sweep(feet, step, obstacles);
    return hit ? hit->position : feet + step;
  }

  [[nodiscard]] std::uint64_t sweeps() const { return sweeps_; }
  [[nodiscard]] std::uint64_t queries() const { return queries_; }

 private:
  void query(const Rect& area);
  void refocus(const Rect& area);
  void reload_moving();

  [[nodiscard]] bool in_range(const Rect& area) const {
    return std::ranges::any_of(ranges_, [&](const Rect& range) { return overlap(area, range); });
  }

  /// Out of their ranges, it doesn't matter where the moving pieces are.
  void catch_up(const Rect& area) {
    if (stale_ && in_range(area)) reload_moving();
  }

  /// At least the pieces that touch `area`, in their order, and far fewer than `around` gives.
  [[nodiscard]] std::span<const Piece* const> close_to(const Rect& area) {
    if (!contains(focus_, area)) refocus(area);
    catch_up(area);
    return {close_.data(), close_count_};
  }

  [[nodiscard]] bool lands_on_one_way(Vec2 feet, Vec2 step, const Piece& piece,
                                      const Impact& impact, const Obstacles& obstacles) const;

  Geometry& geometry_;
  Hull hull_;
  double padding_;
  Rect covered_ = kNowhere;
  FreeSpace free_space_{kNowhere};
  std::optional<Standstill> standstill_;
  std::vector<Piece> pieces_;
  std::size_t still_ = 0;
  std::vector<Rect> ranges_;
  /// The moving pieces are where an earlier tick left them.
  bool stale_ = false;
  /// A small part of `covered_`; and the still pieces that overlap it, then all moving ones.
  Rect focus_ = kNowhere;
  std::vector<const Piece*> close_;
  std::size_t close_count_ = 0;
  std::uint64_t epoch_ = 0;
  std::uint64_t sweeps_ = 0;
  std::uint64_t queries_ = 0;
};

}  // namespace surefoot
