// The commands that judge runs: verify, diff and test.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <ostream>
#include <vector>

#include "cli/commands.hpp"
#include "cli/games.hpp"
#include "cli/publish.hpp"
#include "harness/commands/options.hpp"
#include "harness/commands/progress_bar.hpp"
#include "harness/report/json.hpp"
#include "harness/report/markup.hpp"
#include "harness/suite/test_setup.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/shard.hpp"
#include "surefoot/harness/suite.hpp"
#include "surefoot/harness/verify.hpp"

namespace surefoot {
namespace {

std::vector<std::filesystem::path> read_paths(const Arguments& arguments) {
  const std::vector<std::string> words = arguments.list("PATH");
  if (words.empty()) return {"."};
  return {words.begin(), words.end()};
}

/// A replay can't hold the game's files or its engine, so `verify` plays today's.
void warn_of_changed_game(const GameType& game, const TestResult& result, Warnings& warnings) {
  const std::string file = result.test.golden.string();
  const std::string& build = result.diff.expected.build;
  if (result.diff.changes.level) {
    warnings.push_back(file + ": its scene has changed since it was recorded; today's was played");
  }
  if (!build.empty() && !build.ends_with(game.info.engine_version)) {
    warnings.push_back(fmt::format("{}: the engine's version has changed, from {} to {}", file,
                                   build.substr(build.rfind(", ") + 2), game.info.engine_version));
  }
}

Exit run_verify(const Arguments& arguments, Context& context) {
  const VerifyOptions options{.rewind = arguments.has("--rewind"),
                              .jobs = read_jobs(arguments),
                              .film = arguments.has("--html")};
  const Shard shard = read_shard(arguments);
  Warnings warnings;
  const auto replays = find_replays(read_paths(arguments), warnings);
  const auto claims = claim_reports(arguments, context.game, replays, {});
  const std::vector<TestGroup> groups = group_by_game(take_shard(replays, shard), context);
  std::vector<TestResult> results;
  for (const auto& [game, tests] : groups) {
    for (TestResult& result : verify_replays(*game, tests, options)) {
      warn_of_changed_game(*game, results.emplace_back(std::move(result)), warnings);
    }
  }
  Context first = with_game(context, *groups.front().game);
  return publish(results, warnings, {.question = Question::kVerify}, arguments, first);
}

Exit run_diff(const Arguments& arguments, Context& context) {
  const std::string a = arguments.text("A");
  const std::string b = arguments.text("B");
  const RunDiff diff = diff_replays(context.game.info, a, b);
  context.out << (arguments.has("--json") ? diff_json(diff) : format_diff(diff, a, b));
  return same_trajectory(diff) ? Exit::kOk : Exit::kNo;
}

void list_tests(std::span<const TestCase> tests, bool as_json, Context& context) {
  Json rows = Json::array();
  for (const TestCase& test : tests) {
    rows.push_back({{"name", test.name}, {"file", test.file().string()}});
    if (!as_json) context.out << test.file().string() << '\n';
  }
  if (as_json) context.out << json_text({{"tests", rows}});
}

std::string more_flags(const Arguments& arguments) {
  std::string flags;
  for (const char* option : {"--button", "--max-tightening", "--budget", "--max-memory"}) {
    if (arguments.has(option))
      flags += fmt::format(" {} {}", option, shell_word(arguments.text(option)));
  }
  return flags;
}

Exit run_test(const Arguments& arguments, Context& context) {
  SuiteOptions options{.overrides = read_overrides(arguments),
                       .update = arguments.has("--update"),
                       .jobs = read_jobs(arguments),
                       .repair = arguments.has("--repair"),
                       .budget = read_budget(arguments, context.game),
                       .slack = arguments.has("--slack") || writes_reports(arguments),
                       .min_slack = read_min_slack(arguments),
                       .film = arguments.has("--html"),
                       .max_bytes = read_max_memory(arguments),
                       .button = arguments.text("--button"),
                       .max_tightening = read_max_tightening(arguments)};
  const Shard shard = read_shard(arguments);
  Warnings warnings;
  const auto found = find_tests(read_paths(arguments), warnings);
  const auto claims = claim_reports(arguments, context.game, found, options.overrides);
  const auto selected = filter_tests(found, arguments.list("--filter"));
  // CTest runs a suite one file at a time, each with the arguments of the whole suite.
  const std::vector<std::filesystem::path> paths = read_paths(arguments);
  if (paths.size() > 1 || std::filesystem::is_directory(paths.front())) {
    for (const TestGroup& group : group_by_game(selected, context)) {
      check_overrides_apply(*group.game, group.tests, options.overrides);
    }
  }
  const auto tests = take_shard(selected, shard);
  if (arguments.has("--list")) {
    print_warnings(context, warnings);
    list_tests(tests, arguments.has("--json"), context);
    return Exit::kOk;
  }
  options.progress = progress_bar(context, "Testing");
  const std::vector<TestGroup> groups = group_by_game(tests, context);
  std::vector<TestResult> results;
  for (const TestGroup& group : groups) {
    options.budget = read_budget(arguments, *group.game);
    std::ranges::move(run_tests(*group.game, group.tests, options, warnings),
                      std::back_inserter(results));
  }
  options.progress = {};
  Context first = with_game(context, *groups.front().game);
  return publish(results, warnings,
                 {.overrides = options.overrides,
                  .min_slack = options.min_slack,
                  .allow_drift = arguments.has("--allow-drift"),
                  .more_flags = more_flags(arguments)},
                 arguments, first);
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Run replays again on the setup stored in them, and compare every bit",
          .example = "verify run.replay --rewind",
          .options = with_reports(
              {{"PATH", Arity::kOneOrMore, "", "Replays, or folders to search for them"},
               {"--rewind", Arity::kFlag, "", "Also rewind and rerun, to find hidden state"},
               jobs_option(),
               shard_option()}),
          .run = run_verify};
}

Command diff_command() {
  return {.name = "diff",
          .summary = "Show where two replays first differ, and what differs in their setups",
          .example = "diff before.replay after.replay",
          .options = {{"A", Arity::kRequired, "", "The replay to compare with"},
                      {"B", Arity::kRequired, "", "The other replay"},
                      json_option()},
          .run = run_diff};
}

Command test_command() {
  return {
      .name = "test",
      .summary = "Run scripts and replays on today's level and tuning files",
      .example = "test tests --filter 'jumps/*' --allow-drift",
      .options = with_overrides(with_reports(
          {{"PATH", Arity::kAny, "", "Tests, or folders to search; by default the working folder"},
           {"--update", Arity::kFlag, "", "Write the goldens of drifted, repaired and new tests"},
           {"--repair", Arity::kFlag, "", "Edit the timing of tests whose intent fails"},
           budget_option(),
           max_memory_option(),
           {"--slack", Arity::kFlag, "", "Report the timing windows that shrank"},
           min_slack_option(),
           max_tightening_option(),
           button_option(),
           {"--allow-drift", Arity::kFlag, "",
            "Pass tests whose bits differ if their intent holds"},
           {"--filter", Arity::kAny, "GLOB", "Run only the tests whose names match"},
           {"--list", Arity::kFlag, "", "Print each test's file, one to a line, and run nothing"},
           jobs_option(),
           shard_option()})),
      .run = run_test};
}

}  // namespace surefoot
