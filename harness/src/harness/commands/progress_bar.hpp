#pragma once

#include <string>

#include "surefoot/harness/command.hpp"
#include "surefoot/harness/progress.hpp"

namespace surefoot {

/// A bar on `context.err` if that is a terminal, once the work has lasted long enough to be
/// noticed. The bar is wiped when the last copy of the result is destroyed.
[[nodiscard]] Progress progress_bar(Context& context, std::string label);

}  // namespace surefoot
