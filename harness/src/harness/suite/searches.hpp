// The `expect` lines that a search decides.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "harness/search/explore/exploration.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot {

struct SearchReport {
  SearchExpectation expectation{};
  bool holds = false;
  Exploration exploration{};
  /// Of the findings' inputs.
  Controls controls{};
  /// For a picture: the map from the same tick, against the golden's setup. Absent where
  /// `exploration` says as much.
  std::optional<Exploration> comparison{};

  /// The run that shows why it holds or fails, if there is one.
  [[nodiscard]] const Finding* evidence() const;
};

using SearchReports = std::vector<std::shared_ptr<const SearchReport>>;

/// Searches from the expectation's tick of `inputs`, within the limits of `options`. Throws `Error`
/// at its line if it can't mean anything in this level.
[[nodiscard]] SearchReport run_search(const GameType& game, const Setup& setup,
                                      std::span<const Input> inputs,
                                      const SearchExpectation& expectation,
                                      const SuiteOptions& options);

/// All of a script's, in its own run or else in that of `repair`. If `options` ask
/// for pictures and `before` isn't null, each gets a comparison with that setup.
[[nodiscard]] SearchReports run_searches(const GameType& game, const Setup& setup,
                                         const Script& script, const Repair* repair,
                                         const Setup* before, const SuiteOptions& options);

/// Null if they all hold.
[[nodiscard]] const SearchReport* first_failure(const SearchReports& reports);

/// The first that holds only as far as a budget or the memory let it search; or null.
[[nodiscard]] const SearchReport* first_cut_short(const SearchReports& reports);

/// One found a way to what should be unreachable. No timing of the test's own inputs changes that.
[[nodiscard]] bool forbids_repair(const SearchReports& reports);

}  // namespace surefoot
