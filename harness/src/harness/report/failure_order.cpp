#include "harness/report/failure_order.hpp"

#include <algorithm>

#include "harness/suite/searches.hpp"

namespace surefoot {

std::vector<FailureRef> failures_in_order(const TestResult& result) {
  using Kind = FailureRef::Kind;
  std::vector<FailureRef> all;
  if (const auto death = failing_death(result)) all.push_back({Kind::kDeath, *death});
  for (std::size_t i = 0; i < result.failures.size(); ++i) {
    all.push_back({Kind::kIntent, result.failures[i].tick, i});
  }
  for (std::size_t i = 0; i < result.searches.size(); ++i) {
    const SearchReport& search = *result.searches[i];
    if (!search.holds) all.push_back({Kind::kSearch, search.expectation.line.tick, i});
  }
  for (std::size_t i = 0; i < result.jumps.size(); ++i) {
    const JumpReport& jump = result.jumps[i];
    if (!jump.too_narrow && !jump.too_tight) continue;
    all.push_back({Kind::kWindow, jump.recorded_tick.value_or(jump.now.tick), i});
  }
  std::ranges::stable_sort(all, {}, &FailureRef::tick);
  if (const auto& nan = result.diff.actual.nan) all.insert(all.begin(), {Kind::kNan, nan->tick});
  if (const auto& proof = result.nondeterminism) {
    all.insert(all.begin(), {Kind::kNondeterminism, proof->divergence.tick});
  }
  return all;
}

std::optional<std::uint64_t> failing_death(const TestResult& result) {
  const std::optional<std::uint64_t> died = result.diff.actual.fate.died;
  return died != result.diff.expected.fate.died && !result.failures.empty() ? died : std::nullopt;
}

std::optional<std::uint64_t> death_before_failure(const TestResult& result) {
  const std::optional<std::uint64_t> died = failing_death(result);
  return died && *died <= result.failures.front().tick ? died : std::nullopt;
}

}  // namespace surefoot
