#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/search/explore/map.hpp"

namespace surefoot::mapping {

/// The side of a cell of ground, in pixels. One of air is twice that.
[[nodiscard]] double cell_size(const GameType& game);

/// Plays attempts from a map's states, and adds to the map what it sees on the way.
class Walker {
 public:
  /// `start` marks the map's root. The search ends at a row of which `wanted`, if given, is true.
  Walker(const solver::RouteProblem& problem, Map& map, Cursor::Mark start,
         std::function<bool(Row)> wanted);

  /// Ends the last attempt, and begins one there.
  void begin(StateId state);
  /// Goes on with it, unless it is over.
  void play(std::span<const Input> inputs);
  /// Stores its inputs, if any state needs them.
  void end();

  /// It has died, finished, or found what is wanted.
  [[nodiscard]] bool is_over() const { return is_over_; }
  [[nodiscard]] const Moment& now() const { return now_; }
  [[nodiscard]] PlaceId place() const { return place_; }
  [[nodiscard]] std::size_t ticks() const { return inputs_.size(); }
  [[nodiscard]] std::size_t ticks_in_air() const { return ticks_in_air_; }
  /// It is falling below all of the level, where there are no places.
  [[nodiscard]] bool has_fallen_out() const;
  /// From tick 0.
  [[nodiscard]] std::vector<Input> route() const;

  /// Inputs from tick 0 to the wanted row.
  std::optional<std::vector<Input>> found;
  /// A wanted row counts only before this tick.
  std::size_t horizon = SIZE_MAX;

 private:
  Cursor::Mark mark_of(StateId state);
  void follow(Input input, Row row);
  void enter(Footing footing, bool variant_changed);
  /// Puts the present state in each slot of its place for which it is the best so far.
  void offer();

  const solver::RouteProblem& problem_;
  Map& map_;
  Cursor& cursor_;
  std::function<bool(Row)> wanted_;
  double cell_size_;
  Random random_{0};
  /// By state; 0 for one that hasn't been played from yet.
  std::vector<Cursor::Mark> marks_;
  Cursor::Mark start_;

  StateId from_ = Map::kRoot;
  StateId first_new_ = 0;
  std::vector<Input> inputs_;
  Moment now_;
  PlaceId place_ = Map::kStart;
  std::uint64_t spot_ = 0;
  bool on_floor_ = false;
  std::size_t ticks_in_air_ = 0;
  bool is_over_ = false;
};

}  // namespace surefoot::mapping
