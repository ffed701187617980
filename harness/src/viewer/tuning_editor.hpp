#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/run/setup/file_stamps.hpp"
#include "surefoot/core/any_game.hpp"
#include "surefoot/harness/changes.hpp"
#include "surefoot/replays/recipe.hpp"

namespace surefoot::viewer {

/// A tuning that is being edited: a preset or file, and settings over it. It needs no window.
/// A member that throws `Error` changes no value.
class TuningEditor {
 public:
  /// Has the values `params`, such as a replay stores. They are reached from the tuning of
  /// `recipe`, as loaded for `folder`, by further settings where that differs today, and from the
  /// default preset if it can't be loaded. `game` must outlive the editor.
  TuningEditor(const GameType& game, Recipe recipe, std::filesystem::path folder,
               const Params& params);

  [[nodiscard]] const GameInfo& game() const { return game_->info; }
  [[nodiscard]] const Params& params() const { return now_.params; }
  /// The tuning and settings that give `params()`. The level and the rest are as given.
  [[nodiscard]] const Recipe& recipe() const { return now_.recipe; }
  /// The preset or file that the settings go over.
  [[nodiscard]] const std::string& base() const { return now_.base; }
  /// The file that the tuning came from or was last saved to, or empty.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// The values at the start, or at the last save or reload.
  [[nodiscard]] const Params& baseline() const { return baseline_.params; }

  /// Wins over what was set before: a value over its design goal, and a goal over its value.
  void set(const ParamInfo& param, double value);
  /// Back to the baseline: one key, or all.
  void reset(const ParamInfo& param);
  void revert() { rebase(baseline_); }
  /// Starts again from a preset or file, with no settings.
  void choose(const std::string& tuning);
  /// Reads the file again, and keeps the settings over it, but for keys that it changed.
  void reload();
  /// Makes `path` give `params()`. An existing file keeps its comments and order. Returns the
  /// values that it gave before and no longer does, which may be more than the sliders that moved.
  /// If the file has changed since it was read, the first call throws `Error`, and the next saves.
  std::vector<ValueChange> save(const std::filesystem::path& path);

 private:
  struct State {
    Recipe recipe{};
    std::string base{};
    Params params{};
    /// The values of `base` alone, without the settings.
    Params bare{};
  };

  /// Goes to a state that may have another base. If that is a file, it is the one to save to.
  void rebase(State state);
  [[nodiscard]] State load(Recipe recipe) const;
  [[nodiscard]] std::optional<Params> params_in(const std::filesystem::path& file) const;
  [[nodiscard]] State reach(State state, const Params& wanted) const;

  const GameType* game_;
  std::filesystem::path folder_;
  std::filesystem::path file_;
  /// The stamp of `file_` when it was last read or saved.
  FileStamps as_read_;
  State now_;
  State baseline_;
};

/// A line with the options that bring back a tuning that differs from its baseline, or nothing.
[[nodiscard]] std::string unsaved_note(const TuningEditor& editor);

}  // namespace surefoot::viewer
