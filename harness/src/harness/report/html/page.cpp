#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <report/page.hpp>
#include <report/script.hpp>
#include <report/style.hpp>

#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace html {
namespace {

/// Of each verdict. The others are one line each until they are opened, and need no layout.
constexpr std::size_t kOpenCards = 3;

bool drifted_tighter(const TestResult& result) {
  return result.verdict == Verdict::kDrifted && most_tightened(result) != nullptr;
}

/// Where the link of a verdict's count leads without the script.
std::string anchor(Verdict verdict) {
  return fmt::format(R"(<div id="{}"></div>)", verdict_name(verdict));
}

std::string headline(std::span<const TestResult> results, const ReportOptions& options) {
  const std::string_view noun = options.question == Question::kTest ? "test" : "replay";
  const auto failed = std::ranges::count_if(
      results, [&](const TestResult& result) { return !passed(result, options.allow_drift); });
  if (results.empty()) return fmt::format("No {}s in this shard", noun);
  if (failed > 0) return fmt::format("{} of {} failed", failed, counted(results.size(), noun));
  return fmt::format("{}{} passed", results.size() > 1 ? "All " : "",
                     counted(results.size(), noun));
}

std::string remarks(std::span<const TestResult> results, const ReportOptions& options) {
  std::vector<std::string> sentences;
  if (options.question == Question::kVerify) {
    sentences.emplace_back("Each replay ran on the setup stored in it.");
  }
  if (const std::string flags = override_words(options.overrides); !flags.empty()) {
    sentences.push_back(fmt::format("Run with {}.", code(trim(flags))));
  }
  if (options.allow_drift) sentences.emplace_back("Drift is allowed.");
  if (const auto written = std::ranges::count_if(results, &TestResult::updated); written > 0) {
    sentences.push_back(fmt::format("Wrote {}.", counted(written, "golden")));
  }
  if (!results.empty() && std::ranges::none_of(results, is_notable)) {
    sentences.emplace_back("Every run matches its recording, bit for bit.");
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

/// The words under a verdict's count.
std::string meaning(Verdict verdict, std::span<const TestResult> results) {
  constexpr std::array<std::string_view, 6> kMeanings{"the same bits",      "no golden yet",
                                                      "differs, but works", "works if retimed",
                                                      "no longer works",    "could not be run"};
  const auto rerouted = std::ranges::count_if(results, is_rerouted);
  if (verdict == Verdict::kRepaired && rerouted > 0) {
    return fmt::format("{} by a new route", rerouted);
  }
  const auto tighter = std::ranges::count_if(results, drifted_tighter);
  if (verdict == Verdict::kDrifted && tighter > 0) return fmt::format("{} got tighter", tighter);
  return std::string(kMeanings.at(static_cast<std::size_t>(verdict)));
}

std::string counts(std::span<const TestResult> results) {
  std::string items;
  std::string bar;
  double filled = 0;
  for (auto index = static_cast<std::size_t>(Verdict::kError) + 1; index-- > 0;) {
    const auto verdict = static_cast<Verdict>(index);
    const auto count = std::ranges::count(results, verdict, &TestResult::verdict);
    if (count == 0) continue;
    items += fmt::format(R"(<li><a href="#{}"><strong>{}</strong>{}<small>{}</small></a></li>)",
                         verdict_name(verdict), count, verdict_badge(verdict),
                         meaning(verdict, results));
    const double share = 100 * static_cast<double>(count) / static_cast<double>(results.size());
    bar += fmt::format(R"(<rect class="is-{}" x="{:.2f}%" width="{:.2f}%" height="100%"/>)",
                       verdict_name(verdict), filled, share);
    filled += share;
  }
  if (items.empty()) return "";
  return fmt::format(R"(<svg class="shares" aria-hidden="true">{}</svg><ul class="counts">{}</ul>)",
                     bar, items);
}

std::string identical_tests(std::span<const TestResult> results) {
  std::string items;
  std::size_t count = 0;
  for (const TestResult& result : results) {
    if (is_notable(result)) continue;
    items += "<li>" + code(result.test.name) + "</li>";
    ++count;
  }
  if (count == 0) return "";
  return fmt::format(
      R"(<details class="more" id="unchanged"><summary>{} The {} with nothing to show</summary><ul>{}</ul></details>)",
      verdict_badge(Verdict::kIdentical), count, items);
}

}  // namespace
}  // namespace html

std::string results_html(std::span<const TestResult> results, const ReportOptions& options,
                         const GameType& game) {
  html::Symbols symbols;
  std::string cards;
  std::size_t number = 0;
  std::map<Verdict, std::size_t> of_verdict;
  for (const TestResult* result : worst_first(results, options.allow_drift)) {
    const std::size_t place = ++of_verdict[result->verdict];
    if (place == 1) cards += html::anchor(result->verdict);
    const bool open = place <= html::kOpenCards || html::drifted_tighter(*result);
    cards += html::test_card(*result, ++number, open, options, symbols);
  }
  if (!of_verdict.contains(Verdict::kIdentical)) cards += html::anchor(Verdict::kIdentical);
  const bool ok = exit_for(results, options.allow_drift) == Exit::kOk;
  return fmt::format(
      fmt::runtime(kReportPage), fmt::arg("style", kReportStyle), fmt::arg("script", kReportScript),
      fmt::arg("style_hash", html::base64(kReportStyleSha256)),
      fmt::arg("script_hash", html::base64(kReportScriptSha256)),
      fmt::arg("subject", options.question == Question::kTest ? "Movement tests" : "Replay checks"),
      fmt::arg("game", escape_xml(game.info.name)), fmt::arg("outcome", ok ? "passed" : "failed"),
      fmt::arg("headline", html::headline(results, options)),
      fmt::arg("remarks", html::remarks(results, options)),
      fmt::arg("counts", html::counts(results)), fmt::arg("retunes", html::retunes(results, game)),
      fmt::arg("heading_hidden", number == 0 ? " hidden" : ""), fmt::arg("tests", cards),
      fmt::arg("legend", symbols.legend()), fmt::arg("symbols", symbols.definitions()),
      fmt::arg("identical", html::identical_tests(results)));
}

}  // namespace surefoot
