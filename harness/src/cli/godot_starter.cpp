#include "cli/godot_starter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/starter_files.hpp"
#include "harness/engines/godot/godot_engine.hpp"
#include "harness/engines/projects.hpp"
#include "harness/report/markup.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/run/setup/toml_edit.hpp"
#include "starter/godot_project.hpp"
#include "starter/godot_steps.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFirstTest = "tests/first-steps.inputs";

std::string toml_value(const remote::Json& json) {
  if (json.is_string()) return toml_string(json.get<std::string>());
  std::vector<std::string> items;
  for (const remote::Json& item : json) items.push_back(toml_value(item));
  return items.size() == 1 ? items.front() : fmt::format("[{}]", fmt::join(items, ", "));
}

/// The template has each key commented out, with an example. A guess takes that line's place.
std::string settings_text(const remote::Json& guess, std::vector<std::string>& guesses) {
  std::string text(kGodotProject);
  for (const char* key : {"level", "player", "left", "right", "jump", "dead", "finished"}) {
    if (!guess.contains(key) || guess[key].empty() || guess[key] == "") continue;
    const std::size_t start = text.find(fmt::format("# {} = ", key));
    guesses.push_back(fmt::format("{} = {}", key, toml_value(guess[key])));
    text.replace(start, text.find('\n', start) - start, guesses.back());
  }
  return text;
}

/// Lets the player land, jumps, and steers.
std::string first_steps(const GameInfo& game, double wait_seconds, const std::string& steer) {
  const auto line = [&](double seconds, const std::string& keys) {
    return std::string(trim(fmt::format("{} {}", std::lround(seconds * game.tick_rate), keys))) +
           '\n';
  };
  return line(wait_seconds, "") + line(0.25, game.roles.jump) + line(1.25, "") + line(0.25, steer) +
         line(0.25, "");
}

/// An `expect` line for each of these that is so in `run`: it lives, it jumps, and it gets
/// somewhere.
std::vector<std::string> expectations_for(const Roles& roles, const Trace& run) {
  const RoleColumns columns(roles, run.fields);
  const Row end = run.row(run.rows() - 1);
  if (columns.dead(end)) return {};
  std::vector<std::string> lines{"expect never dead\n"};
  const std::size_t vy = find_column(run.fields, "vy").value();
  bool jumps = false;
  for (std::size_t tick = 0; tick < run.rows(); ++tick) jumps |= run.at(tick, vy) < -1;
  if (jumps) lines.emplace_back("expect eventually vy < -1\n");
  const double from = columns.position(run.row(0)).x;
  const double to = columns.position(end).x;
  if (std::abs(to - from) >= 2) {
    lines.push_back(
        fmt::format("expect x {} {}\n", to > from ? '>' : '<', std::lround((from + to) / 2)));
  }
  return lines;
}

/// Of a few ways to start, the one of which most can be expected.
std::string first_test(const GameType& game, const std::string& level, const fs::path& folder) {
  constexpr std::size_t kAllExpectations = 3;
  const Roles& roles = game.info.roles;
  const Setup setup = SetupLoader(game).load({.level = level}, folder).setup;
  std::string best;
  std::size_t most = 0;
  for (const auto& [wait, steer] :
       {std::pair{1.0, roles.right}, {1.0, roles.left}, {4.0, roles.right}}) {
    const std::string steps = first_steps(game.info, wait, steer);
    const auto inputs = expand(parse_script(steps, kFirstTest, game.info).holds);
    const auto lines = expectations_for(roles, run_inputs(game, setup, inputs));
    if (best.empty() || lines.size() > most)
      best = fmt::format("{}{}", steps, fmt::join(lines, ""));
    most = std::max(most, lines.size());
    if (most == kAllExpectations) break;
  }
  return "# Waits, jumps and steers. A line holds its actions for that many ticks.\n" +
         format_script_header({.level = level}, folder / kFirstTest) + '\n' + best;
}

/// `4.6.3` from `Godot 4.6.3.stable`. Godot's downloads leave out a last 0.
std::string release_of(const std::string& version) {
  const std::size_t start = version.find_first_of("0123456789");
  std::string number =
      version.substr(start, version.find_first_not_of("0123456789.", start) - start);
  if (number.ends_with('.')) number.pop_back();
  if (std::ranges::count(number, '.') == 2 && number.ends_with(".0"))
    number.resize(number.size() - 2);
  return number;
}

}  // namespace

GodotStarter godot_starter(const fs::path& folder, const fs::path& level, Context& context) {
  const fs::path file = folder / "surefoot.toml";
  godot::Settings blank = godot::read_settings({}, file);
  blank.program.place = folder.string();
  const remote::Json guess = godot::guess_settings(blank, level);

  GodotStarter starter{.notes = guess.value("notes", std::vector<std::string>{})};
  const std::string settings = settings_text(guess, starter.guesses);
  starter.game = game_of_project(settings, file, [&context](const std::string& warning) {
                   print_warnings(context, {warning});
                 }).value();
  const std::string steps =
      replace_all(kGodotSteps, "@version@", release_of(starter.game.info.engine_version));
  starter.files = {{"surefoot.toml", settings},
                   {kFirstTest, first_test(starter.game, guess.value("level", ""), folder)},
                   workflow_file("surefoot", steps)};
  return starter;
}

}  // namespace surefoot
