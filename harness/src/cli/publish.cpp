#include "cli/publish.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <ostream>

#include "core/os/os.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/error_list.hpp"
#include "harness/report/json.hpp"
#include "harness/report/markdown_report.hpp"
#include "harness/report/markup.hpp"
#include "harness/run/setup/recipes.hpp"
#include "harness/suite/test_setup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/ci_reports.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

constexpr std::array kReportOptions{"--junit", "--markdown", "--html"};

bool on_github_actions() { return os::variable("GITHUB_ACTIONS") == "true"; }

/// Whether `--markdown` names the summary of a GitHub Actions step, which all its commands share.
bool writes_step_summary(const Arguments& arguments) {
  const fs::path path = arguments.text("--markdown");
  std::error_code absent;
  return fs::is_regular_file(path, absent) &&
         fs::equivalent(path, os::variable("GITHUB_STEP_SUMMARY"), absent);
}

void add_to_step_summary(const fs::path& path, std::span<const TestResult> results,
                         const ReportOptions& options, Context& context) {
  // GitHub shows none of a summary that is longer.
  constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;
  const std::uintmax_t size = fs::file_size(path);
  // What is there may end inside a line, a table or a block of HTML.
  const std::string gap = size > 0 ? "\n\n" : "";
  const std::size_t room = kMaxBytes - std::min<std::uintmax_t>(size + gap.size(), kMaxBytes);
  const std::string text = markdown_within(std::min(room, kMaxMarkdownBytes), results, options);
  if (text.empty()) {
    print_warnings(context, {"the step's summary is at GitHub's limit of 1 MiB, so these results "
                             "are left out of it; run the tests in a step of their own"});
    return;
  }
  // In place and in one write, as other shards may be adding theirs.
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (!(file << gap + text << std::flush)) {
    throw Error(path, "can't be added to; check its permissions and the free space");
  }
}

/// A test that this run leaves out needs its files too, and `verify` reads no level.
void note_sources(const GameType& game, std::span<const TestCase> tests, const Recipe& overrides) {
  SetupLoader loader(game, overrides);
  for (const TestCase& test : tests) {
    try {
      const Recipe recipe = read_recipe(game.info, test);
      detail::note_read(level_file(recipe.level), "level");
      static_cast<void>(loader.load_tuning(recipe, test.file().parent_path()));
    } catch (const Error&) {
      continue;  // Running the test reports what is wrong with it.
    }
  }
}

void print_results(std::span<const TestResult> results, const Warnings& warnings,
                   const ReportOptions& options, bool as_json, Context& context) {
  const std::string text =
      as_json ? results_json(results, options.allow_drift) : format_results(results, options);
  print_inert(context, text, warnings, format_errors(results), as_json);
  if (!on_github_actions()) return;
  // The runner reads commands from both streams.
  (as_json ? context.err : context.out)
      << results_annotations(results, options, os::variable("GITHUB_WORKSPACE"));
}

}  // namespace

void print_inert(Context& context, const std::string& results, const Warnings& warnings,
                 const std::string& errors, bool as_json) {
  std::string problems;
  for (const std::string& warning : warnings) problems += "warning: " + warning + '\n';
  problems += errors;
  if (!on_github_actions()) {
    context.err << problems;
    context.out << results;
    return;
  }
  context.err << without_workflow_commands(problems);
  context.out << (as_json ? json_without_workflow_commands(results)
                          : without_workflow_commands(results));
}

std::vector<Option> with_reports(std::vector<Option> options) {
  options.insert(
      options.end(),
      {{"--junit", Arity::kOptional, "FILE", "Also write the results as JUnit XML"},
       {"--markdown", Arity::kOptional, "FILE", "Also write a summary for a pull request"},
       {"--html", Arity::kOptional, "FILE", "Also write a page with pictures of what changed"}});
  options.push_back(json_option());
  return options;
}

bool writes_reports(const Arguments& arguments) {
  return std::ranges::any_of(kReportOptions,
                             [&](const char* option) { return arguments.has(option); });
}

std::vector<ClaimedOutput> claim_reports(const Arguments& arguments, const GameType& game,
                                         std::span<const TestCase> tests, const Recipe& overrides) {
  std::vector<ClaimedOutput> claims;
  bool replaces = false;
  for (const char* option : kReportOptions) {
    const fs::path path = arguments.text(option);
    // What a step has written to its summary may look like a source, and isn't lost anyway.
    const bool adds = option == std::string_view("--markdown") && writes_step_summary(arguments);
    claims.push_back(adds ? std::make_unique<detail::OutputClaim>(path, option)
                          : claim_output(arguments, option, FileKind::kOther, game.info));
    const std::string extension = extension_of(path);
    if (extension == ".inputs" || extension == ".replay" || extension == ".toml") {
      throw Error(path, fmt::format("a {} file belongs to the tests, and can't be a report; give "
                                    "{} another name",
                                    extension, option));
    }
    std::error_code absent;
    replaces = replaces || fs::is_regular_file(path, absent);
  }
  if (replaces) note_sources(game, tests, overrides);
  for (const char* option : kReportOptions) detail::check_unread(arguments.text(option));
  return claims;
}

Exit publish(std::span<const TestResult> results, const Warnings& warnings, ReportOptions options,
             const Arguments& arguments, Context& context) {
  options.program = context.program;
  options.colour = context.colour;
  // First, so that a report that can't be written doesn't hide the results.
  print_results(results, warnings, options, arguments.has("--json"), context);
  context.out.flush();
  const auto write = [&](const char* option, auto format, const auto&... more) {
    if (arguments.has(option))
      write_file(arguments.text(option), format(results, options, more...));
  };
  write("--junit", results_junit);
  if (writes_step_summary(arguments)) {
    add_to_step_summary(arguments.text("--markdown"), results, options, context);
  } else {
    write("--markdown", results_markdown);
  }
  write("--html", results_html, context.game);
  return exit_for(results, options.allow_drift);
}

void report_written(const Arguments& arguments, Context& context, const char* verb,
                    std::uint64_t ticks, int tick_rate) {
  const std::string output = arguments.text("--output");
  // There, a word more would damage the replay.
  if (output == "/dev/stdout") return;
  if (arguments.has("--json")) {
    context.out << json_text({{"output", output}, {"ticks", ticks}, {"tick_rate", tick_rate}});
  } else {
    context.out << fmt::format("{} {} to {}\n", verb, describe_length(ticks, tick_rate), output);
  }
}

}  // namespace surefoot
