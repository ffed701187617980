#pragma once

#include <string>

#include "surefoot/core/any_game.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {

/// The simulator together with its level files: the game of the stock executable.
class BuiltinGame : public Simulator {
 public:
  using Simulator::Simulator;

  /// As `read_level`, encoded. A level without a spawn is an error.
  [[nodiscard]] static std::string load_level(const LevelRequest& request, Warnings& warnings);

  /// What each layer became. No spawn, or no solids, is a warning.
  [[nodiscard]] static LevelDescription describe_level(const LevelRequest& request,
                                                       Warnings& warnings);

  [[nodiscard]] static std::string build_level(const Blockout& blockout);

  /// For surefoot's own use.
  [[nodiscard]] static detail::SharedLoader shared_loader();
};

}  // namespace surefoot
