#include "surefoot/core/any_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot::detail {
namespace {

constexpr const char* kPlace = "the game's info()";
constexpr int kMaxTickRate = 1'000'000;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(kPlace, otherwise);
}

bool is_word(const std::string& name) {
  return !name.empty() && name[0] >= 'a' && name[0] <= 'z' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

void check_controls(const GameInfo& game) {
  require(game.buttons.size() <= kMaxButtons, fmt::format("the limit is {} buttons", kMaxButtons));
  require(game.axes.size() <= kMaxAxes, fmt::format("the limit is {} axes", kMaxAxes));
  std::set<std::string> seen;
  for (const auto* names : {&game.buttons, &game.axes}) {
    for (const std::string& name : *names) {
      require(is_word(name), fmt::format("scripts can't spell the control '{}'; name it with one "
                                         "lower-case word",
                                         name));
      require(seen.insert(name).second, fmt::format("two controls are called '{}'", name));
    }
  }
  const std::string& jump = game.roles.jump;
  require(jump.empty() || std::count(game.buttons.begin(), game.buttons.end(), jump) == 1,
          fmt::format("the jump role names '{}', which is not a button", jump));
  const std::string& left = game.roles.left;
  const std::string& right = game.roles.right;
  const std::vector<std::string>& kind = left == right ? game.axes : game.buttons;
  const auto has = [&](const std::string& name) { return std::ranges::count(kind, name) == 1; };
  require((left.empty() && right.empty()) || (has(left) && has(right)),
          fmt::format("the left and right roles name '{}' and '{}'; name two buttons, or one axis "
                      "twice",
                      left, right));
}

void check_param(const GameInfo& game, const ParamInfo& param) {
  require(!param.key.empty() && param.key.find_first_of(" \t=#") == std::string_view::npos,
          fmt::format("'{}' can't be typed as a tuning key; write it like jump.speed", param.key));
  require(find_param(game, param.key) == &param,
          fmt::format("two parameters are called '{}'", param.key));
  require(is_valid(param, param.initial),
          fmt::format("{} starts at {}, but must be {}", param.key, format_number(param.initial),
                      format_range(param)));
  if (!param.derives.empty()) {
    const ParamInfo* derived = find_param(game, param.derives);
    require(derived != nullptr && derived->key == param.derives,
            fmt::format("{} derives '{}', which is not a parameter", param.key, param.derives));
    require(game.derive != nullptr,
            fmt::format("{} is a design goal, so `derive` must be set", param.key));
  }
}

/// Follows the chain of `only_when`s, which must end.
void check_condition(const GameInfo& game, const ParamInfo& param) {
  const ParamInfo* link = &param;
  for (std::size_t depth = 0; !link->only_when.empty(); ++depth) {
    require(depth < game.params.size(), fmt::format("{}'s only_when is circular", param.key));
    const Setting condition = parse_setting(link->only_when, kPlace);
    link = find_param(game, condition.key);
    if (link == nullptr) {
      throw Error(kPlace, fmt::format("{} depends on '{}', which is not a parameter", param.key,
                                      condition.key));
    }
    static_cast<void>(parse_param(*link, condition.value, kPlace));
  }
}

void check_preset(const GameInfo& game, const Preset& preset) {
  require(find_preset(game, preset.name) == &preset,
          fmt::format("two presets are called '{}'", preset.name));
  for (const auto& [key, value] : preset.values) {
    const ParamInfo* param = find_param(game, key);
    require(param != nullptr && param->key == key && is_valid(*param, value),
            fmt::format("the preset '{}' sets {} to {}, which no parameter allows", preset.name,
                        key, format_number(value)));
  }
}

void check_tick_rate(const GameInfo& game) {
  require(game.tick_rate >= 1 && game.tick_rate <= kMaxTickRate,
          fmt::format("the tick rate must be 1 to {}", kMaxTickRate));
  if (game.roles.tick_rate.empty()) return;
  const ParamInfo* param = find_param(game, game.roles.tick_rate);
  require(param != nullptr && param->min >= 1 && param->max <= kMaxTickRate,
          fmt::format("the tick_rate role names '{}', which must be a parameter with a range "
                      "within 1 to {}",
                      game.roles.tick_rate, kMaxTickRate));
}

}  // namespace

void check_game_info(const GameInfo& game) {
  require(!game.name.empty(), "the game has no name; replays need one");
  check_tick_rate(game);
  check_controls(game);
  for (const ParamInfo& param : game.params) {
    check_param(game, param);
    check_condition(game, param);
  }
  for (const Preset& preset : game.presets) check_preset(game, preset);
}

std::string read_level_file(const LevelRequest& request, Warnings& /*warnings*/) {
  if (request.spawn || request.goal) {
    throw Error(request.path.string(),
                "this game has no load_level hook, so it can't be given a spawn or a goal; leave "
                "them out");
  }
  return request.path.empty() ? "" : read_file(request.path);
}

}  // namespace surefoot::detail
