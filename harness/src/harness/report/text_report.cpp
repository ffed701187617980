// Results as the command line prints them.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <vector>

#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "harness/report/search_report.hpp"
#include "harness/report/text_table.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot {
namespace {

/// A change of preset moves dozens of keys. The JSON report has them all.
constexpr std::size_t kMaxChangesShown = 12;

/// What a report calls the two runs.
struct Sides {
  std::string_view expected;
  std::string_view actual;
};

constexpr Sides kGoldenAndToday{"recorded", "now"};

/// `0.30000000000000004` and `0.3` are easier to tell apart with the step between them.
std::string step_between(const FieldDifference& field) {
  if (!field.expected.number || !field.actual.number) return "";
  const double step = *field.actual.number - *field.expected.number;
  if (!std::isfinite(step) || step == std::trunc(step)) return "";
  return fmt::format("  ({:+.3g})", step);
}

std::string describe_divergence(const Divergence& divergence, Sides sides) {
  std::string text = fmt::format("  first difference at tick {}", divergence.tick);
  if (divergence.only_length) text += ", where only one run goes on";
  if (divergence.held) {
    text += ", holding " + (divergence.held->empty() ? "nothing" : *divergence.held);
  }
  const auto cell = [](std::string_view side, const Reading& value) {
    return fmt::format("{} {}", side, value.text.empty() ? "(none)" : value.text);
  };
  std::vector<TableRow> rows;
  for (const FieldDifference& field : divergence.fields) {
    rows.push_back({"    " + field.field, cell(sides.expected, field.expected),
                    cell(sides.actual, field.actual) + step_between(field)});
  }
  return text + ":\n" + text_table(rows, "<<<");
}

std::string describe_nan(const RunSummary& run) {
  if (!run.nan) return "";
  return fmt::format("  {} is NaN (not a number) at tick {}; a run with NaN never passes\n",
                     run.nan->field, run.nan->tick);
}

std::string describe_changes(const RunDiff& diff) {
  std::string text;
  const std::vector<ValueChange>& tuning = diff.changes.tuning;
  for (std::size_t i = 0; i < std::min(tuning.size(), kMaxChangesShown); ++i) {
    text += fmt::format("  changed: {}\n", format_change(tuning[i]));
  }
  if (tuning.size() > kMaxChangesShown) {
    text += fmt::format("  changed: {} more (--json lists them all)\n",
                        tuning.size() - kMaxChangesShown);
  }
  if (diff.changes.level) text += "  changed: the level\n";
  if (diff.inputs_differ_at) {
    text += fmt::format("  changed: the inputs, from tick {}\n", *diff.inputs_differ_at);
  }
  if (diff.changes.revision) {
    text += fmt::format("  changed: {}\n", format_change(*diff.changes.revision));
  }
  return text;
}

bool only_code_changed(const RunDiff& diff) {
  return what_changed(diff) == std::vector<std::string>{"code"};
}

std::string describe_builds(const RunDiff& diff, Sides sides) {
  if (!diff.divergence || diff.expected.build == diff.actual.build) return "";
  return fmt::format("  builds: {} {}; {} {}\n", sides.expected, diff.expected.build, sides.actual,
                     diff.actual.build);
}

std::string describe_end(const RunSummary& run) {
  std::string text = counted(run.ticks, "tick");
  if (run.fate.finished) text += fmt::format(", finished at tick {}", *run.fate.finished);
  if (run.fate.died) text += fmt::format(", died at tick {}", *run.fate.died);
  return text;
}

std::string describe_ends(const RunDiff& diff, Sides sides) {
  if (!diff.divergence) return "";
  std::string text;
  if (const auto distance = end_distance(diff)) {
    text = *distance == 0 ? "  the paths end at the same point\n"
                          : fmt::format("  the paths end {:.7g} px apart\n", *distance);
  }
  const std::string before = describe_end(diff.expected);
  const std::string after = describe_end(diff.actual);
  if (before != after) {
    text += fmt::format("  {}: {}; {}: {}\n", sides.expected, before, sides.actual, after);
  }
  return text;
}

std::string describe_hints(std::span<const std::string> hints) {
  std::string text;
  for (const std::string& hint : hints) text += "  " + hint + '\n';
  return hints.empty()
             ? "  look for a global or static variable, a clock, or memory that is never set\n"
             : text;
}

std::string describe_nondeterminism(const Nondeterminism& proof) {
  if (!proof.rewound_to) {
    return "  the game isn't deterministic: two runs of one setup and the same inputs differ\n" +
           describe_divergence(proof.divergence, {"first run", "second run"}) +
           describe_hints(proof.hints);
  }
  return fmt::format("  the game isn't deterministic when rewound: it was restored to tick {}\n",
                     *proof.rewound_to) +
         describe_divergence(proof.divergence, {"first run", "rerun"}) +
         "  look for state that save() and restore() leave out of the snapshot\n";
}

std::string describe_difference(const TestResult& result) {
  const RunDiff& diff = result.diff;
  if (result.nondeterminism) {
    return describe_nondeterminism(*result.nondeterminism) + describe_changes(diff);
  }
  std::string text = diff.divergence ? describe_divergence(*diff.divergence, kGoldenAndToday) : "";
  text += describe_changes(diff);
  if (only_code_changed(diff)) {
    text +=
        "  changed: the game's code (the setup and inputs are the same, and a second run agrees)\n";
  }
  return text + describe_builds(diff, kGoldenAndToday) + describe_ends(diff, kGoldenAndToday);
}

std::string describe_failures(const TestResult& result) {
  std::string text;
  // Where there is a divergence, the lines about it say how the run ended.
  if (const auto death = death_before_failure(result); death && !result.diff.divergence) {
    text = fmt::format("  the run dies at tick {}\n", *death);
  }
  for (const IntentFailure& failure : result.failures) text += describe_failure(failure);
  return text;
}

std::string path_word(const std::filesystem::path& path) {
  // A name that starts with a dash would be read as an option.
  return shell_word(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

std::string headline(const TestResult& result, const ReportOptions& options) {
  std::string verdict(verdict_name(result.verdict));
  if (options.colour) {
    constexpr int kRed = 31;
    constexpr int kGreen = 32;
    constexpr int kYellow = 33;
    int colour = result.verdict >= Verdict::kBroken ? kRed : kYellow;
    if (passed(result, options.allow_drift)) colour = kGreen;
    verdict = fmt::format("\x1b[1;{}m{}\x1b[0m", colour, verdict);
  }
  return fmt::format("{}: {} ({})\n", verdict, result.test.name, result.test.file().string());
}

}  // namespace

std::string unrepeatable_play_text(const Divergence& divergence,
                                   std::span<const std::string> hints) {
  return "But it doesn't replay without the window, so it would fail as a test:\n" +
         describe_divergence(divergence, {"played", "replayed"}) + describe_hints(hints);
}

std::string format_change(const ValueChange& change) {
  return fmt::format("{} {} -> {}", change.key, change.before, change.after);
}

std::string describe_failure(const IntentFailure& failure) {
  const Expectation& expectation = failure.expectation;
  // A program may make a failure of its own.
  const std::string values = failure.seen.empty()
                                 ? expectation.condition.field + " is " + failure.actual.text
                                 : failure.seen;
  const std::string seen =
      expectation.when == When::kEventually
          ? fmt::format("it never happened, and {} at the end, tick {}", values, failure.tick)
          : fmt::format("{} at tick {}", values, failure.tick);
  if (!expectation.place.empty()) {
    return fmt::format("  {}: 'expect {}' failed: {}\n", expectation.place, expectation.text, seen);
  }
  return fmt::format("  the recorded run {}, so this one must {}: {}\n",
                     expectation.when == When::kNever ? "never died" : "finished",
                     expectation.when == When::kNever ? "not die" : "finish", seen);
}

std::string override_words(const Recipe& overrides) {
  std::string words;
  if (!overrides.tuning.empty()) words += " --tuning " + path_word(overrides.tuning);
  for (const Setting& setting : overrides.settings) {
    words += " --set " + shell_word(setting.key + "=" + setting.value);
  }
  if (const auto& spawn = overrides.spawn) {
    words += fmt::format(" --spawn={},{}", format_number(spawn->x), format_number(spawn->y));
  }
  if (const auto& goal = overrides.goal) {
    words += fmt::format(" --goal={},{},{},{}", format_number(goal->left), format_number(goal->top),
                         format_number(goal->width()), format_number(goal->height()));
  }
  if (overrides.seed) words += fmt::format(" --seed {}", *overrides.seed);
  return words;
}

NextStep next_step_for(const TestResult& result, const ReportOptions& options) {
  const auto step = [&](std::string_view purpose, std::string_view command,
                        const std::filesystem::path& file, std::string_view flags) {
    return NextStep{purpose, fmt::format("{} {} {}{}", shell_word(options.program), command,
                                         path_word(file), flags)};
  };
  const TestCase& test = result.test;
  if (result.nondeterminism) return step("to check a fix", "verify", test.golden, " --rewind");
  if (options.question == Question::kVerify) {
    return step("to see the recorded run", "trace", test.golden, "");
  }
  std::string flags = override_words(options.overrides);
  if (options.min_slack > 0) flags += fmt::format(" --min-slack {}", options.min_slack);
  flags += options.more_flags;
  if (result.repair) flags += " --repair";
  if (!result.failures.empty() && !result.repair && result.repairable && result.diff.actual.end) {
    return step("to try a repair", "test", test.file(), flags + " --repair");
  }
  if (result.verdict == Verdict::kBroken || overrides_anything(options.overrides)) {
    return step("to run it again", "test", test.file(), flags);
  }
  const char* purpose = test.has_golden ? "if the change is meant" : "to record its golden";
  return step(result.repair ? "to keep the repair" : purpose, "test", test.file(),
              flags + " --update");
}

std::string format_summary(std::span<const TestResult> results, const ReportOptions& options) {
  std::map<Verdict, std::size_t> counts;
  std::size_t updated = 0;
  std::size_t rerouted = 0;
  std::size_t cut_short = 0;
  for (const TestResult& result : results) {
    ++counts[result.verdict];
    if (result.updated) ++updated;
    if (is_rerouted(result)) ++rerouted;
    if (first_cut_short(result.searches) != nullptr) ++cut_short;
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, verdict_name(verdict)));
    if (verdict == Verdict::kRepaired && rerouted > 0) {
      parts.back() += fmt::format(" ({} by a new route)", rerouted);
    }
  }
  std::string text =
      counted(results.size(), options.question == Question::kTest ? "test" : "replay");
  if (!parts.empty()) text += fmt::format(": {}", fmt::join(parts, ", "));
  if (updated > 0) text += fmt::format("; wrote {}", counted(updated, "golden"));
  if (cut_short > 0) text += fmt::format("; a search was cut short in {}", cut_short);
  const bool drifted = counts.contains(Verdict::kDrifted) || counts.contains(Verdict::kRepaired);
  if (options.allow_drift && drifted) text += "; drift is allowed";
  return text + "\n";
}

