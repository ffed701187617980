#include "surefoot/core/game.hpp"

#include "surefoot/core/tuning.hpp"

namespace surefoot {

int tick_rate(const GameInfo& game, const Params& params) {
  const ParamInfo* param = find_param(game, game.roles.tick_rate);
  return param == nullptr ? game.tick_rate : static_cast<int>(param_value(*param, params));
}

}  // namespace surefoot
