#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/game.hpp"

namespace surefoot {

/// One `key = value` as a user typed it.
struct Setting {
  std::string key{};
  std::string value{};
  /// For messages: "file:line" or a flag. Replays don't store it.
  std::string place{};
};

/// The settings of one source: a tuning file, a script's `set` lines, or the `--set` flags.
using Layer = std::vector<Setting>;

/// Splits `key=value`. Throws `Error` at `place` if either side is missing.
[[nodiscard]] Setting parse_setting(std::string_view text, const std::string& place);

/// They point into `game`; null if it has none of that name. Letter case is ignored.
[[nodiscard]] const ParamInfo* find_param(const GameInfo& game, std::string_view key);
[[nodiscard]] const Preset* find_preset(const GameInfo& game, std::string_view name);

/// Every parameter's value: the initial ones, then the preset (if null, the game's first), then
/// each layer in turn, and last whatever the design goals derive. A value wins over the goal of an
/// earlier layer, and a goal over the value of an earlier layer. Keys whose `only_when` fails are
/// left out.
///
/// Throws `Error` at the setting's place for an unknown key, a value out of range, a key that
/// doesn't apply to this tuning, or a value and its goal in one layer.
[[nodiscard]] Params resolve_tuning(const GameInfo& game, const Preset* preset = nullptr,
                                    std::span<const Layer> layers = {});

}  // namespace surefoot
