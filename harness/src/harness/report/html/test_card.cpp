#include <fmt/format.h>

#include <algorithm>
#include <report/test.hpp>
#include <vector>

#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/html/failures.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/html/ticks.hpp"
#include "harness/report/markup.hpp"
#include "harness/report/search_report.hpp"

namespace surefoot::html {
namespace {

/// `items` are markup.
std::string list(const std::vector<std::string>& items, std::string_view tag = "ul",
                 std::string_view attributes = "") {
  if (items.empty()) return "";
  const std::size_t shown = std::min(items.size(), kMostRows);
  std::string markup;
  for (std::size_t i = 0; i < shown; ++i) markup += "<li>" + items[i] + "</li>";
  return fmt::format("<{0}{1}>{2}</{0}>{3}", tag, attributes, markup,
                     more_note(items.size() - shown));
}

/// Of a test in which nothing failed: its tightest jump, or else what the other reports say.
std::string cause_without_failure(const TestResult& result, std::size_t number) {
  const JumpReport* jump = most_tightened(result);
  if (jump != nullptr && !result.updated && !result.repair) return jump_in_words(result, *jump);
  const std::string cause = brief_cause(result);
  for (std::size_t i = 0; i < result.searches.size(); ++i) {
    const SearchReport& search = *result.searches[i];
    if (cause == brief_search(search)) return search_outcome(search, search_id(number, i));
  }
  if (result.repair && !result.repair->edits.empty()) {
    return with_links(cause, {result.repair->edits.front().tick});
  }
  return with_links(cause, {result.diff.divergence ? result.diff.divergence->tick : 0});
}

/// The first failure, and then what decides the verdict, if that doesn't.
std::string one_line(const TestResult& result, std::span<const Failure> failures,
                     std::size_t number) {
  if (!result.error.empty()) return escape_xml(result.error);
  if (failures.empty()) return cause_without_failure(result, number);
  std::string line = failures.front().brief;
  const auto lasting = std::ranges::find_if(failures, &Failure::is_beyond_repair);
  if (lasting != failures.end()) {
    if (lasting != failures.begin()) line += "; " + lasting->brief;
  } else if (was_repaired(result)) {
    const auto& repair = result.repair;
    line += "; repaired by " +
            (repair->rerouted() ? "a new route" : counted(repair->edits.size(), "edit"));
    if (!repair->outcomes.empty()) {
      line += "; it ends differently: " + escape_xml(format_outcomes(repair->outcomes));
    }
  }
  return result.updated ? line + "; its golden was written" : line;
}

std::string what_failed(std::span<const Failure> failures) {
  std::vector<std::string> items;
  items.reserve(failures.size());
  for (const Failure& failure : failures) items.push_back(failure.full);
  return section("What failed", list(items, "ul", R"( class="failures")"));
}

std::string what_differs(const TestResult& result) {
  const RunDiff& diff = result.diff;
  std::vector<std::string> items;
  std::vector<std::string> others;
  for (const ValueChange& value : diff.changes.tuning) {
    const bool culprit =
        result.culprits && std::ranges::count(*result.culprits, value.key, &ValueChange::key) > 0;
    if (!culprit) others.push_back(change(value));
  }
  if (result.culprits) {
    for (const ValueChange& culprit : *result.culprits) {
      items.push_back(change(culprit) + R"( <b class="flag">breaks it alone</b>)");
    }
    if (items.empty()) items.emplace_back("No one parameter breaks it alone");
  }
  if (diff.changes.level) items.emplace_back("The level");
  if (diff.inputs_differ_at)
    items.push_back("The inputs, from " + tick_link(*diff.inputs_differ_at));
  if (diff.changes.revision) items.push_back(change(*diff.changes.revision));
  if (!result.nondeterminism && what_changed(diff) == std::vector<std::string>{"code"}) {
    items.emplace_back("The game's code: the setup and the inputs are the same");
  }
  items.insert(items.end(), others.begin(), others.end());
  return section("What changed", list(items));
}

std::string first_difference(const TestResult& result) {
  const auto& proof = result.nondeterminism;
  if (!proof && !result.diff.divergence) return "";
  const Divergence& divergence = proof ? proof->divergence : *result.diff.divergence;
  const auto cell = [](const Reading& value) {
    return value.text.empty() ? "(none)" : with_links(value.text, {});
  };
  const std::size_t shown = std::min(divergence.fields.size(), kMostRows);
  std::string rows;
  for (const FieldDifference& field : std::span(divergence.fields).first(shown)) {
    rows += fmt::format(R"(<tr class="values"><th>{}</th><td>{}</td><td>{}</td></tr>)",
                        code(field.field), cell(field.expected), cell(field.actual));
  }
  std::string held;
  if (divergence.held) {
    held = ", holding " + (divergence.held->empty() ? "nothing" : code(*divergence.held));
  }
  return section("First difference",
                 fmt::format("<p>At {}{}</p>", tick_link(divergence.tick), held) +
                     table(proof ? "<th>Field</th><th>First run</th><th>Second</th>"
                                 : "<th>Field</th><th>Recorded</th><th>Now</th>",
                           rows, divergence.fields.size() - shown));
}

/// An edit is named by its recorded tick. Where it is in the repaired run comes after.
std::string edit_item(const TestResult& result, const Repair& repair, const Edit& edit) {
  const std::string words = with_links(format_edit(edit), {edit.tick, edit.last_tick});
  if (edit.kind == Edit::Kind::kRescale) return words;
  return in_run(run_before_repair(result), words) + " →&nbsp;" +
         in_run("repaired", tick_link(repaired_tick_of(repair, edit)));
}

std::string repair(const TestResult& result) {
  if (!result.repair) return "";
  if (const auto& impasse = result.repair->impasse) {
    const std::string words = with_links(format_impasse(*impasse),
                                         {impasse->tick, impasse->jump.value_or(impasse->tick)});
    return section("Repair", "<p>" + in_run(run_of(*impasse, result), words) + "</p>");
  }
  std::vector<std::string> edits;
  edits.reserve(result.repair->edits.size());
  for (const Edit& edit : result.repair->edits) {
    edits.push_back(edit_item(result, *result.repair, edit));
  }
  const std::string outcomes = result.repair->outcomes.empty()
                                   ? ""
                                   : R"(<p><b class="flag">It ends differently:</b> )" +
                                         escape_xml(format_outcomes(result.repair->outcomes)) +
                                         "</p>";
  return section(result.repair->rerouted() ? "Repair, by a new route" : "Repair",
                 list(edits, "ol") + outcomes);
}

std::string next_step(const TestResult& result, const ReportOptions& options) {
  if (result.updated || result.verdict == Verdict::kIdentical ||
      result.verdict == Verdict::kError) {
    return "";
  }
  const NextStep step = next_step_for(result, options);
  return fmt::format(R"(<p class="next"><span>{}</span> <code tabindex="0">{}</code></p>)",
                     step.purpose, escape_xml(step.command));
}

}  // namespace

std::string test_card(const TestResult& result, std::size_t number, bool open,
                      const ReportOptions& options, Symbols& symbols) {
  const std::vector<Failure> failures = failures_of(result, number);
  std::string facts = what_failed(failures) + what_differs(result) + first_difference(result) +
                      repair(result) + timing_windows(result);
  if (!result.error.empty()) facts += section("It could not be run", code(result.error));
  const bool has_run = result.searches.empty() || result.diff.actual.ticks > 0;
  return fmt::format(
      fmt::runtime(kReportTest), fmt::arg("number", number), fmt::arg("open", open ? " open" : ""),
      fmt::arg("verdict", verdict_name(result.verdict)),
      fmt::arg("badge", verdict_badge(result.verdict)),
      fmt::arg("name", escape_xml(result.test.name)),
      fmt::arg("tighter",
               most_tightened(result) != nullptr ? R"(<b class="flag tighter">▼ tighter</b>)" : ""),
      fmt::arg("cause", one_line(result, failures, number)),
      fmt::arg("figure", has_run ? picture(result, symbols) : ""), fmt::arg("facts", facts),
      fmt::arg("searches", searches(result, number)), fmt::arg("next", next_step(result, options)));
}

}  // namespace surefoot::html
