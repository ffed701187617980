// Where a player can get to, as plain data that outlives the game it was found in.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/explore/variants.hpp"
#include "harness/search/key_table.hpp"
#include "harness/search/state_key.hpp"

namespace surefoot::mapping {

using PlaceId = std::uint32_t;
using StateId = std::uint32_t;

/// A square of the level. Any position has one, NaN too.
struct Cell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend bool operator<(Cell a, Cell b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }
};

[[nodiscard]] inline Cell cell_at(Vec2 position, double size) {
  return {band(position.x, size), band(position.y, size)};
}

/// Those that are up to `reach` away, and `centre` itself.
[[nodiscard]] std::vector<Cell> cells_around(Cell centre, Cell reach);

enum class Footing : std::uint8_t {
  kStart,
  kGround,
  /// The first tick after walking off a ledge, where the longest jumps start.
  kEdge,
  /// Off the floor but out of gravity's hold, as on a ladder.
  kHanging,
  kAir,
};

/// What a map must know of a run, beyond its row.
struct Moment {
  Vec2 position{};
  /// In pixels a tick.
  Vec2 velocity{};
  Input held{};
  /// From the game's start.
  std::uint32_t tick = 0;
  /// Where it last stood, and where before that.
  PlaceId ground = 0;
  PlaceId earlier_ground = 0;
  /// Since it last stood.
  std::uint32_t jumps = 0;
  std::uint32_t falling_ticks = 0;
};

/// A moment that can be played again: `ticks` of the holds from `first_hold` on, after `parent`.
struct State {
  Moment moment{};
  StateId parent = 0;
  std::uint32_t first_hold = 0;
  std::uint32_t ticks = 0;
};

/// A cell, with one footing and in one variant. Of all the states that were seen in it, it keeps
/// the best for each of several purposes.
struct Place {
  enum Purpose : std::uint8_t {
    kEarliest,
    kRightmost,
    kLeftmost,
    kHighest,
    /// A recent one. These pass on what runs have changed that no field shows.
    kRecent,
    /// The platforms' cycle is cut into `kPhases` parts, and each has a slot for its earliest
    /// state.
    kFirstPhase,
  };
  static constexpr std::size_t kPhases = 6;

  struct Slot {
    StateId state = 0;
    float merit = 0;
    bool filled = false;
    /// Full jumps still to be tried from it: after a delay of 0 ticks, of 1 tick, and so on.
    std::uint8_t jumps_due = 0;
  };

  Footing footing = Footing::kAir;
  /// How many variants its cell had before it.
  std::uint32_t rank = 0;
  /// Random attempts made from it.
  std::uint32_t attempts = 0;
  std::array<Slot, kFirstPhase + kPhases> slots{};
};

/// One run stood in these places in turn. The last two are the same where it ended, or where a
/// search has shown that it can go on from there.
struct Passage {
  PlaceId from = 0;
  PlaceId through = 0;
  PlaceId to = 0;
};

class Map {
 public:
  /// Stands for death and the goal.
  static constexpr PlaceId kExit = 0;
  static constexpr PlaceId kStart = 1;
  static constexpr StateId kRoot = 0;

  /// `prefix` leads to `start`.
  Map(Variants of_game, std::vector<Input> prefix, const Moment& start);

  /// The place for this `spot`, which is a key of a cell and a footing, in the present variant. A
  /// spot with many variants takes another only if some field has a value that is new there.
  [[nodiscard]] PlaceId place_at(std::uint64_t spot, Footing footing);
  void add_passage(const Passage& passage);
  /// Takes a run to its next ground, or to `kExit`.
  void step_onto(Moment& run, PlaceId ground);

  /// Stores an attempt's inputs, and gives `State::first_hold`.
  [[nodiscard]] std::uint32_t store(std::span<const Input> inputs);
  /// The inputs from a state's parent to it.
  [[nodiscard]] std::vector<Input> last_leg(StateId state) const;
  /// From tick 0.
  [[nodiscard]] std::vector<Input> route_to(StateId state) const;

  [[nodiscard]] StateId earliest(PlaceId place) const {
    return places[place].slots[Place::kEarliest].state;
  }
  [[nodiscard]] Vec2 position(PlaceId place) const {
    return states[earliest(place)].moment.position;
  }
  [[nodiscard]] std::vector<Vec2> positions(std::span<const PlaceId> some) const;
  [[nodiscard]] std::size_t bytes() const;

  Variants variants;
  std::vector<Place> places;
  std::vector<State> states;
  std::vector<Passage> passages;
  bool reaches_goal = false;
  /// Some run has jumped twice without landing, so jumps from the air are worth trying.
  bool has_air_jumps = false;
  /// Inputs from tick 0 after which the player falls for ever.
  std::optional<std::vector<Input>> endless_fall;

 private:
  struct Spot {
    std::uint32_t variants = 0;
    PlaceId latest = 0;
  };

  std::vector<Input> prefix_;
  std::vector<Hold> holds_;
  KeyTable<PlaceId> by_variant_;
  KeyTable<Spot> spots_;
  /// Of each spot together with each value that a field has had there.
  KeyTable<bool> values_seen_;
  KeyTable<bool> passages_seen_;
};

}  // namespace surefoot::mapping
