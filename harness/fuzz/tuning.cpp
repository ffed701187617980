// Reads the input as a tuning file, and plays the playground under a tuning that resolves.

#include "fuzz/support.hpp"
#include "harness/run/setup/tuning_file.hpp"

namespace surefoot::fuzz {
namespace {

void try_tuning(std::string_view bytes) {
  const GameInfo& game = BuiltinGame::info();
  Setup setup = default_setup();
  try {
    const BaseTuning tuning = read_tuning_file(saved("tuning.toml", bytes), game);
    setup.params = resolve_tuning(game, tuning.preset, {&tuning.settings, 1});
  } catch (const Error&) {
    return;
  }
  // Not even `Error` may come now, when no message could name the file.
  play(setup, stroll());
}

}  // namespace
}  // namespace surefoot::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::try_tuning(surefoot::fuzz::bytes_of(data, size));
  return 0;
}
