#pragma once

#include <string>

#include "harness/report/html/footage.hpp"
#include "harness/report/html/shapes.hpp"
#include "surefoot/harness/results.hpp"

namespace surefoot::html {

/// A `<figure>` of the runs on their level, which report.js can play. Empty if there is no path.
[[nodiscard]] std::string picture(const TestResult& result, const Footage& footage,
                                  Symbols& symbols);

/// A `<figure>` of `Footage::field` over time. Empty if there is nothing to plot.
[[nodiscard]] std::string field_chart(const TestResult& result, const Footage& footage);

}  // namespace surefoot::html
