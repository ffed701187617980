#include "surefoot/harness/slack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/search/lasting_fields.hpp"
#include "harness/search/slack/jump_probe.hpp"
#include "harness/search/slack/presses.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

struct FoundPress {
  MeasuredPress measured;
  bool on_floor;
};

/// Plays a run once, notes where each press of a button is made, and goes back to tick 0.
std::vector<FoundPress> find_presses(Cursor& cursor, std::span<const Input> inputs,
                                     std::size_t button) {
  constexpr std::size_t kTicksAtOnce = 1024;
  const RoleColumns columns(cursor.type().info.roles, cursor.fields());
  const std::size_t width = cursor.fields().size();
  std::vector<FoundPress> found;
  std::size_t deaths = 0;
  bool was_dead = false;
  for (std::size_t first = 0; first < inputs.size(); first += kTicksAtOnce) {
    const std::size_t count = std::min(kTicksAtOnce, inputs.size() - first);
    const auto [start, rows] = cursor.run(inputs.subspan(first, count));
    for (std::size_t i = first; i < first + count; ++i) {
      const Row row = i == first ? start : rows.subspan((i - first - 1) * width, width);
      if (columns.dead(row) && !was_dead) ++deaths;
      was_dead = columns.dead(row);
      const bool is_press = inputs[i].held(button) && (i == 0 || !inputs[i - 1].held(button));
      if (!is_press || was_dead || columns.finished(row)) continue;
      found.push_back({{.press = {i + 1}, .position = columns.position(row), .deaths = deaths},
                       columns.on_floor(row)});
    }
  }
  cursor.unwind_to(Cursor::kStart);
  return found;
}

}  // namespace

bool has_jump_roles(const GameInfo& game) {
  const Roles& roles = game.roles;
  return !roles.x.empty() && !roles.y.empty() && !roles.on_floor.empty() && !roles.jump.empty();
}

std::size_t button_to_measure(const GameInfo& game, const std::string& name) {
  if (name.empty()) {
    require_roles(game, "slack", {GameRole::kPosition, GameRole::kOnFloor, GameRole::kJump});
    return jump_button(game).value_or(0);
  }
  require_roles(game, "--button", {GameRole::kPosition, GameRole::kOnFloor});
  const auto found = std::ranges::find(game.buttons, lower_case(name));
  if (found == game.buttons.end()) {
    throw Error("--button", fmt::format("unknown button '{}'; {}", name,
                                        suggest(lower_case(name), game.buttons)));
  }
  return found - game.buttons.begin();
}

std::vector<MeasuredPress> measure_presses(const GameType& game, const Setup& setup,
                                           std::span<const Input> inputs, std::size_t button,
                                           const Progress& progress) {
  const bool is_jump = button == jump_button(game.info);
  const std::vector<std::size_t> kept =
      is_jump ? std::vector<std::size_t>{}
              : lasting_columns(game.info.roles, run_inputs(game, setup, inputs));
  Cursor cursor(game, setup);
  cursor.cap_snapshots(kDefaultSearchBytes / 2);
  if (is_jump) cursor.read_columns(RoleColumns(game.info.roles, cursor.fields()).all());
  std::vector<MeasuredPress> presses;
  Cursor::Mark start = Cursor::kStart;
  for (auto [measured, on_floor] : find_presses(cursor, inputs, button)) {
    // Each probe starts at the release before its press.
    const std::size_t index = measured.press.tick - 1;
    std::size_t release = index;
    while (release > 0 && !inputs[release - 1].held(button)) --release;
    cursor.step(inputs.subspan(cursor.tick(), release - cursor.tick()));
    const Cursor::Mark before = std::exchange(start, cursor.mark());
    cursor.release(before);
    JumpProbe probe(cursor, inputs.subspan(release), index - release);
    if (!is_jump) probe.measure_other_button(button, on_floor, kept);
    const Flight flight = probe.flight();
    // Something else may lift the player in mid-air, as a spring or a respawn does.
    measured.is_idle = !flight.took_off || (!(is_jump && on_floor) && !probe.has_an_effect());
    if (!measured.is_idle) {
      if (const auto room = flight.landing ? probe.room(*flight.landing) : std::nullopt) {
        measured.press.window = {index + 1 - room->early, index + 1 + room->late};
        measured.landing = flight.landing->position;
        measured.cut_by_the_end = measured.press.window->latest == inputs.size();
      }
    }
    presses.push_back(measured);
    cursor.unwind_to(start);
    if (progress) progress(static_cast<double>(index) / static_cast<double>(inputs.size()));
  }
  return presses;
}

std::vector<Jump> without_idle_presses(std::span<const MeasuredPress> presses) {
  std::vector<Jump> jumps;
  for (const MeasuredPress& measured : presses) {
    if (!measured.is_idle) jumps.push_back(measured.press);
  }
  return jumps;
}

std::vector<Jump> measure_slack(const GameType& game, const Setup& setup,
                                std::span<const Input> inputs, const Progress& progress) {
  return without_idle_presses(
      measure_presses(game, setup, inputs, button_to_measure(game.info, ""), progress));
}

}  // namespace surefoot
