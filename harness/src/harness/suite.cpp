#include "surefoot/harness/suite.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include "harness/diagnosis.hpp"
#include "harness/html/filming.hpp"
#include "harness/parallel.hpp"
#include "harness/playback.hpp"
#include "harness/role_columns.hpp"
#include "harness/trial.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/rewrite.hpp"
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

/// A repaired script is put in place only once its golden is.
void write_repair(const Trial& trial, const Repair& repair) {
  std::optional<AtomicFile> script;
  if (trial.script != nullptr) {
    const std::string text = repaired_script(*trial.script, repair, trial.today.controls);
    script.emplace(trial.test.script).write(encode_like(read_file(trial.test.script), text));
  }
  write_replay(trial.test.golden, {trial.today, repair.inputs,
                                   run_inputs(trial.game, trial.today.setup, repair.inputs)});
  if (script) script->commit();
}

void update(TestResult& result, const Trial& trial) {
  if (result.repair) {
    write_repair(trial, *result.repair);
  } else {
    write_golden(trial);
  }
  // A first golden had nothing to differ from, so nothing has yet shown that it can be repeated.
  if (result.verdict == Verdict::kNew) result.nondeterminism = run_again(trial, std::nullopt);
  result.updated = !result.nondeterminism;
  if (result.updated) return;
  std::filesystem::remove(trial.test.golden);
  result.verdict = Verdict::kBroken;
}

Subject subject_of(const Trial& trial, const SuiteOptions& options) {
  if (trial.test.has_golden) return load_subject(trial.game, trial.script, trial.test.golden);
  std::optional<Setup> as_written;
  if (overrides_anything(options.overrides)) {
    as_written = setup_as_written(trial.game, *trial.script, trial.test.script, options.files);
  }
  return load_subject(trial.game, trial.script, {}, std::move(as_written));
}

bool needs_update(const Judgement& judgement, const Trial& trial, const ReplayReader* golden) {
  const TestResult& result = judgement.result;
  if (result.verdict == Verdict::kBroken) return false;
  return golden == nullptr || result.verdict != Verdict::kIdentical || judgement.fields_changed ||
         result.diff.inputs_differ_at || golden->header().setup != trial.today.setup;
}

TestResult run_test(const GameType& game, SetupLoader& loader, const TestCase& test,
                    const SuiteOptions& options, html::LevelLibrary& levels) {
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
  TestResult& result = judgement.result;
  if (needs_diagnosis(game.info, result, options)) {
    diagnose(result, game, today.setup, subject_of(trial, options), options);
  }
  if (options.film) result.footage = html::film(trial, result, levels);
  if (options.update && needs_update(judgement, trial, golden.get())) update(result, trial);
  return std::move(result);
}

}  // namespace

std::vector<TestResult> run_tests(const GameType& game, std::span<const TestCase> tests,
                                  const SuiteOptions& options, Warnings& warnings) {
  if (options.update && overrides_anything(options.overrides)) {
    throw Error("--update",
                "can't be used with --tuning, --set, --spawn, --goal or --seed, as the goldens "
                "would no longer match their files; make the change in the files, then update");
  }
  if (options.repair) require_roles(game.info, "--repair", {Role::kPosition});
  if (options.min_slack > 0) {
    require_roles(game.info, "--min-slack", {Role::kPosition, Role::kOnFloor, Role::kJump});
  }
  SuiteOptions shared = options;
  if (!shared.files) shared.files = make_file_cache();
  SetupLoader loader(game, options.overrides, shared.files);
  html::LevelLibrary levels;
  std::atomic<std::size_t> done = 0;
  std::vector<TestResult> results(tests.size());
  for_each_index(game.info, options.jobs, tests.size(), [&](std::size_t index) {
    const TestCase& test = tests[index];
    results[index] =
        result_or_error(test, [&] { return run_test(game, loader, test, shared, levels); });
    if (options.progress) {
      options.progress(static_cast<double>(++done) / static_cast<double>(tests.size()));
    }
  });
  const Warnings from_files = loader.take_warnings();
  warnings.insert(warnings.end(), from_files.begin(), from_files.end());
  return results;
}

}  // namespace surefoot
