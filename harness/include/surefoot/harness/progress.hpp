#pragma once

#include <functional>
#include <string>

namespace surefoot {

struct Context;

/// Told the share of the work that is done, from 0 to 1, perhaps from several threads. May be
/// empty.
using Progress = std::function<void(double)>;

/// A bar on `context.err` if that is a terminal, once the work has lasted long enough to be
/// noticed. The bar is wiped when the last copy of the result is destroyed.
[[nodiscard]] Progress progress_bar(Context& context, std::string label);

}  // namespace surefoot
