// Not for users to include: `harness/fit.hpp` brings it.
#pragma once

#include <functional>

namespace surefoot {

/// Told the share of the work that is done, from 0 to 1, perhaps from several threads. May be
/// empty.
using Progress = std::function<void(double)>;

}  // namespace surefoot
