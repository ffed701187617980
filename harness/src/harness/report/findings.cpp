#include "harness/report/findings.hpp"
#include "harness/report/search_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <tuple>

#include "harness/run/compare/predicate.hpp"

namespace surefoot {
namespace {

/// From a message that starts with `file:line`.
std::optional<std::size_t> line_in(std::string_view message, const std::filesystem::path& file) {
  const std::string prefix = file.string() + ":";
  if (!message.starts_with(prefix)) return std::nullopt;
  message.remove_prefix(prefix.size());
  std::size_t line = 0;
  std::from_chars(message.data(), message.data() + message.size(), line);
  return line > 0 ? std::optional(line) : std::nullopt;
}

/// The first that `matches`, in words; or nothing.
template <class Matches>
std::string first_jump(const TestResult& result, Matches matches) {
  const auto jump = std::ranges::find_if(result.jumps, matches);
  return jump == result.jumps.end() ? "" : format_jump(*jump, jump - result.jumps.begin() + 1);
}

std::string brief_intent(const TestResult& result) {
  const IntentFailure& failure = result.failures.front();
  const Expectation& expectation = failure.expectation;
  const bool is_inferred = expectation.place.empty();
  if (is_inferred && expectation.when == When::kNever) {
    return fmt::format("now dies at tick {}", failure.tick);
  }
  std::string text =
      is_inferred ? "no longer finishes"
                  : fmt::format("expect {} failed at tick {}", expectation.text, failure.tick);
  const auto death = death_before_failure(result);
  const bool says_so = death == failure.tick && asks_for(expectation, "dead", false);
  if (!death || says_so) return text;
  return fmt::format("{} at tick {}, and {}", result.test.has_golden ? "now dies" : "dies", *death,
                     text);
}

std::string brief_failure(const TestResult& result, const FailureRef& failure) {
  using Kind = FailureRef::Kind;
  if (failure.kind == Kind::kNondeterminism)
    return fmt::format("not deterministic at tick {}", failure.tick);
  if (const auto& nan = result.diff.actual.nan; nan && failure.kind == Kind::kNan) {
    return fmt::format("{} is NaN at tick {}", nan->field, nan->tick);
  }
  if (failure.kind == Kind::kSearch) return brief_search(*result.searches[failure.index]);
  if (failure.kind == Kind::kWindow)
    return format_jump(result.jumps[failure.index], failure.index + 1);
  return brief_intent(result);
}

std::string brief_repair(const Repair& repair) {
  const std::vector<Edit>& edits = repair.edits;
  const auto main = repair.rerouted() ? std::ranges::find(edits, Edit::Kind::kSearch, &Edit::kind)
                                      : edits.begin();
  const std::size_t more = edits.size() - 1;
  return (repair.rerouted() ? "a new route: " : "") + format_edit(*main) +
         (more > 0 ? fmt::format("; and {} more", more) : "");
}

/// Of a test in which nothing failed.
std::string brief_difference(const TestResult& result) {
  if (const auto& divergence = result.diff.divergence) {
    const bool by_field = !divergence->only_length && !divergence->fields.empty();
    return fmt::format("{} differs at tick {}",
                       by_field ? divergence->fields.front().field : "the length",
                       divergence->tick);
  }
  if (!result.test.has_golden) return "it has no golden yet";
  const std::string tighter = first_jump(result, &JumpReport::shrank);
  if (!tighter.empty() || result.searches.empty()) return tighter;
  const SearchReport* partial = first_cut_short(result.searches);
  return brief_search(partial != nullptr ? *partial : *result.searches.front());
}

/// From 0, for a window that didn't shrink, to 1.
double share_of_window_lost(const JumpReport& jump) {
  if (!jump.shrank() || !jump.before) return 0;
  const std::uint64_t left = jump.now.window ? jump.now.window->ticks() : 0;
  return 1 - static_cast<double>(left) / static_cast<double>(jump.before->ticks());
}

}  // namespace

const JumpReport* most_tightened(const TestResult& result) {
  const auto jump = std::ranges::max_element(result.jumps, {}, share_of_window_lost);
  return jump != result.jumps.end() && jump->shrank() ? &*jump : nullptr;
}

std::vector<const TestResult*> worst_first(std::span<const TestResult> results, bool allow_drift) {
  std::vector<const TestResult*> notable;
  for (const TestResult& result : results) {
    if (is_notable(result)) notable.push_back(&result);
  }
  const auto badness = [&](const TestResult* result) {
    const JumpReport* jump = most_tightened(*result);
    return std::tuple(!passed(*result, allow_drift), result->verdict,
                      jump != nullptr ? share_of_window_lost(*jump) : 0);
  };
  std::stable_sort(notable.begin(), notable.end(),
                   [&](const auto* a, const auto* b) { return badness(a) > badness(b); });
  return notable;
}

std::string brief_cause(const TestResult& result) {
  if (!result.error.empty()) return result.error;
  const bool ends_otherwise = result.repair && !result.repair->outcomes.empty();
  const std::string outcomes =
      ends_otherwise ? "; it ends differently: " + format_outcomes(result.repair->outcomes) : "";
  if (result.updated) {
    return (is_rerouted(result) ? "its golden was written, with a new route"
                                : "its golden was written") +
           outcomes;
  }
  const std::vector<FailureRef> failures = failures_in_order(result);
  const std::string first = failures.empty() ? "" : brief_failure(result, failures.front());
  if (!result.repair || result.repair->edits.empty())
    return failures.empty() ? brief_difference(result) : first;
  // After a repair, what follows the first failure is what decides the verdict.
  const auto lasting = std::ranges::find_if(failures, &FailureRef::is_beyond_repair);
  if (lasting == failures.end()) {
    return (first.empty() ? "" : first + "; repaired: ") + brief_repair(*result.repair) + outcomes;
  }
  return lasting == failures.begin() ? first : first + "; " + brief_failure(result, *lasting);
}

std::string full_account(const TestResult& result, ReportOptions options) {
  options.colour = false;
  return format_result(result, options) + (result.error.empty() ? "" : "  " + result.error + "\n");
}

std::optional<std::size_t> line_at_fault(const TestResult& result) {
  std::vector<FailureRef> failures = failures_in_order(result);
  // What was repaired is at fault only if nothing else is.
  if (was_repaired(result))
    std::stable_partition(failures.begin(), failures.end(),
                          std::mem_fn(&FailureRef::is_beyond_repair));
  for (const FailureRef& failure : failures) {
    std::string_view place;
    if (failure.kind == FailureRef::Kind::kIntent)
      place = result.failures[failure.index].expectation.place;
    if (failure.kind == FailureRef::Kind::kSearch)
      place = result.searches[failure.index]->expectation.line.place;
    if (const auto line = line_in(place, result.test.file())) return line;
  }
  return line_in(result.error, result.test.file());
}

}  // namespace surefoot
