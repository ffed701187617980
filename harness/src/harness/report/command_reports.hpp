#pragma once

// What the commands print and draw, beyond the reports that the public headers declare.

#include "harness/search/feel/tick_rates.hpp"
#include "harness/suite/scene.hpp"
#include "surefoot/harness/divergence.hpp"
#include "surefoot/harness/fit.hpp"
#include "surefoot/harness/results.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/sweep.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {

[[nodiscard]] std::string level_text(const LevelDescription& level);
[[nodiscard]] std::string level_json(const LevelDescription& level, const Warnings& warnings);
[[nodiscard]] std::string level_svg(const LevelDescription& level, std::string_view title);

/// `game` names the preset and the choices, if the replay is its own.
[[nodiscard]] std::string replay_text(const ReplayReader& reader, const GameInfo& game);
[[nodiscard]] std::string replay_json(const ReplayReader& reader, const GameInfo& game);

/// The first run's level, and every run's path.
[[nodiscard]] std::string runs_svg(std::span<const capture::Run> runs);
/// A run as of `tick`: `gap: finished at tick 163`.
[[nodiscard]] std::string caption(const capture::Run& run, std::uint64_t tick);

[[nodiscard]] std::string params_text(const GameInfo& game, const Prepared& tuning);
[[nodiscard]] std::string params_json(const GameInfo& game, const Prepared& tuning);
/// A table for each group of keys, in the game's order.
[[nodiscard]] std::string params_markdown(const GameInfo& game, const Params& values);

/// A column for each tuning, with its differences from the first, and then the tick rates.
[[nodiscard]] std::string feel_text(std::span<const TuningFeel> tunings);
[[nodiscard]] std::string feel_json(std::span<const TuningFeel> tunings);
/// Jump arcs and speed curves.
[[nodiscard]] std::string feel_svg(std::span<const TuningFeel> tunings);

/// For a recording that differs from its replay.
[[nodiscard]] std::string unrepeatable_play_text(const Divergence& divergence,
                                                 std::span<const std::string> hints);

/// A line of the game's own source that sets a tuning value, and what it should become.
struct LineEdit {
  std::string place;
  std::string before;
  std::string after;
};

/// `start` is the tuning that the search began with, and `start_feel` is its feel.
[[nodiscard]] std::string fit_text(const FitRequest& request, const Params& start,
                                   const Feel& start_feel, const Fit& fit,
                                   const std::string& output, std::span<const LineEdit> edits);
[[nodiscard]] std::string fit_json(const FitRequest& request, const Fit& fit,
                                   const std::string& output, std::span<const LineEdit> edits);

[[nodiscard]] std::string sweep_json(const Sweep& sweep);
/// Each test's first error. One wrong key or file is often the fault of them all.
[[nodiscard]] std::string sweep_errors(const Sweep& sweep);

[[nodiscard]] std::string solution_json(const Solution& solution, const std::string& output,
                                        int tick_rate);
[[nodiscard]] std::string slack_text(std::span<const Jump> jumps, const std::string& button);
[[nodiscard]] std::string slack_json(std::span<const JumpReport> jumps);

}  // namespace surefoot
