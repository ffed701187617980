#include "harness/suite/searches.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/compare/predicate.hpp"

namespace surefoot {
namespace {

using SearchKind = SearchExpectation::Kind;

ExploreOptions options_for(std::span<const Input> inputs, const SearchExpectation& expectation,
                           const SuiteOptions& options) {
  return {.limits = {options.budget, options.max_bytes},
          .prefix = inputs.first(expectation.line.tick),
          .jobs = options.jobs};
}

/// Whether the condition, or one of its alternatives, can hold only once the level is finished.
bool needs_finish(const Condition& condition, const Roles& roles) {
  const auto needs_it = [&](const Condition& term) { return needs_finish(term, roles); };
  return condition.kind == Condition::Kind::kOr
             ? std::ranges::any_of(condition.terms, needs_it)
             : asks_for({.condition = condition}, roles.finished, true);
}

std::optional<Exploration> compare_maps(const GameType& game, const Setup& setup,
                                        const Setup& before, ExploreOptions options) {
  options.against = &before;
  options.finds_traps = has_goal(game, setup);
  try {
    return explore_level(game, setup, options);
  } catch (const Error&) {
    return std::nullopt;  // Asking for a picture must not change a verdict.
  }
}

}  // namespace

const Finding* SearchReport::evidence() const {
  if (exploration.witness) return &*exploration.witness;
  return exploration.traps.empty() ? nullptr : &exploration.traps.front();
}

SearchReport run_search(const GameType& game, const Setup& setup, std::span<const Input> inputs,
                        const SearchExpectation& expectation, const SuiteOptions& options) {
  const Roles& roles = game.info.roles;
  const Expectation line = with_scope({&expectation.line, 1}, roles, setup.params).front();
  const bool is_about_traps = expectation.kind == SearchKind::kEscapable;
  if ((is_about_traps || needs_finish(line.condition, roles)) && !has_goal(game, setup)) {
    throw Error(line.place,
                "'expect " + line.text + "' needs a goal, and this level has none; " +
                    (game.engine ? "give `finished` a rule in surefoot.toml" : "add one") +
                    ", or add a line `goal X,Y,W,H` to the script");
  }
  ExploreOptions wanted = options_for(inputs, expectation, options);
  if (!is_about_traps) wanted.wanted = &line;
  SearchReport report{.expectation = expectation,
                      .exploration = explore_level(game, setup, wanted),
                      .controls = controls_of(game.info)};
  const bool must_find = expectation.kind == SearchKind::kReachable;
  report.holds = !report.exploration.has_ended && (report.evidence() != nullptr) == must_find;
  return report;
}

SearchReports run_searches(const GameType& game, const Setup& setup, const Script& script,
                           const Repair* repair, const Setup* before, const SuiteOptions& options) {
  if (script.searches.empty()) return {};
  const std::vector<Input> inputs = repair != nullptr ? repair->inputs : expand(script.holds);
  SearchReports reports;
  for (SearchExpectation search : script.searches) {
    if (repair != nullptr) search.line.tick = repair->tick_for(search.line.tick);
    SearchReport report = run_search(game, setup, inputs, search, options);
    const bool is_first_here =
        reports.empty() || reports.back()->expectation.line.tick != search.line.tick;
    if (options.film && before != nullptr && *before != setup && is_first_here) {
      report.comparison = compare_maps(game, setup, *before, options_for(inputs, search, options));
    }
    reports.push_back(std::make_shared<const SearchReport>(std::move(report)));
  }
  return reports;
}

const SearchReport* first_failure(const SearchReports& reports) {
  const auto failed = std::ranges::find(reports, false, &SearchReport::holds);
  return failed == reports.end() ? nullptr : failed->get();
}

const SearchReport* first_cut_short(const SearchReports& reports) {
  const auto partial = std::ranges::find_if(reports, [](const auto& report) {
    return report->holds && !report->exploration.is_complete();
  });
  return partial == reports.end() ? nullptr : partial->get();
}

bool forbids_repair(const SearchReports& reports) {
  return std::ranges::any_of(reports, [](const auto& report) {
    return report->expectation.kind == SearchKind::kUnreachable && report->exploration.witness;
  });
}

}  // namespace surefoot
