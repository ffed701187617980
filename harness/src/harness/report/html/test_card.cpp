#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <report/test.hpp>
#include <vector>

#include "harness/report/findings.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/markup.hpp"
#include "harness/report/search_report.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::html {
namespace {

/// `items` are markup.
std::string list(const std::vector<std::string>& items, std::string_view tag = "ul") {
  if (items.empty()) return "";
  const std::size_t shown = std::min(items.size(), kMostRows);
  std::string markup;
  for (std::size_t i = 0; i < shown; ++i) markup += "<li>" + items[i] + "</li>";
  return fmt::format("<{0}>{1}</{0}>{2}", tag, markup, more_note(items.size() - shown));
}

std::string what_failed(const TestResult& result) {
  std::vector<std::string> items;
  if (const auto& nan = result.diff.actual.nan) {
    items.push_back(fmt::format("{} is NaN at {}", code(nan->field), tick_link(nan->tick)));
  }
  if (const auto& proof = result.nondeterminism) {
    items.push_back(fmt::format("The game isn't deterministic: {} differs at {}",
                                proof->rewound_to ? "a rewound run" : "a second run",
                                tick_link(proof->divergence.tick)));
    for (const std::string& hint : proof->hints) items.push_back(escape_xml(hint));
  }
  for (const IntentFailure& failure : result.failures) {
    items.push_back(escape_xml(trim(describe_failure(failure))));
  }
  for (const auto& search : result.searches) {
    if (search->holds) continue;
    items.push_back(escape_xml(search->expectation.line.place + ": " + brief_search(*search)));
  }
  return section("What failed", list(items));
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
    return value.text.empty() ? "(none)" : escape_xml(value.text);
  };
  const std::size_t shown = std::min(divergence.fields.size(), kMostRows);
  std::string rows;
  for (const FieldDifference& field : std::span(divergence.fields).first(shown)) {
    rows += fmt::format("<tr><th>{}</th><td>{}</td><td>{}</td></tr>", code(field.field),
                        cell(field.expected), cell(field.actual));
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

std::string repair(const TestResult& result) {
  if (!result.repair) return "";
  if (const auto& impasse = result.repair->impasse) {
    return section("Repair", "<p>" + escape_xml(format_impasse(*impasse)) + "</p>");
  }
  std::vector<std::string> edits;
  edits.reserve(result.repair->edits.size());
  for (const Edit& edit : result.repair->edits) edits.push_back(escape_xml(format_edit(edit)));
  const std::string outcomes = result.repair->outcomes.empty()
                                   ? ""
                                   : R"(<p><b class="flag">It ends differently:</b> )" +
                                         escape_xml(format_outcomes(result.repair->outcomes)) +
                                         "</p>";
  return section(result.repair->rerouted() ? "Repair, by a new route" : "Repair",
                 list(edits, "ol") + outcomes);
}

/// Both windows on one axis of ticks, and a line at the press.
std::string window_bars(const JumpReport& jump, const char* run) {
  constexpr double kWidth = 120;
  constexpr double kWidestTick = 8;
  capture::TickRange axis{jump.now.tick, jump.now.tick};
  for (const auto& window : {jump.before, jump.now.window}) {
    if (!window) continue;
    axis = {std::min(axis.first, window->earliest), std::max(axis.last, window->latest)};
  }
  const double step =
      std::min(kWidestTick, kWidth / static_cast<double>(axis.last - axis.first + 1));
  const auto x_of = [&](std::uint64_t tick) {
    return step * static_cast<double>(tick - axis.first);
  };
  const auto bar = [&](const std::optional<TimingWindow>& window, const char* name, int y) {
    if (!window) return std::string();
    return fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="7"/>)", name,
                       coordinate(x_of(window->earliest)), y,
                       coordinate(step * static_cast<double>(window->ticks())));
  };
  return fmt::format(
      R"(<svg class="bars" viewBox="-1 0 122 22" preserveAspectRatio="none" aria-hidden="true">{}{}<path d="M{} 10v12"/></svg>)",
      bar(jump.before, "recorded", 2), bar(jump.now.window, run, 12),
      coordinate(x_of(jump.now.tick) + step / 2));
}

