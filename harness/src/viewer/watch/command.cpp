#include "viewer/watch/command.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "harness/commands/options.hpp"
#include "viewer/play/live.hpp"
#include "viewer/watch/screen.hpp"

namespace surefoot::viewer {
namespace {

using watch::Screen;
using watch::Session;

/// Plays on from the playhead into a new file, which then joins the ghosts. Returns whether the
/// window is still wanted.
bool take_over(Window& window, Context& context, Session& session) {
  session.transport().pause();
  session.release_game();
  const LiveEnd end = play_live(window, context,
                                {.setup = session.setup(),
                                 .recipe = session.recipe(),
                                 .folder = session.recording().file.parent_path(),
                                 .prefix = session.inputs_so_far()});
  if (end.closed) return false;
  if (!end.saved.empty()) session.add_ghost(end.saved);
  return true;
}

void watch_in_window(Window& window, Context& context, Session& session) {
  Screen screen(session, context.out);
  std::string title;
  Time before = Window::now();
  while (true) {
    const Events events = window.wait_for_frame();
    if (events.quit) return;
    const Time now = Window::now();
    session.transport().advance(now - std::exchange(before, now));

    window.begin_frame();
    const bool takes_over = screen.show(events);
    window.end_frame();
    if (std::exchange(title, screen.title()) != screen.title())
      window.set_title("surefoot: " + title);
    if (!takes_over) continue;

    try {
      if (!take_over(window, context, session)) return;
    } catch (const Error& error) {
      screen.report_error(error.what());
      print_warnings(context, {error.what()});
    }
    title.clear();
  }
}

Exit run_watch(const Arguments& arguments, Context& context) {
  const std::string replay = arguments.text("REPLAY");
  const std::string remedy =
      fmt::format("To read the run without one: {} trace {}", context.program, shell_word(replay));
  if (!context.game.draws) {
    throw Error(fmt::format(
        "watch needs the Draws hook, which the game '{}' lacks; give it `draw_level(Drawing&) "
        "const` and `draw(Drawing&) const`. {}",
        context.game.info.name, remedy));
  }
  Warnings warnings;
  Session session(context.game, replay, read_overrides(arguments), warnings);
  for (const std::string& ghost : arguments.list("GHOST")) session.add_ghost(ghost);
  print_warnings(context, warnings);

  Window window("surefoot", remedy);
  const Params asked_for = session.tuner().params();
  watch_in_window(window, context, session);
  if (session.tuner().params() != asked_for) context.out << unsaved_note(session.tuner());
  return Exit::kOk;
}

}  // namespace

Command watch_command() {
  return {
      .name = "watch",
      .summary = "Open a replay in a window: seek, compare, retune and take over",
      .example = "watch tests/gap.replay --set jump.speed=380",
      .options = with_overrides({
          {"REPLAY", Arity::kRequired, "", "The run to watch"},
          {"GHOST", Arity::kAny, "", "Other replays to show beside it"},
      }),
      .run = run_watch,
  };
}

}  // namespace surefoot::viewer
