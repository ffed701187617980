#include "surefoot/harness/suite.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "harness/run/parallel.hpp"
#include "harness/run/playback.hpp"
#include "harness/run/role_columns.hpp"
#include "harness/run/setup/file_stamps.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/search/slack/presses.hpp"
#include "harness/suite/capture.hpp"
#include "harness/suite/searches.hpp"
#include "harness/suite/test_run.hpp"
#include "harness/suite/test_setup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

/// Writes today's run as the golden. With a repair, that is the repaired run, and the script too.
void write_test(const TestRun& test_run, const std::optional<Repair>& repair,
                const FileStamps& as_read) {
  const std::filesystem::path& path = test_run.test.golden;
  Script repaired;
  if (repair) append_holds(repaired.holds, repair->inputs);
  const Script* inputs = repair ? &repaired : test_run.script;
  std::optional<ReplayReader> old;
  if (inputs == nullptr) old.emplace(path);
  Playback playback(test_run.game, test_run.today, inputs, old ? &*old : nullptr, path.string());
  ReplayWriter writer(path, test_run.today, playback.fields(), playback.played().rows);
  while (playback.advance()) writer.append(playback.played().inputs, playback.played().rows);
  AtomicFile& golden = writer.finish_uncommitted();
  std::optional<AtomicFile> script;
  if (repair && test_run.script != nullptr) {
    const std::string text = repaired_script(*test_run.script, *repair, test_run.today.controls);
    script.emplace(test_run.test.script).write(encode_like(read_file(test_run.test.script), text));
    script->sync();
  }
  as_read.check_unchanged();
  if (script) {
    script->commit_with(golden);
  } else {
    golden.commit();
  }
}

void update(TestResult& result, const TestRun& test_run, const FileStamps& as_read) {
  write_test(test_run, result.repair, as_read);
  // A first golden had nothing to differ from, so nothing has yet shown that it can be repeated.
  if (result.verdict == Verdict::kNew) result.nondeterminism = run_again(test_run, std::nullopt);
  result.updated = !result.nondeterminism;
  if (result.updated) return;
  std::filesystem::remove(test_run.test.golden);
  result.verdict = Verdict::kBroken;
}

bool needs_update(const Judgement& judgement, const TestRun& test_run, const ReplayReader* golden) {
  const TestResult& result = judgement.result;
  if (result.verdict == Verdict::kBroken) return false;
  return golden == nullptr || result.verdict != Verdict::kIdentical || judgement.fields_changed ||
         result.diff.inputs_differ_at || golden->header().setup != test_run.today.setup;
}

/// Decides the `expect` lines that search, in the repaired run if there is one.
void add_searches(TestResult& result, const TestRun& test_run, const ReplayReader* golden,
                  const SuiteOptions& options) {
  if (test_run.script == nullptr || result.nondeterminism) return;
  result.searches = run_searches(test_run.game, test_run.today.setup, *test_run.script,
                                 result.repair ? &*result.repair : nullptr,
                                 golden != nullptr ? &golden->header().setup : nullptr, options);
  if (first_failure(result.searches) != nullptr) result.verdict = Verdict::kBroken;
}

TestResult run_test(const GameType& game, TestCase test, const SuiteOptions& options,
                    const FileStamps& as_read, capture::LevelCache& levels, Warnings& warnings) {
  // Another run may have written it since the test was found.
  if (std::error_code absent; std::filesystem::exists(test.golden, absent)) test.has_golden = true;
  std::optional<Script> script;
  if (!test.script.empty()) script = read_script(test.script, game.info);
  std::unique_ptr<ReplayReader> golden;
  if (test.has_golden) {
    golden = std::make_unique<ReplayReader>(test.golden);
    check_replay_fits(game.info, golden->header(), test.golden.string());
  }
  const Recipe recipe =
      recipe_of_test(test, script ? &*script : nullptr, golden ? &golden->header() : nullptr);
  const TodaysHeader header(game, recipe, test.file().parent_path(), options, warnings);
  const ReplayHeader& today = header.get();
  if (script) check_script_length(*script, test.script, today.tick_rate);

  const TestRun test_run{game, test, today, script ? &*script : nullptr};
  Judgement judgement = judge(test_run, golden.get());
  TestResult& result = judgement.result;
  // No repair is worth its time if it can't be kept.
  if (options.update && result.verdict != Verdict::kIdentical) as_read.check_unchanged();
  add_searches(result, test_run, golden.get(), options);
  if (forbids_repair(result.searches)) result.repairable = false;
  diagnose(result, test_run, options);
  if (result.verdict == Verdict::kRepaired) add_searches(result, test_run, golden.get(), options);
  if (const SearchReport* partial = first_cut_short(result.searches)) {
    warnings.push_back(partial->expectation.line.place +
                       ": the search was cut short, so it may pass only for that; raise " +
                       (partial->exploration.coverage.limit == mapping::Limit::kMemory
                            ? "--max-memory"
                            : "--budget"));
  }
  if (options.film) result.footage = capture::of_test(test_run, result, levels);
  if (options.update && needs_update(judgement, test_run, golden.get()))
    update(result, test_run, as_read);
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
  if (options.repair) require_roles(game.info, "--repair", {GameRole::kPosition});
  if (!options.button.empty()) {
    static_cast<void>(button_to_measure(game.info, options.button));
  } else if (options.min_slack > 0 || options.max_tightening) {
    require_roles(game.info, options.min_slack > 0 ? "--min-slack" : "--max-tightening",
                  {GameRole::kPosition, GameRole::kOnFloor, GameRole::kJump});
  }
  SuiteOptions shared = options;
  if (!shared.files) shared.files = make_file_cache();
  capture::LevelCache levels;
  std::atomic<std::size_t> done = 0;
  std::vector<TestResult> results(tests.size());
  std::vector<Warnings> of_tests(tests.size());
  for_each_index(game.info, options.jobs, tests.size(), [&](std::size_t index) {
    const TestCase& test = tests[index];
    const FileStamps as_read({test.script, test.golden});
    results[index] = result_or_error(
        test, [&] { return run_test(game, test, shared, as_read, levels, of_tests[index]); });
    if (options.progress) {
      options.progress(static_cast<double>(++done) / static_cast<double>(tests.size()));
    }
  });
  of_tests.push_back(SetupLoader(game, {}, shared.files).take_warnings());
  std::set<std::string> distinct;
  for (const Warnings& some : of_tests) distinct.insert(some.begin(), some.end());
  warnings.insert(warnings.end(), distinct.begin(), distinct.end());
  return results;
}

}  // namespace surefoot
