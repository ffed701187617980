#include "surefoot/harness/suite.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "harness/parallel.hpp"
#include "harness/playback.hpp"
#include "harness/trial.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

void write_golden(const Trial& trial) {
  const std::filesystem::path& path = trial.test.golden;
  std::optional<ReplayReader> old;
  if (trial.script == nullptr) old.emplace(path);
  Playback playback(trial.game, trial.today, trial.script, old ? &*old : nullptr, path);
  ReplayWriter writer(path, trial.today, playback.fields(), playback.played().rows);
  while (playback.advance()) writer.append(playback.played().inputs, playback.played().rows);
  writer.finish();
}

bool needs_update(const Judgement& judgement, const Trial& trial, const ReplayReader* golden) {
  const TestResult& result = judgement.result;
  if (result.verdict == Verdict::kBroken) return false;
  return golden == nullptr || result.verdict != Verdict::kIdentical || judgement.fields_changed ||
         result.diff.inputs_differ_at || golden->header().setup != trial.today.setup;
}

TestResult run_test(const GameType& game, SetupLoader& loader, const TestCase& test, bool update) {
  std::optional<Script> script;
  if (!test.script.empty()) script = read_script(test.script, game.info);
  std::unique_ptr<ReplayReader> golden;
  Recipe recipe;
  if (test.has_golden) {
    golden = std::make_unique<ReplayReader>(test.golden);
    check_replay_fits(game.info, golden->header(), test.golden);
    recipe = recipe_of(golden->header());
  }
  Prepared prepared = loader.load(script ? script->recipe : recipe, test.file().parent_path());
  const ReplayHeader today =
      make_header(game.info, std::move(prepared.setup), std::move(prepared.recipe));
  if (script) check_script_length(*script, test.script, today.tick_rate);

  const Trial trial{game, test, today, script ? &*script : nullptr};
  Judgement judgement = judge(trial, golden.get());
  if (update && needs_update(judgement, trial, golden.get())) {
    write_golden(trial);
    judgement.result.updated = true;
  }
  return std::move(judgement.result);
}

}  // namespace

std::vector<TestResult> run_tests(const GameType& game, std::span<const TestCase> tests,
                                  const SuiteOptions& options, Warnings& warnings) {
  if (options.update && overrides_anything(options.overrides)) {
    throw Error("--update",
                "can't be used with --tuning, --set, --spawn, --goal or --seed, as the goldens "
                "would no longer match their files; make the change in the files, then update");
  }
  SetupLoader loader(game, options.overrides, options.files);
  std::vector<TestResult> results(tests.size());
  for_each_index(game.info, options.jobs, tests.size(), [&](std::size_t index) {
    const TestCase& test = tests[index];
    results[index] =
        result_or_error(test, [&] { return run_test(game, loader, test, options.update); });
  });
  const Warnings from_files = loader.take_warnings();
  warnings.insert(warnings.end(), from_files.begin(), from_files.end());
  return results;
}

}  // namespace surefoot
