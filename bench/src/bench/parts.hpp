#pragma once

// Which ticks of a run each tuning plays. Those after death or the finish cost next to nothing, and
// would flatter a tuning.

#include <span>
#include <string>
#include <vector>

#include "bench/measurement.hpp"
#include "harness/suite/loaded_test.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {

struct StoredInputs {
  std::vector<Input> inputs{};
  /// Before death or the finish, as it was recorded.
  std::size_t live_ticks = 0;
};

/// Reads `reader` to its end. `path` names it.
[[nodiscard]] StoredInputs read_stored_inputs(ReplayReader& reader, const GameInfo& game,
                                              const std::string& path);

/// Cuts the inputs at death or the finish, and fills in all else but the speed.
void play_live_part(const GameType& game, Measurement& measurement);

/// Each tuning on as many ticks as the shortest has.
[[nodiscard]] std::vector<Measurement> shared_part(const GameType& game,
                                                   std::vector<Measurement> measurements);

/// The inputs of `test`, edited until they meet its intent under the measurement's tuning. Throws
/// `Error` at `path` if no repair is found within `budget` ticks.
[[nodiscard]] std::vector<Input> repaired_inputs(const GameType& game, const LoadedTest& test,
                                                 const Measurement& measurement,
                                                 std::uint64_t budget, const std::string& path);

}  // namespace surefoot
