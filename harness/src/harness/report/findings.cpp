#include "harness/report/findings.hpp"
#include "harness/report/search_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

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

}  // namespace

std::vector<const TestResult*> worst_first(std::span<const TestResult> results, bool allow_drift) {
  std::vector<const TestResult*> notable;
  for (const TestResult& result : results) {
    if (is_notable(result)) notable.push_back(&result);
  }
  const auto badness = [&](const TestResult* result) {
    return std::pair(!passed(*result, allow_drift), result->verdict);
  };
  std::stable_sort(notable.begin(), notable.end(),
                   [&](const auto* a, const auto* b) { return badness(a) > badness(b); });
  return notable;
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
  const SearchReport* search = first_failure(result.searches);
  if (search != nullptr &&
      (result.failures.empty() || result.repair || forbids_repair(result.searches))) {
    return brief_search(*search);
  }
  const auto fails = [](const JumpReport& jump) { return jump.too_narrow || jump.too_tight; };
  if (std::string narrow = first_jump(result, fails); !narrow.empty()) return narrow;
  if (result.repair && !result.repair->edits.empty()) {
    const std::vector<Edit>& edits = result.repair->edits;
    const auto main =
        rerouted ? std::ranges::find(edits, Edit::Kind::kSearch, &Edit::kind) : edits.begin();
    const std::size_t more = edits.size() - 1;
    return (rerouted ? "a new route: " : "") + format_edit(*main) +
           (more > 0 ? fmt::format("; and {} more", more) : "") + outcomes;
  }
  if (!result.failures.empty()) {
    const IntentFailure& failure = result.failures.front();
    const Expectation& expectation = failure.expectation;
    if (!expectation.place.empty()) {
      return fmt::format("expect {} failed at tick {}", expectation.text, failure.tick);
    }
    return expectation.when == When::kNever ? fmt::format("now dies at tick {}", failure.tick)
                                            : "no longer finishes";
  }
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
  for (const IntentFailure& failure : result.failures) {
    if (const auto line = line_in(failure.expectation.place, result.test.file())) return line;
  }
  if (const SearchReport* search = first_failure(result.searches)) {
    return line_in(search->expectation.line.place, result.test.file());
  }
  return line_in(result.error, result.test.file());
}

}  // namespace surefoot
