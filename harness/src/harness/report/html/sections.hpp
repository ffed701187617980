#pragma once

// The large parts of the page.

#include "harness/report/html/symbols.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot::html {

/// All that the page says of one test. `number` is its place on the page, from 1.
[[nodiscard]] std::string test_card(const TestResult& result, std::size_t number, bool open,
                                    const ReportOptions& options, Symbols& symbols);

/// A `<figure>` of a test's runs on their level, which report.js can play, or of `Scene::field`
/// over time. Empty if there is nothing to show.
[[nodiscard]] std::string picture(const TestResult& result, Symbols& symbols);

/// The section on what changed in the tuning, with the feel before and after; empty if nothing did.
/// Tests with the same changes are one group, and the largest group comes first.
[[nodiscard]] std::string retunes(std::span<const TestResult> results, const GameType& game);

/// The map and the findings of each `expect` line that searches.
[[nodiscard]] std::string searches(const TestResult& result);

}  // namespace surefoot::html
