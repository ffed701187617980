#pragma once

// A run as the window shows it, and how two of them differ.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/replays/replay.hpp"
#include "surefoot/replays/trace.hpp"
#include "viewer/watch/lanes.hpp"
#include "viewer/watch/transport.hpp"

namespace surefoot::viewer::watch {

/// What has happened so far, from tick 0 on.
struct Run {
  Trace trace{};
  /// The feet on each tick. Empty if the game names no position fields.
  std::vector<Vec2> path{};
  /// Of the path's finite points.
  std::optional<Rect> bounds{};
  EventLanes events{};
  Fate fate{};
  /// The character on tick 0, with its feet at the origin. It stands in for the game's own drawing
  /// wherever no instance is at hand.
  Drawing silhouette{};

  /// Forgets every tick, and keeps the memory.
  void reset(const Roles& roles, std::vector<Field> fields);
  void append(const Roles& roles, std::span<const double> rows);

  /// Nothing if there is no path. A run that has ended stays where it ended.
  [[nodiscard]] std::optional<Vec2> position(Tick tick) const;
};

/// Empty if the game names no position fields.
[[nodiscard]] Drawing silhouette_of(const Instance& game, const Roles& roles);

/// A replay file. Its run is the stored one, whatever today's game would make of the inputs.
struct Recording {
  std::filesystem::path file{};
  ReplayHeader header{};
  /// Numbered as today's game numbers them.
  std::vector<Input> inputs{};
  Run run{};
};

/// Starts and ends one instance. Throws `Error` if the file is damaged or isn't this game's.
[[nodiscard]] Recording load_recording(const GameType& game, const std::filesystem::path& file);

/// What the recording's fate implies, and the `expect` lines of the script of the same name. Lines
/// that can't apply are left out, with a warning.
[[nodiscard]] std::vector<Expectation> load_intent(const GameType& game, const Recording& recording,
                                                   Warnings& warnings);

/// Compares the fields that both have, and then the lengths.
[[nodiscard]] std::optional<Divergence> divergence_between(const Run& expected, const Run& actual);

/// One field on one tick of two runs, as traces print it. It has no text in a run that lacks
/// the field or the tick.
struct FieldPair {
  std::string name{};
  std::optional<std::string> recorded{};
  std::optional<std::string> other{};
  bool is_number = false;
  bool differs = false;
};

/// The recorded run's fields, and then those that only `other` has.
[[nodiscard]] std::vector<FieldPair> pair_fields(const Trace& recorded, const Trace& other,
                                                 Tick tick);

}  // namespace surefoot::viewer::watch
