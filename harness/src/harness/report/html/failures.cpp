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

std::string death_words(const TestResult& result, std::uint64_t tick) {
  return (result.test.has_golden ? "now dies at " : "dies at ") + tick_link(tick);
}

Failure failed_line(const TestResult& result, const IntentFailure& failure) {
  const Expectation& line = failure.expectation;
  const bool is_stated = !line.place.empty();
  std::string brief = "no longer finishes";
  if (failure.tick == failing_death(result) || (!is_stated && line.when == When::kNever)) {
    brief = death_words(result, failure.tick);
  } else if (is_stated) {
    brief = fmt::format("expect {} failed at {}", escape_xml(line.text), tick_link(failure.tick));
  }
  return {brief, with_links(trim(describe_failure(failure)), {failure.tick})};
}

Failure nondeterminism(const Nondeterminism& proof) {
  const std::uint64_t tick = proof.divergence.tick;
  std::string full =
      fmt::format("The game isn't deterministic: {} differs at {}",
                  proof.rewound_to ? "a rewound run" : "a second run", tick_link(tick));
  for (const std::string& hint : proof.hints) {
    full += "<br>" + with_links(hint, {tick, proof.rewound_to.value_or(tick)});
  }
  return {"not deterministic at " + tick_link(tick), full};
}

Failure in_markup(const TestResult& result, const FailureRef& failure, std::size_t number) {
  using Kind = FailureRef::Kind;
  if (result.nondeterminism && failure.kind == Kind::kNondeterminism)
    return nondeterminism(*result.nondeterminism);
  if (const auto& nan = result.diff.actual.nan; nan && failure.kind == Kind::kNan) {
    const std::string words =
        fmt::format("{} is NaN at {}", code(nan->field), tick_link(nan->tick));
    return {words, words};
  }
  if (failure.kind == Kind::kDeath) {
    return {death_words(result, failure.tick), "The player dies at " + tick_link(failure.tick)};
  }
  if (failure.kind == Kind::kSearch) {
    const SearchReport& search = *result.searches[failure.index];
    const std::string words = search_outcome(search, search_id(number, failure.index));
    const std::string start = search.exploration.witness ? ", from " + tick_link(failure.tick) : "";
    return {words, escape_xml(search.expectation.line.place) + start + ": " + words};
  }
  if (failure.kind == Kind::kWindow) {
    const JumpReport& jump = result.jumps[failure.index];
    const std::string words = jump_in_words(result, jump) + ", which fails " +
                              code(jump.too_narrow ? "--min-slack" : "--max-tightening");
    return {words, words};
  }
  return failed_line(result, result.failures[failure.index]);
}

}  // namespace

std::vector<Failure> failures_of(const TestResult& result, std::size_t number) {
  std::vector<Failure> failures;
  for (const FailureRef& failure : failures_in_order(result)) {
    const bool has_a_line =
        std::ranges::count(result.failures, failure.tick, &IntentFailure::tick) > 0;
    if (failure.kind == FailureRef::Kind::kDeath && has_a_line) continue;
    failures.push_back(in_markup(result, failure, number));
    failures.back().is_beyond_repair = failure.is_beyond_repair();
  }
  return failures;
}

std::optional<std::uint64_t> first_failing_tick(const TestResult& result) {
  if (result.failures.empty()) return std::nullopt;
  return death_before_failure(result).value_or(result.failures.front().tick);
}

}  // namespace surefoot::html
