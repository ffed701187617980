#include "harness/report/findings.hpp"
#include "harness/report/search_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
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

/// Whether `tick` comes before every failure that wasn't repaired.
bool precedes_failures(std::uint64_t tick, const TestResult& result) {
  const bool repaired = result.repair && !result.repair->impasse;
  return repaired || result.failures.empty() || tick < result.failures.front().tick;
}

std::string brief_failure(const TestResult& result) {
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

}  // namespace

std::vector<const TestResult*> worst_first(std::span<const TestResult> results, bool allow_drift) {
  std::vector<const TestResult*> notable;
  for (const TestResult& result : results) {
    if (is_notable(result)) notable.push_back(&result);
  }
  const auto badness = [&](const TestResult* result) {
    return std::tuple(!passed(*result, allow_drift), result->verdict,
                      std::ranges::any_of(result->jumps, &JumpReport::shrank));
  };
  std::stable_sort(notable.begin(), notable.end(),
                   [&](const auto* a, const auto* b) { return badness(a) > badness(b); });
  return notable;
}

std::optional<std::uint64_t> failing_death(const TestResult& result) {
  const std::optional<std::uint64_t> died = result.diff.actual.fate.died;
  return died != result.diff.expected.fate.died && !result.failures.empty() ? died : std::nullopt;
}

std::optional<std::uint64_t> death_before_failure(const TestResult& result) {
  const std::optional<std::uint64_t> died = failing_death(result);
  return died && *died <= result.failures.front().tick ? died : std::nullopt;
}

const SearchReport* leading_search(const TestResult& result) {
  const SearchReport* search = first_failure(result.searches);
  const bool leads = search != nullptr && precedes_failures(search->expectation.line.tick, result);
  return leads ? search : nullptr;
}

std::string brief_cause(const TestResult& result) {
  if (!result.error.empty()) return result.error;
  const bool rerouted = is_rerouted(result);
  const bool ends_otherwise = result.repair && !result.repair->outcomes.empty();
  const std::string outcomes =
      ends_otherwise ? "; it ends differently: " + format_outcomes(result.repair->outcomes) : "";
  if (result.updated) {
    return (rerouted ? "its golden was written, with a new route" : "its golden was written") +
           outcomes;
  }
  if (result.nondeterminism) {
    return fmt::format("not deterministic at tick {}", result.nondeterminism->divergence.tick);
  }
  if (const auto& nan = result.diff.actual.nan) {
    return fmt::format("{} is NaN at tick {}", nan->field, nan->tick);
  }
  if (const SearchReport* search = leading_search(result)) return brief_search(*search);
  const auto fails = [&](const JumpReport& jump) {
    return (jump.too_narrow || jump.too_tight) && precedes_failures(jump.now.tick, result);
  };
  if (std::string narrow = first_jump(result, fails); !narrow.empty()) return narrow;
  if (result.repair && !result.repair->edits.empty()) {
    const std::vector<Edit>& edits = result.repair->edits;
    const auto main =
        rerouted ? std::ranges::find(edits, Edit::Kind::kSearch, &Edit::kind) : edits.begin();
    const std::size_t more = edits.size() - 1;
    return (rerouted ? "a new route: " : "") + format_edit(*main) +
           (more > 0 ? fmt::format("; and {} more", more) : "") + outcomes;
  }
  if (!result.failures.empty()) return brief_failure(result);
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

std::string full_account(const TestResult& result, ReportOptions options) {
  options.colour = false;
  return format_result(result, options) + (result.error.empty() ? "" : "  " + result.error + "\n");
}

std::optional<std::size_t> line_at_fault(const TestResult& result) {
  if (const SearchReport* search = leading_search(result)) {
    return line_in(search->expectation.line.place, result.test.file());
  }
  for (const IntentFailure& failure : result.failures) {
    if (const auto line = line_in(failure.expectation.place, result.test.file())) return line;
  }
  if (const SearchReport* search = first_failure(result.searches)) {
    return line_in(search->expectation.line.place, result.test.file());
  }
  return line_in(result.error, result.test.file());
}

}  // namespace surefoot
