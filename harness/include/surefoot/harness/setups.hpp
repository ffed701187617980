#pragma once

// From today's files to a `Setup`.

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/replay.hpp"

namespace surefoot {

/// A recipe, and what it led to.
struct Prepared {
  Setup setup{};
  /// With the overrides in it, as a replay should remember it.
  Recipe recipe{};
  /// The preset or file that the tuning started from, even where the recipe left that open.
  std::string tuning_name{};
};

/// The level and tuning files of one game that have been read so far. Opaque.
struct FileCache;

[[nodiscard]] std::shared_ptr<FileCache> make_file_cache();

/// Builds setups, and reads each level and tuning file only once. Safe to share between threads.
class SetupLoader {
 public:
  /// `overrides` are the command line's. `game` must outlive the loader. Loaders that are given
  /// the same `files` read each file once between them.
  explicit SetupLoader(const GameType& game, Recipe overrides = {},
                       std::shared_ptr<FileCache> files = {});
  ~SetupLoader();

  /// The base tuning is the last given of: the default preset, that of the project that holds
  /// `folder`, the recipe's, the overrides'. Over it go the recipe's settings, then the overrides'.
  /// The values that a level itself overrides lie under all but the preset.
  /// Throws `Error` for a file that is missing or wrong.
  [[nodiscard]] Prepared load(const Recipe& recipe, const std::filesystem::path& folder);

  /// As `load`, but reads no level and leaves `Setup::level` empty.
  [[nodiscard]] Prepared load_tuning(const Recipe& recipe, const std::filesystem::path& folder);

  /// What the files read since the last call warned of, sorted, each once.
  [[nodiscard]] Warnings take_warnings();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Where a replay's setup came from, with the seed that it ran on.
[[nodiscard]] Recipe recipe_of(const ReplayHeader& header);

/// Throws `Error` at `place` if `game` can't run a replay: it is another game's, or was recorded
/// under a newer behaviour revision.
void check_replay_fits(const GameInfo& game, const ReplayHeader& header, const std::string& place);

/// Plays `inputs` on a fresh game.
[[nodiscard]] Trace run_inputs(const GameType& game, const Setup& setup,
                               std::span<const Input> inputs);

}  // namespace surefoot
