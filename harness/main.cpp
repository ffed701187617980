#include "surefoot/cli/main.hpp"

#include "starter/jump.hpp"
#include "starter/level.hpp"
#include "starter/run.hpp"
#include "starter/tuning.hpp"
#include "surefoot/content/builtin_game.hpp"

namespace surefoot {
namespace {

Starter builtin_starter() {
  return {.files = {{"levels/pit.toml", std::string(kStarterLevel)},
                    {"tunings/default.toml", std::string(kStarterTuning)},
                    {"tests/jump-the-pit.inputs", std::string(kStarterJump)},
                    {"tests/run-and-stop.inputs", std::string(kStarterRun)}},
          .is_stock = true};
}

}  // namespace
}  // namespace surefoot

int main(int argc, char** argv) {
  return surefoot::main<surefoot::BuiltinGame>(argc, argv, surefoot::builtin_starter());
}
