#include "viewer/play.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <ostream>

#include "surefoot/harness/setups.hpp"
#include "viewer/hud.hpp"
#include "viewer/painter.hpp"
#include "viewer/take.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

/// The first of play-1.replay, play-2.replay, ... that neither exists nor is being recorded.
fs::path unused_output() {
  for (int number = 1;; ++number) {
    const std::string name = fmt::format("play-{}.replay", number);
    std::error_code unreadable;  // Then the journal can't be written either, and says so.
    if (!fs::exists(name, unreadable) && !fs::exists(name + ".part", unreadable)) return name;
  }
}

/// "1:07.5 (4050 ticks)".
std::string format_length(std::uint64_t ticks, int tick_rate) {
  const std::uint64_t tenths = ticks * 10 / tick_rate;
  return fmt::format("{}:{:02}.{} ({} ticks)", tenths / 600, tenths / 10 % 60, tenths % 10, ticks);
}

void show_outcome(const Take& take, const Roles& roles) {
  if (take.flag(roles.dead)) {
    show_banner("Dead. Esc saves and quits.");
  } else if (take.flag(roles.finished)) {
    show_banner("Finished! Esc saves and quits.");
  }
}

/// Returns the number of ticks, once the user has quit and the replay is written.
std::uint64_t record_in_window(const Context& context, const Prepared& prepared,
                               const fs::path& output) {
  const GameInfo& info = context.game.info;
  const ReplayHeader header = make_header(info, prepared.setup, prepared.recipe);
  const std::unique_ptr<Instance> game = context.game.start(header.setup);
  game->go_live();
  Drawing level;
  game->draw_level(level);
  const std::vector<Shape> level_shapes = shapes_of(level);
  const std::vector<Binding> bindings = default_bindings(info);

  // The window comes before the journal, so that failing to open it leaves no file.
  Window window(fmt::format("surefoot: {}", output.filename().string()),
                fmt::format("To record without one, write the inputs in a script and run: {} "
                            "record run.inputs -o {}",
                            context.program, shell_word(output.string())));
  Take take(*game, header, output, bindings, Window::now());
  Camera camera = opening_camera(level, take.picture(Window::now()));

  while (true) {
    const Events events = window.wait_for_frame();
    const Time now = Window::now();
    take.advance(events.keys, now);
    if (events.quit || take.full()) break;

    const Drawing moving = take.picture(now);
    follow(camera, moving);
    window.begin_frame();
    paint_backdrop(camera);
    paint_shapes(camera, level_shapes);
    paint_shapes(camera, shapes_of(moving));
    show_status(fmt::format("Recording {}\nTuning    {}\nTime      {}", output.string(),
                            prepared.tuning_name, format_length(take.ticks(), header.tick_rate)));
    show_keys(bindings);
    show_outcome(take, info.roles);
    window.end_frame();
  }
  take.finish();
  return take.ticks();
}

Exit play(const Arguments& arguments, Context& context) {
  const GameInfo& info = context.game.info;
  if (!context.game.draws) {
    throw Error(fmt::format(
        "play needs the Draws hook, which the game '{}' lacks; give it `draw_level(Drawing&) "
        "const` and `draw(Drawing&) const`, or record a script with `{} record`",
        info.name, context.program));
  }
  const fs::path output =
      arguments.has("--output") ? fs::path(arguments.text("--output")) : unused_output();
  const Recipe recipe{.level = arguments.text("LEVEL")};

  SetupLoader loader(context.game, read_overrides(arguments));
  Prepared prepared = loader.load(recipe, recipe.level.parent_path());
  check_output_spares(output, prepared);
  print_warnings(context, loader.take_warnings());
  prepared.recipe = recipe_to_save(prepared, recipe.level.parent_path(), output);

  const std::uint64_t ticks = record_in_window(context, prepared, output);
  context.out << fmt::format("Saved {}: {}\n", output.string(),
                             format_length(ticks, tick_rate(info, prepared.setup.params)));
  return Exit::kOk;
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "Play in a window, and record the run",
      .example = "play levels/gap.toml -o tests/gap.replay",
      .options = with_overrides({
          {"LEVEL", Arity::kOptional, "", "The level; without it, the game's default one"},
          output_option(Arity::kOptional, "OUT.replay",
                        "Where to save the run; by default the first free play-N.replay"),
      }),
      .run = play,
  };
}

}  // namespace surefoot::viewer
