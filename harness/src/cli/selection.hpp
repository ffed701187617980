#pragma once

#include <span>

#include "surefoot/harness/sweep.hpp"

namespace surefoot {

/// Throws `Error` for a key of `overrides` or `grid` that none of `tests` has in any row, since a
/// pass would then say nothing about it. Give it the tests of all shards.
void check_overrides_apply(const GameType& game, std::span<const TestCase> tests,
                           const Recipe& overrides, const SweepGrid& grid = {});

}  // namespace surefoot
