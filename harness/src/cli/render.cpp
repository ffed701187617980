#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/render/gif.hpp"
#include "harness/commands/outputs.hpp"
#include "harness/report/command_reports.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/suite/capture.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLongestGifSeconds = 30;
constexpr std::uint64_t kDefaultWidth = 640;

/// The tick of each frame, from `first` to `last`. A long run is sped up.
std::vector<std::uint64_t> frame_ticks(std::uint64_t first, std::uint64_t last, int tick_rate,
                                       Warnings& warnings) {
  const std::uint64_t span = last - first;
  const std::uint64_t real_time = (span * render::kFramesASecond + tick_rate - 1) / tick_rate;
  const std::uint64_t steps = std::min(real_time, kLongestGifSeconds * render::kFramesASecond);
  if (steps < real_time) {
    warnings.push_back(fmt::format(
        "the GIF is sped up to last {} s; choose a part with --from and --to", kLongestGifSeconds));
  }
  std::vector<std::uint64_t> ticks{first};
  for (std::uint64_t step = 1; step <= steps; ++step) ticks.push_back(first + span * step / steps);
  return ticks;
}

/// Runs with one file name, such as a golden of two branches, go by their paths.
void tell_apart(std::span<capture::Run> runs, std::span<const std::string> paths) {
  const auto is_shared = [&](const capture::Run& run) {
    return std::ranges::count(runs, run.name, &capture::Run::name) > 1;
  };
  if (std::ranges::none_of(runs, is_shared)) return;
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i].name = paths[i];
}

Exit run_render(const Arguments& arguments, Context& context) {
  const GameType& game = context.game;
  require_roles(game.info, "render", {GameRole::kPosition});
  const fs::path output = arguments.text("--output");
  const bool animated = extension_of(output) == ".gif";
  if (!animated && extension_of(output) != ".svg") {
    throw Error(output, "render writes an .svg or a .gif; give the output one of those extensions");
  }
  const ClaimedOutput claim =
      claim_output(arguments, "--output", FileKind::kOther, context.game.info);
  std::vector<std::string> paths = arguments.list("GHOST");
  paths.insert(paths.begin(), arguments.text("REPLAY"));

  Warnings warnings;
  const ReplayHeader main = ReplayReader(paths.front()).header();
  std::uint64_t length = 0;
  for (const std::string& path : paths) {
    const ReplayReader reader(path);
    check_replay_fits(game.info, reader.header(), path);
    length = std::max(length, reader.ticks());
    if (reader.header().setup.level != main.setup.level) {
      warnings.push_back(fmt::format("{}: was recorded on another level than the one drawn", path));
    }
  }
  const std::uint64_t first = arguments.count("--from", 0, length).value_or(0);
  const std::uint64_t last =
      std::min(arguments.count("--to", first, max_ticks(main.tick_rate)).value_or(length), length);
  const auto width =
      static_cast<int>(arguments.count("--width", 160, 2560).value_or(kDefaultWidth));
  const std::vector<std::uint64_t> ticks =
      animated ? frame_ticks(first, last, main.tick_rate, warnings) : std::vector{first, last};
  print_warnings(context, warnings);

  std::vector<capture::Run> runs;
  runs.reserve(paths.size());
  for (const std::string& path : paths) runs.push_back(capture::of_replay(game, path, ticks));
  tell_apart(runs, paths);
  write_file(output, animated ? render::runs_gif(runs, width) : runs_svg(runs));
  context.out << fmt::format("Drew ticks {} to {} in {}\n", first, last, output.string());
  return Exit::kOk;
}

}  // namespace

Command render_command() {
  return {.name = "render",
          .summary = "Draw runs over their level, as a picture or an animation",
          .example = "render after.replay before.replay -o change.gif",
          .options = {{"REPLAY", Arity::kRequired, "", "The run whose level is drawn"},
                      {"GHOST", Arity::kAny, "", "More runs, to compare with it"},
                      output_option(Arity::kRequired, "OUT.svg|OUT.gif", "Where to save it"),
                      {"--from", Arity::kOptional, "TICK", "Start at this tick"},
                      {"--to", Arity::kOptional, "TICK", "End at this tick"},
                      {"--width", Arity::kOptional, "PX", "A GIF's width; by default 640"}},
          .run = run_render};
}

}  // namespace surefoot
