#pragma once

// A test held in memory, for the questions that play it many times.

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "surefoot/harness/repair.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

struct LoadedTest {
  std::vector<Input> inputs{};
  /// Stated, and inferred from the golden.
  std::vector<Expectation> intent{};
  /// The setup to compare today's with, and what `inputs` did on it.
  std::optional<Setup> before{};
  std::optional<Trace> recorded{};
  bool repairable = true;
  std::vector<std::uint64_t> checkpoints{};
  /// The rate that `inputs` were made for, or 0 if that isn't known.
  int tick_rate = 0;

  /// What it tells a repair. The result refers to this test.
  [[nodiscard]] RepairOptions repair_options() const {
    return {.recorded = recorded ? &*recorded : nullptr,
            .repairable = repairable,
            .checkpoints = checkpoints,
            .recorded_setup = before ? &*before : nullptr,
            .recorded_tick_rate = tick_rate};
  }
};

/// Only a repair needs `LoadedTest::recorded`, which takes 8 bytes a field on every tick.
enum class RecordedRun : std::uint8_t { kKeep, kSkip };

/// The inputs are the script's or, if that is null, the golden's. `before` is the golden's setup
/// or, if that path is empty, `otherwise`.
[[nodiscard]] LoadedTest load_test(const GameType& game, const Script* script,
                                   const std::filesystem::path& golden,
                                   std::optional<Setup> otherwise = {},
                                   RecordedRun recorded = RecordedRun::kKeep);

/// The setup that a script's own lines give, with no overrides. Absent if they alone give none.
[[nodiscard]] std::optional<Setup> setup_as_written(const GameType& game, const Script& script,
                                                    const std::filesystem::path& path,
                                                    std::shared_ptr<FileCache> files = {});

/// Plays the subject's inputs on a fresh game, in constant memory.
[[nodiscard]] bool keeps_intent(const GameType& game, const Setup& setup, const LoadedTest& loaded);

}  // namespace surefoot
