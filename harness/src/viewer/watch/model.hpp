#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "viewer/tuning_editor.hpp"
#include "viewer/watch/rerun.hpp"
#include "viewer/watch/transport.hpp"

namespace surefoot::viewer::watch {

/// Another replay, shown tick for tick beside the watched one.
struct Ghost {
  Recording recording{};
  /// Where it first differs from the watched replay.
  std::optional<Divergence> divergence{};
  SetupChanges changes{};
};

/// The state of `watch`, without a window or a clock.
class WatchModel {
 public:
  /// `overrides` give the first retune. Throws `Error` for a bad replay or override. `game` must
  /// outlive the model.
  WatchModel(const GameType& game, const std::filesystem::path& replay, const Recipe& overrides,
             Warnings& warnings);
  WatchModel(const WatchModel&) = delete;
  WatchModel& operator=(const WatchModel&) = delete;

  /// Throws `Error` for a bad replay.
  void add_ghost(const std::filesystem::path& replay);

  /// Starts the re-run again if the editor has changed, and gives it a slice of work.
  void work(const HasTime& has_time);
  /// Ends the game's instance until the next `work`, so that another may start.
  void release_game();

  /// Back to the setup that the replay stores.
  void restore_recorded();

  /// Pauses on `tick` or, without one, where the playhead is.
  void pause_on(std::optional<Tick> tick);
  /// Pauses on the earliest divergence of the re-run or a ghost; from one, on the next.
  void go_to_divergence();
  /// Pauses on the next event of the recorded run or the re-run, or on the one before.
  void go_to_next_event();
  void go_to_previous_event();

  [[nodiscard]] const GameInfo& game() const { return game_.info; }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] std::span<const Ghost> ghosts() const { return ghosts_; }
  [[nodiscard]] std::span<const Lane> input_lanes() const { return input_lanes_; }
  [[nodiscard]] const Rerun& rerun() const { return rerun_; }
  [[nodiscard]] TuningEditor& editor() { return editor_; }
  [[nodiscard]] Transport& transport() { return transport_; }
  [[nodiscard]] const Transport& transport() const { return transport_; }

  /// What the re-run plays on, and how that differs from the stored setup.
  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const SetupChanges& changes() const { return changes_; }
  [[nodiscard]] bool retuned() const { return changes_.level || !changes_.tuning.empty(); }
  /// The files and settings that give `setup`.
  [[nodiscard]] Recipe recipe() const;

  /// The ticks on which the re-run and the ghosts first diverge, in order.
  [[nodiscard]] std::vector<Tick> divergences() const;
  /// Why the re-run has its verdict, in a few words.
  [[nodiscard]] std::string cause() const;
  /// The inputs that led to the playhead.
  [[nodiscard]] std::vector<Input> inputs_so_far() const;

 private:
  void retune(const Recipe& overrides);
  void move_level(const Recipe& overrides, Warnings& warnings);

  const GameType& game_;
  Recording recording_;
  std::vector<Ghost> ghosts_;
  std::vector<Lane> input_lanes_;
  Transport transport_;
  TuningEditor editor_;
  /// For its level, spawn, goal and seed. The editor has the rest.
  Recipe recipe_;
  Setup setup_;
  SetupChanges changes_;
  Rerun rerun_;
  bool rerun_is_stale_ = true;
};

}  // namespace surefoot::viewer::watch
