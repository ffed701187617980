#pragma once

#include <string>

#include "surefoot/harness/feel.hpp"

namespace surefoot::html {

/// Sections that plot the jump and the run, if they differ, and list the metrics that do.
[[nodiscard]] std::string feel_change(const Feel& before, const Feel& now);

}  // namespace surefoot::html
