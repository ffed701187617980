#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/collision/box_index.hpp"
#include "sim/collision/piece.hpp"

namespace surefoot {

/// Where a scene gets its pieces. They must come in an order that depends on stable ids alone.
class Geometry {
 public:
  Geometry() = default;
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;
  virtual ~Geometry() = default;

  /// Appends at least every still piece that touches `area`.
  virtual void add_still(const Rect& area, std::vector<Piece>& pieces) = 0;

  /// Appends at least every moving piece that touches `area`, a part of the last such area, during
  /// this tick, where the tick leaves it.
  virtual void add_moving(const Rect& area, std::vector<Piece>& pieces) = 0;

  /// Appends boxes that the moving pieces of the last still area never leave.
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
  /// Valid until the next call to the scene.
  const Piece* piece = nullptr;
};

/// Where the feet can be while the hull overlaps no piece, except perhaps one. Its edges may be off
/// by rounding, which is far less than the skin.
struct FreeSpace {
  Rect room = kNowhere;
  /// Where in it the hull overlaps the bounds of that one piece.
  Rect touching = kNowhere;
  /// The piece is an upright rectangle or segment, and two-way.
  bool has_walls = false;
  /// The line along which the feet stand on its flat top.
  Rect ledge = kNowhere;
  Surface surface{};
  /// No moving piece ever comes within a pixel.
  bool lasting = true;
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

  /// False only if no moving piece is within a pixel of the hull, in this tick or the last.
  [[nodiscard]] bool near_moving(Vec2 feet) {
    if (free_space_.lasting && contains(free_space_.room, path_between(feet, feet))) return false;
    const Rect area = padded(hull_.bounds(feet), 1);
    cover(area);
    return in_range(area);
  }

  /// The last one that was found, if it still holds.
  [[nodiscard]] const FreeSpace& free_space() const { return free_space_; }

  /// Finds a free space that holds both places, unless the hull overlaps two pieces between them.
  bool find_free_space(Vec2 from, Vec2 to);

  /// The moving ones among those of `around`.
  [[nodiscard]] std::span<const Piece> moving_around(const Rect& area) {
    const std::span<const Piece> pieces = around(area);
    return pieces.subspan(still_);
  }

  /// Call the first when moving pieces have moved, the second when anything else has changed.
  void refresh_moving() {
    moving_covered_ = kNowhere;
    if (!free_space_.lasting) free_space_ = {};
  }
  void forget() {
    covered_ = moving_covered_ = kNowhere;
    free_space_ = {};
    standstill_.reset();
    last_hit_ = nullptr;
  }

  /// Changes whenever a query looks where a moving piece may be.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  /// Keeps a move that began in that epoch, unless a moving piece could change it.
  void remember(const Standstill& standstill, std::uint64_t epoch) {
    if (epoch == epoch_) standstill_ = standstill;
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
  void load_moving(const Rect& area);

  [[nodiscard]] bool in_range(const Rect& area) const {
    for (const Rect& range : ranges_) {  // NOLINT(readability-use-anyofallof): that is unrolled.
      if (overlap(area, range)) return true;
    }
    return false;
  }

  /// Brings the moving pieces in `area` up to date. False if there can be none.
  bool catch_up(const Rect& area) {
    if (!in_range(area)) return false;
    ++epoch_;
    if (!contains(moving_covered_, area)) load_moving(area);
    return true;
  }

  /// Calls `visit` with each piece whose bounds overlap `area`, which must be covered.
  template <class Visit>
  void visit_pieces(const Rect& area, bool still_too, Visit visit);

  [[nodiscard]] bool lands_on_one_way(Vec2 feet, Vec2 step, const Piece& piece, Impact impact,
                                      const Obstacles& obstacles) const;

  Geometry& geometry_;
  Hull hull_;
  double padding_;
  Rect covered_ = kNowhere;
  /// The part of that whose moving pieces are where this tick leaves them.
  Rect moving_covered_ = kNowhere;
  FreeSpace free_space_;
  std::optional<Standstill> standstill_;
  /// The still ones, then the moving ones.
  std::vector<Piece> pieces_;
  std::size_t still_ = 0;
  BoxIndex still_index_;
  /// A still piece.
  const Piece* last_hit_ = nullptr;
  std::vector<Rect> ranges_;
  std::uint64_t epoch_ = 0;
  std::uint64_t sweeps_ = 0;
  std::uint64_t queries_ = 0;
};

}  // namespace surefoot
