#pragma once

#include <span>
#include <string>

#include "harness/suite/conformance/conformance.hpp"

namespace surefoot {

[[nodiscard]] std::string conformance_text(std::span<const conformance::CheckResult> results);
[[nodiscard]] std::string conformance_json(std::span<const conformance::CheckResult> results);

}  // namespace surefoot
