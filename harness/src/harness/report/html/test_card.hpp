#pragma once

#include <cstddef>
#include <string>

#include "harness/report/html/shapes.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot::html {

/// The word, with a sign that doesn't depend on colour.
[[nodiscard]] std::string verdict_badge(Verdict verdict);

/// All that the page says of one test. `number` is its place on the page, from 1.
[[nodiscard]] std::string test_card(const TestResult& result, std::size_t number, bool open,
                                    const ReportOptions& options, Symbols& symbols);

}  // namespace surefoot::html