std::string format_result(const TestResult& result, const ReportOptions& options) {
  std::string text = headline(result, options);
  if (result.verdict == Verdict::kError) return text;
  text += describe_nan(result.diff.actual) + describe_difference(result);
  // Searches and windows follow the expectations, unless one of them failed before all of those.
  const std::vector<FailureRef> failures = failures_in_order(result);
  const FailureRef lead = result.failures.empty() ? FailureRef{} : failures.front();
  const SearchReport* first =
      lead.kind == FailureRef::Kind::kSearch ? result.searches[lead.index].get() : nullptr;
  if (first != nullptr) text += describe_search(*first);
  if (lead.kind == FailureRef::Kind::kWindow) {
    text += fmt::format("  the first failure is a timing window: {}\n",
                        format_jump(result.jumps[lead.index], lead.index + 1));
  }
  text += describe_failures(result) + describe_diagnosis(result);
  for (const auto& search : result.searches) {
    if (search.get() != first) text += describe_search(*search);
  }
  if (result.updated && result.repair && !result.test.script.empty()) {
    text += fmt::format("  wrote {}\n", result.test.script.string());
  }
  if (result.updated) return text + fmt::format("  wrote {}\n", result.test.golden.string());
  if (result.verdict == Verdict::kIdentical) return text;
  const NextStep step = next_step_for(result, options);
  return text + fmt::format("  {}: {}\n", step.purpose, step.command);
}

std::string format_results(std::span<const TestResult> results, const ReportOptions& options) {
  std::string text;
  for (const TestResult& result : results) {
    if (is_notable(result)) text += format_result(result, options) + "\n";
  }
  return text + format_summary(results, options);
}

std::string format_diff(const RunDiff& diff, const std::string& expected_name,
                        const std::string& actual_name) {
  constexpr Sides kSides{"A", "B"};
  std::string text =
      fmt::format("{}: A is {}, B is {}\n", same_trajectory(diff) ? "identical" : "different",
                  expected_name, actual_name);
  text += describe_nan(diff.actual.nan ? diff.actual : diff.expected);
  text += diff.divergence
              ? describe_divergence(*diff.divergence, kSides)
              : fmt::format("  the same bits for {}\n", counted(diff.actual.ticks, "tick"));
  text += describe_changes(diff);
  if (only_code_changed(diff)) {
    text += "  changed: the game's code (the setups and inputs are the same)\n";
  }
  if (!diff.uncompared.empty()) {
    text += fmt::format("  not compared, as only one run has them: {}\n",
                        fmt::join(diff.uncompared, ", "));
  }
  return text + describe_builds(diff, kSides) + describe_ends(diff, kSides);
}

}  // namespace surefoot
