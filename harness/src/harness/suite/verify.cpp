#include "surefoot/harness/verify.hpp"

#include "harness/report/html/filming.hpp"
#include "harness/run/parallel.hpp"
#include "harness/suite/rewind.hpp"
#include "harness/suite/test_run.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

void look_for_hidden_state(TestResult& result, const TestRun& test_run) {
  // The plain run comes first, so that a clock or a global isn't blamed on the snapshots.
  result.nondeterminism = run_again(test_run, std::nullopt);
  if (!result.nondeterminism && test_run.game.snapshot_size > 0) {
    result.nondeterminism = check_rewinds(test_run.game, test_run.test.golden);
  }
  if (result.nondeterminism) {
    result.verdict = Verdict::kBroken;
    result.diff.divergence = result.nondeterminism->divergence;
  }
}

TestResult verify_replay(const GameType& game, const TestCase& test, const VerifyOptions& options,
                         html::LevelLibrary& levels) {
  ReplayReader replay(test.golden);
  check_replay_fits(game.info, replay.header(), test.golden);
  const ReplayHeader today = make_header(game.info, replay.header().setup);
  const TestRun test_run{game, test, today};
  TestResult result = judge(test_run, &replay).result;
  if (options.rewind && result.verdict == Verdict::kIdentical)
    look_for_hidden_state(result, test_run);
  if (options.film) result.footage = html::film(test_run, result, levels);
  return result;
}

}  // namespace

std::vector<TestResult> verify_replays(const GameType& game, std::span<const TestCase> replays,
                                       const VerifyOptions& options) {
  std::vector<TestResult> results(replays.size());
  html::LevelLibrary levels;
  for_each_index(game.info, options.jobs, replays.size(), [&](std::size_t index) {
    const TestCase& test = replays[index];
    results[index] =
        result_or_error(test, [&] { return verify_replay(game, test, options, levels); });
  });
  return results;
}

}  // namespace surefoot
