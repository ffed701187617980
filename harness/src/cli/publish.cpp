#include "cli/publish.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>

#include "harness/reports/annotations.hpp"
#include "harness/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/ci_reports.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

struct ReportFile {
  const char* option;
  const char* help;
  std::string (*format)(std::span<const TestResult>, const ReportOptions&, const GameType&);
};

template <auto kFormat>
std::string without_game(std::span<const TestResult> results, const ReportOptions& options,
                         const GameType& /*game*/) {
  return kFormat(results, options);
}

constexpr std::array kReportFiles{
    ReportFile{"--junit", "Also write the results as JUnit XML", without_game<results_junit>},
    ReportFile{"--markdown", "Also write a summary for a pull request",
               without_game<results_markdown>},
    ReportFile{"--html", "Also write a page with pictures of what changed", results_html},
};

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool on_github_actions() { return environment("GITHUB_ACTIONS") == "true"; }

/// Neither needs to exist yet.
bool same_file(const fs::path& a, const fs::path& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code ignored;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a), ignored);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b), ignored);
}

std::vector<fs::path> files_of(const TestCase& test, const GameInfo& game, SetupLoader& loader) {
  std::vector<fs::path> files{test.script, test.golden};
  try {
    const Recipe recipe = test.script.empty() ? recipe_of(ReplayReader(test.golden).header())
                                              : read_script(test.script, game).recipe;
    files.push_back(level_file(recipe.level));
    const std::string tuning = loader.load_tuning(recipe, test.file().parent_path()).tuning_name;
    if (names_tuning_file(tuning)) files.emplace_back(tuning);
  } catch (const Error&) {
    return files;  // Running the test reports what is wrong with it.
  }
  return files;
}

void check_spares_tests(const char* option, const fs::path& report, const GameType& game,
                        std::span<const TestCase> tests, const Recipe& overrides) {
  const std::string extension = extension_of(report);
  if (extension == ".inputs" || extension == ".replay" || extension == ".toml") {
    throw Error(report, fmt::format("a {} file belongs to the tests, and can't be a report; give "
                                    "{} another name",
                                    extension, option));
  }
  std::error_code ignored;
  if (fs::is_directory(report, ignored)) {
    throw Error(report, fmt::format("is a folder; give {} a file's name", option));
  }
  if (!fs::is_regular_file(report, ignored)) return;
  SetupLoader loader(game, overrides);
  for (const TestCase& test : tests) {
    for (const fs::path& file : files_of(test, game.info, loader)) {
      if (!fs::equivalent(report, file, ignored)) continue;
      throw Error(report, fmt::format("is read by the test '{}', and would be lost; give {} "
                                      "another name",
                                      test.name, option));
    }
  }
}

void print_results(std::span<const TestResult> results, const Warnings& warnings,
                   const ReportOptions& options, bool as_json, Context& context) {
  std::string problems;
  for (const std::string& warning : warnings) problems += "warning: " + warning + '\n';
  for (const TestResult& result : results) {
    if (result.verdict == Verdict::kError) problems += "error: " + result.error + '\n';
  }
  const std::string text =
      as_json ? results_json(results, options.allow_drift) : format_results(results, options);
  print_inert(context, text, problems, as_json);
  if (!on_github_actions()) return;
  // The runner reads commands from both streams.
  (as_json ? context.err : context.out)
      << results_annotations(results, options, environment("GITHUB_WORKSPACE"));
}

}  // namespace

void print_inert(Context& context, const std::string& results, const std::string& problems,
                 bool as_json) {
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
  for (const ReportFile& report : kReportFiles) {
    options.push_back({report.option, Arity::kOptional, "FILE", report.help});
  }
  options.push_back(json_option());
  return options;
}

bool writes_reports(const Arguments& arguments) {
  return std::ranges::any_of(
      kReportFiles, [&](const ReportFile& report) { return arguments.has(report.option); });
}

void check_report_files(const Arguments& arguments, const GameType& game,
                        std::span<const TestCase> tests, const Recipe& overrides) {
  for (const ReportFile& report : kReportFiles) {
    if (!arguments.has(report.option)) continue;
    const fs::path path = arguments.text(report.option);
    check_spares_tests(report.option, path, game, tests, overrides);
    std::error_code ignored;
    if (fs::is_other(path, ignored)) continue;  // A device or a pipe can take several.
    for (const ReportFile& other : kReportFiles) {
      if (&other == &report || !same_file(path, arguments.text(other.option))) continue;
      throw Error(path, fmt::format("is named by both {} and {}; give each its own file",
                                    report.option, other.option));
    }
  }
}

Exit publish(std::span<const TestResult> results, const Warnings& warnings, ReportOptions options,
             const Arguments& arguments, Context& context) {
  options.program = context.program;
  options.colour = context.colour;
  // First, so that a report that can't be written doesn't hide the results.
  print_results(results, warnings, options, arguments.has("--json"), context);
  context.out.flush();
  for (const ReportFile& report : kReportFiles) {
    if (!arguments.has(report.option)) continue;
    write_file(arguments.text(report.option), report.format(results, options, context.game));
  }
  return exit_for(results, options.allow_drift);
}

}  // namespace surefoot
