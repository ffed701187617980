#include "harness/report/html/failures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/findings.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/html/ticks.hpp"
#include "harness/report/search_report.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::html {
namespace {

void add_intent(std::vector<Failure>& failures, const TestResult& result) {
  const std::optional<std::uint64_t> death = failing_death(result);
  if (death && std::ranges::count(result.failures, *death, &IntentFailure::tick) == 0) {
    failures.push_back(
        {*death, "now dies at " + tick_link(*death), "The player dies at " + tick_link(*death)});
  }
  for (const IntentFailure& failure : result.failures) {
    const Expectation& line = failure.expectation;
    const bool is_stated = !line.place.empty();
    std::string brief = "no longer finishes";
    if (failure.tick == death || (!is_stated && line.when == When::kNever)) {
      brief = "now dies at " + tick_link(failure.tick);
    } else if (is_stated) {
      brief = fmt::format("expect {} failed at {}", escape_xml(line.text), tick_link(failure.tick));
    }
    failures.push_back(
        {failure.tick, brief, with_links(trim(describe_failure(failure)), {failure.tick})});
  }
}

Failure nondeterminism(const Nondeterminism& proof) {
  const std::uint64_t tick = proof.divergence.tick;
  std::string full =
      fmt::format("The game isn't deterministic: {} differs at {}",
                  proof.rewound_to ? "a rewound run" : "a second run", tick_link(tick));
  for (const std::string& hint : proof.hints) {
    full += "<br>" + with_links(hint, {tick, proof.rewound_to.value_or(tick)});
  }
  return {tick, "not deterministic at " + tick_link(tick), full, true};
}

}  // namespace

std::vector<Failure> failures_of(const TestResult& result, std::size_t number) {
  std::vector<Failure> failures;
  if (result.nondeterminism) failures.push_back(nondeterminism(*result.nondeterminism));
  if (const auto& nan = result.diff.actual.nan) {
    const std::string words =
        fmt::format("{} is NaN at {}", code(nan->field), tick_link(nan->tick));
    failures.push_back({nan->tick, words, words, true});
  }
  add_intent(failures, result);
  for (std::size_t i = 0; i < result.searches.size(); ++i) {
    const SearchReport& search = *result.searches[i];
    if (search.holds) continue;
    const Expectation& line = search.expectation.line;
    const std::string words = search_outcome(search, search_id(number, i));
    failures.push_back({line.tick, words, escape_xml(line.place) + ": " + words, true});
  }
  for (const JumpReport& jump : result.jumps) {
    if (!jump.too_narrow && !jump.too_tight) continue;
    const std::string words = jump_in_words(result, jump) + ", which fails " +
                              code(jump.too_narrow ? "--min-slack" : "--max-tightening");
    failures.push_back({jump.recorded_tick.value_or(jump.now.tick), words, words, true});
  }
  std::ranges::stable_sort(failures, {}, &Failure::tick);
  return failures;
}

std::optional<std::uint64_t> first_failing_tick(const TestResult& result) {
  if (result.failures.empty()) return std::nullopt;
  return std::min(std::ranges::min_element(result.failures, {}, &IntentFailure::tick)->tick,
                  failing_death(result).value_or(UINT64_MAX));
}

}  // namespace surefoot::html
