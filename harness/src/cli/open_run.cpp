#include "cli/open_run.hpp"

#include <fmt/core.h>

#include <utility>

#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

OpenRun open_script(const fs::path& path, const GameType& game, SetupLoader& loader) {
  Script script = read_script(path, game.info);
  Prepared today = loader.load(script.recipe, path.parent_path());
  check_script_length(script, path, tick_rate(game.info, today.setup.params));
  const fs::path golden = fs::path(path).replace_extension(".replay");
  const bool has_golden = fs::exists(golden);
  if (has_golden) check_replay_fits(game.info, ReplayReader(golden).header(), golden.string());
  return {has_golden ? load_test(game, &script, golden)
                     : load_test(game, &script, {}, setup_as_written(game, script, path)),
          std::move(today), std::move(script)};
}

/// If `replay` is the golden of the script beside it, the script's `expect` lines count too.
void load_replay_test(OpenRun& run, const fs::path& replay, const GameType& game) {
  run.loaded = load_test(game, nullptr, replay);
  const fs::path path = fs::path(replay).replace_extension(".inputs");
  if (!fs::exists(path)) return;
  Script script = read_script(path, game.info);
  run.loaded.repairable = script.repairable;
  if (expand(script.holds) != run.loaded.inputs) return;
  run.loaded = load_test(game, &script, replay);
  run.script = std::move(script);
}

}  // namespace

OpenRun open_run(const Arguments& arguments, Context& context, bool may_use_stored) {
  const fs::path path = arguments.text("REPLAY");
  const Recipe overrides = read_overrides(arguments);
  SetupLoader loader(context.game, overrides);
  OpenRun run;
  if (extension_of(path) == ".inputs") {
    run = open_script(path, context.game, loader);
  } else {
    const ReplayHeader header = ReplayReader(path).header();
    check_replay_fits(context.game.info, header, path.string());
    try {
      run.today = loader.load(recipe_of(header), path.parent_path());
    } catch (const Error& error) {
      if (!may_use_stored || overrides_anything(overrides)) throw;
      print_warnings(context,
                     {fmt::format("{}; using the setup stored in the replay", error.what())});
      run.today.setup = header.setup;
    }
    load_replay_test(run, path, context.game);
  }
  print_warnings(context, loader.take_warnings());
  return run;
}

}  // namespace surefoot
