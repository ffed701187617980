// Not for users to include: `cli/main.hpp` brings it.
#pragma once

#include "surefoot/harness/command.hpp"

namespace surefoot {

/// `bench REPLAY [--tuning A]...`. Running it empties Google Benchmark's global list of benchmarks.
[[nodiscard]] Command bench_command();

}  // namespace surefoot