/// It is named by its recorded tick, as in the edits, and leads to where it is now.
std::string press_link(const JumpReport& jump) {
  if (!jump.recorded_tick) return tick_link(jump.now.tick, fmt::format("new, {}", jump.now.tick));
  return tick_link(jump.now.tick, fmt::format("tick {}", *jump.recorded_tick));
}

std::string window_row(const JumpReport& jump, const char* run) {
  const auto size = [](const std::optional<TimingWindow>& window, const char* otherwise) {
    if (!window) return std::string(otherwise);
    return fmt::format(R"(<span title="ticks {} to {}">{}</span>)", window->earliest,
                       window->latest, window->ticks());
  };
  std::string now = size(jump.now.window, "misses");
  if (jump.too_narrow || jump.shrank()) {
    now = fmt::format(R"(<b class="flag">{} {}</b>)", jump.too_narrow ? "narrow:" : "▼", now);
  }
  return fmt::format("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td></tr>", press_link(jump),
                     size(jump.before, "–"), now, window_bars(jump, run));
}

std::string timing_windows(const TestResult& result) {
  const std::vector<JumpReport>& jumps = result.jumps;
  if (jumps.empty()) return "";
  std::vector<std::size_t> shown(jumps.size());
  std::iota(shown.begin(), shown.end(), std::size_t{0});
  std::ranges::stable_sort(shown, std::greater{}, [&](std::size_t index) {
    return std::pair(jumps[index].too_narrow, jumps[index].shrank());
  });
  shown.resize(std::min(shown.size(), kMostRows));
  std::ranges::sort(shown);
  std::string rows;
  const bool repaired = result.repair && !result.repair->impasse;
  for (const std::size_t index : shown) {
    rows += window_row(jumps[index], repaired ? "repaired" : "now");
  }
  return section(
      "Timing windows, in ticks",
      table(fmt::format("<th>{} at</th><th>{}</th><th>{}</th><td></td>",
                        jumps.front().button.empty() ? "Jump" : escape_xml(jumps.front().button),
                        result.test.has_golden ? "Recorded" : "Before",
                        repaired ? "Repaired" : "Now"),
            rows, jumps.size() - shown.size()));
}

std::string next_step(const TestResult& result, const ReportOptions& options) {
  if (result.updated || result.verdict == Verdict::kIdentical ||
      result.verdict == Verdict::kError) {
    return "";
  }
  const NextStep step = next_step_for(result, options);
  return fmt::format(R"(<p class="next"><span>{}</span> {}</p>)", step.purpose, code(step.command));
}

}  // namespace

std::string test_card(const TestResult& result, std::size_t number, bool open,
                      const ReportOptions& options, Symbols& symbols) {
  std::string facts = what_failed(result) + what_differs(result) + first_difference(result) +
                      repair(result) + timing_windows(result);
  if (!result.error.empty()) facts += section("It could not be run", code(result.error));
  const bool has_run = result.searches.empty() || result.diff.actual.ticks > 0;
  return fmt::format(
      fmt::runtime(kReportTest), fmt::arg("number", number), fmt::arg("open", open ? " open" : ""),
      fmt::arg("verdict", verdict_name(result.verdict)),
      fmt::arg("badge", verdict_badge(result.verdict)),
      fmt::arg("name", escape_xml(result.test.name)),
      fmt::arg("cause", escape_xml(brief_cause(result))),
      fmt::arg("figure", has_run ? picture(result, symbols) : ""), fmt::arg("facts", facts),
      fmt::arg("searches", searches(result)), fmt::arg("next", next_step(result, options)));
}

}  // namespace surefoot::html
