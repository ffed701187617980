#include "surefoot/harness/slack.hpp"

#include "harness/search/slack/jump_probe.hpp"

namespace surefoot {

bool has_jump_roles(const GameInfo& game) {
  const Roles& roles = game.roles;
  return !roles.x.empty() && !roles.y.empty() && !roles.on_floor.empty() && !roles.jump.empty();
}

std::vector<Jump> measure_slack(const GameType& game, const Setup& setup,
                                std::span<const Input> inputs, const Progress& progress) {
  require_roles(game.info, "slack", {GameRole::kPosition, GameRole::kOnFloor, GameRole::kJump});
  const std::size_t button = jump_button(game.info).value_or(0);
  Cursor cursor(game, setup);
  cursor.read_columns(RoleColumns(game.info.roles, cursor.fields()).all());
  std::vector<Jump> jumps;
  // Each probe starts at the release before its press.
  std::size_t release = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const bool was_held = index > 0 && inputs[index - 1].held(button);
    if (was_held && !inputs[index].held(button)) release = index;
    if (was_held || !inputs[index].held(button)) continue;

    cursor.step(inputs.subspan(cursor.tick(), release - cursor.tick()));
    const Cursor::Mark start = cursor.mark();
    JumpProbe probe(cursor, inputs.subspan(release), index - release);
    if (const Flight flight = probe.flight(); flight.took_off) {
      Jump& jump = jumps.emplace_back(Jump{.tick = index + 1});
      if (const auto room = flight.landing ? probe.room(*flight.landing) : std::nullopt) {
        jump.window = {jump.tick - room->early, jump.tick + room->late};
      }
    }
    cursor.unwind_to(start);
    if (progress) progress(static_cast<double>(index) / static_cast<double>(inputs.size()));
  }
  return jumps;
}

}  // namespace surefoot
