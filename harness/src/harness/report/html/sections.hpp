#pragma once

// The large parts of the page.

#include "harness/report/html/symbols.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot::html {

/// All that the page says of one test. `number` is its place on the page, from 1.
[[nodiscard]] std::string test_card(const TestResult& result, std::size_t number, bool open,
                                    const ReportOptions& options, Symbols& symbols);

/// A `<figure>` of a test's runs on their level, which the script can play, or of `Scene::field`
/// over time. Empty if there is nothing to show.
[[nodiscard]] std::string picture(const TestResult& result, Symbols& symbols);

/// The section on what changed in the tuning, with the feel before and after; empty if nothing did.
/// Tests with the same changes are one group, and the largest group comes first.
[[nodiscard]] std::string retunes(std::span<const TestResult> results, const GameType& game);

/// The table of a test's timing windows; empty if none was measured.
[[nodiscard]] std::string timing_windows(const TestResult& result);
/// `format_jump`, with its tick as a link. `jump` is an element of `result.jumps`.
[[nodiscard]] std::string jump_in_words(const TestResult& result, const JumpReport& jump);

/// The map and the findings of each `expect` line that searches.
[[nodiscard]] std::string searches(const TestResult& result, std::size_t number);
/// The `id` of the section on a test's `index`th search.
[[nodiscard]] std::string search_id(std::size_t number, std::size_t index);
/// `brief_search`, with links. A tick of a route that it found leads to the section `id`.
[[nodiscard]] std::string search_outcome(const SearchReport& report, std::string_view id);

}  // namespace surefoot::html
