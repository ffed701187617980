#include "surefoot/harness/verify.hpp"

#include <algorithm>

#include "core/frozen_bytes.hpp"
#include "harness/engines/engine.hpp"
#include "harness/run/compare/row_matcher.hpp"
#include "harness/run/parallel.hpp"
#include "harness/run/playback.hpp"
#include "harness/suite/capture.hpp"
#include "harness/suite/test_run.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

/// About as far as a rollback in a network game goes.
constexpr std::size_t kNearTicks = 8;

constexpr std::size_t kStartSlot = 0;
constexpr std::size_t kBatchSlot = 1;
constexpr std::size_t kTickSlot = 2;

/// State that a snapshot misses keeps its value from the future when the snapshot is restored. That
/// shows only if the value changed in between, so the game is rewound over several distances: one
/// tick and a few from every tick, each batch, and the whole run. It uses snapshots directly, as
/// a `Cursor` keeps every input, and skips a restore that it thinks changes nothing.
class Rewinder {
 public:
  Rewinder(const GameType& game, const std::filesystem::path& path, const ReplayReader& replay)
      : path_(path),
        controls_(controls_of(game.info)),
        instance_(game.start(replay.header().setup)),
        matcher_(replay.fields(), instance_->fields(), path.string()),
        width_(replay.fields().size()) {}

  std::optional<Nondeterminism> check(ReplayReader& replay) {
    instance_->save(kStartSlot);
    while (load_batch(replay)) {
      instance_->save(kBatchSlot);
      for (std::size_t index = 0; index < inputs_.size(); ++index) rewind_near(index);
      rewind(kBatchSlot, batch_.first_tick - 1);
      play(0, inputs_.size());
    }
    ReplayReader again(path_);
    rewind(kStartSlot, 0);
    while (load_batch(again)) play(0, inputs_.size());
    return found_;
  }

 private:
  /// False at the end, or once there is nothing more to prove.
  bool load_batch(ReplayReader& replay) {
    batch_ = replay.next().value_or(Batch{});
    copy_inputs(inputs_, batch_, replay, controls_, path_.string());
    return !found_ && !inputs_.empty();
  }

  /// Ends one tick further on.
  void rewind_near(std::size_t index) {
    const std::uint64_t tick = batch_.first_tick + index - 1;
    instance_->save(kTickSlot);
    play(index, 1);
    rewind(kTickSlot, tick);
    play(index, std::min(kNearTicks, inputs_.size() - index));
    rewind(kTickSlot, tick);
    play(index, 1);
  }

  void rewind(std::size_t slot, std::uint64_t tick) {
    instance_->restore(slot);
    rewound_to_ = tick;
  }

  void play(std::size_t index, std::size_t ticks) {
    if (found_) return;
    rows_.resize(ticks * instance_->fields().size());
    instance_->run(std::span(inputs_).subspan(index, ticks), rows_);
    auto divergence =
        matcher_.compare(batch_.first_tick + index, batch_.rows.subspan(index * width_), rows_);
    if (!divergence) return;
    divergence->held = format_input(inputs_[divergence->tick - batch_.first_tick], controls_);
    found_ = {std::move(*divergence), rewound_to_};
  }

  std::filesystem::path path_;
  Controls controls_;
  std::unique_ptr<Instance> instance_;
  RowMatcher matcher_;
  std::size_t width_;
  Batch batch_;
  std::vector<Input> inputs_;
  std::vector<double> rows_;
  std::optional<std::uint64_t> rewound_to_;
  std::optional<Nondeterminism> found_;
};

void look_for_hidden_state(TestResult& result, const TestRun& test_run) {
  // The plain run comes first, so that a clock or a global isn't blamed on the snapshots.
  result.nondeterminism = run_again(test_run, std::nullopt);
  if (!result.nondeterminism && test_run.game.snapshot_size > 0) {
    ReplayReader replay(test_run.test.golden);
    result.nondeterminism = Rewinder(test_run.game, test_run.test.golden, replay).check(replay);
  }
  if (result.nondeterminism) {
    result.verdict = Verdict::kBroken;
    result.diff.divergence = result.nondeterminism->divergence;
  }
}

TestResult verify_replay(const GameType& game, const TestCase& test, const VerifyOptions& options,
                         capture::LevelCache& levels) {
  ReplayReader replay(test.golden);
  check_replay_fits(game.info, replay.header(), test.golden.string());
  const auto& [stored_level, params, seed, revision] = replay.header().setup;
  ReplayHeader today = make_header(game.info, {{}, params, seed, revision});
  const LentCopy level(today.setup.level, stored_level);
  const TestRun test_run{game, test, today};
  TestResult result = judge(test_run, &replay).result;
  if (game.engine) result.diff.changes.level = game.engine->level_has_changed(today.setup.level);
  if (options.rewind && result.verdict == Verdict::kIdentical)
    look_for_hidden_state(result, test_run);
  if (options.film) result.footage = capture::of_test(test_run, result, levels);
  return result;
}

}  // namespace

std::vector<TestResult> verify_replays(const GameType& game, std::span<const TestCase> replays,
                                       const VerifyOptions& options) {
  std::vector<TestResult> results(replays.size());
  capture::LevelCache levels;
  for_each_index(game.info, options.jobs, replays.size(), [&](std::size_t index) {
    const TestCase& test = replays[index];
    results[index] =
        result_or_error(test, [&] { return verify_replay(game, test, options, levels); });
  });
  return results;
}

}  // namespace surefoot
