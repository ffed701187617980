#include "harness/run/role_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "surefoot/replays/trace.hpp"

namespace surefoot {

void require_roles(const GameInfo& game, std::string_view command,
                   std::initializer_list<GameRole> roles) {
  const auto require = [&](const std::string& name, const char* member, const char* meaning) {
    if (!name.empty()) return;
    throw Error(fmt::format("{} needs to know {}; name it in GameInfo::roles.{} of {}", command,
                            meaning, member, game.name));
  };
  const Roles& named = game.roles;
  for (const GameRole role : roles) {
    switch (role) {
      case GameRole::kPosition:
        require(named.x, "x", "the field that holds the character's x");
        require(named.y, "y", "the field that holds the character's y");
        break;
      case GameRole::kOnFloor:
        require(named.on_floor, "on_floor", "the field that means on the ground");
        break;
      case GameRole::kFinished:
        require(named.finished, "finished", "the field that means finished");
        break;
      case GameRole::kJump:
        require(named.jump, "jump", "the jump button");
        break;
    }
  }
}

std::optional<std::size_t> jump_button(const GameInfo& game) {
  const auto found = std::find(game.buttons.begin(), game.buttons.end(), game.roles.jump);
  if (found == game.buttons.end()) return std::nullopt;
  return found - game.buttons.begin();
}

std::vector<std::size_t> RoleColumns::all() const {
  std::vector<std::size_t> columns;
  for (const Column& column : {x_, y_, on_floor_, dead_, finished_}) {
    if (column) columns.push_back(*column);
  }
  return columns;
}

RoleColumns::RoleColumns(const Roles& roles, std::span<const Field> fields)
    : x_(find_column(fields, roles.x)),
      y_(find_column(fields, roles.y)),
      on_floor_(find_column(fields, roles.on_floor)),
      dead_(find_column(fields, roles.dead)),
      finished_(find_column(fields, roles.finished)) {}

}  // namespace surefoot
