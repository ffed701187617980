#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/harness/feel.hpp"

namespace surefoot::testing {

using Words = std::vector<std::string>;

inline const GameType& builtin() {
  static const GameType game = game_type<BuiltinGame>();
  return game;
}

inline Layer layer_of(const Words& settings) {
  Layer layer;
  for (const std::string& text : settings) layer.push_back(parse_setting(text, "the test"));
  return layer;
}

inline Params tuning(const std::string& preset, const Words& settings = {}) {
  const Layer layer = layer_of(settings);
  return resolve_tuning(builtin().info, find_preset(builtin().info, preset), {&layer, 1});
}

inline Feel feel_of(const std::string& preset, const Words& settings = {}) {
  return measure_feel(builtin(), tuning(preset, settings));
}

inline auto near(double value, double tolerance) {
  return ::testing::Optional(::testing::DoubleNear(value, tolerance));
}

}  // namespace surefoot::testing
