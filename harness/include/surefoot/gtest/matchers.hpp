#pragma once

// For `EXPECT_THAT(driver, ...)`.

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "surefoot/gtest/driver.hpp"

namespace surefoot {

/// The field's present value: `FieldIs("vy", Lt(0))`, `FieldIs("on_floor", true)`.
[[nodiscard]] ::testing::Matcher<const Driver&> FieldIs(const std::string& name,
                                                        const ::testing::Matcher<double>& value);

/// See `Driver::satisfies`.
[[nodiscard]] ::testing::Matcher<const Driver&> Satisfies(const std::string& expectation);

/// See `Driver::matches_golden`.
[[nodiscard]] ::testing::Matcher<const Driver&> MatchesGolden(const std::filesystem::path& golden);

}  // namespace surefoot
