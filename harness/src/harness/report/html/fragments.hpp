#pragma once

// Small pieces of the page. Each takes text, unless it says otherwise, and returns markup.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "surefoot/harness/changes.hpp"

namespace surefoot::html {

/// Of any list about one test.
inline constexpr std::size_t kMostRows = 12;

[[nodiscard]] std::string code(std::string_view text);

/// One of the marks that page.html defines.
[[nodiscard]] std::string icon(std::string_view id);

/// A sample of the line that `run` is drawn with, and its name.
[[nodiscard]] std::string path_key(std::string_view run);

/// `tick 61`, which report.js turns into a button that goes there.
[[nodiscard]] std::string tick_link(std::uint64_t tick);

/// `jump.speed 420 → 395`.
[[nodiscard]] std::string change(const ValueChange& value);

/// A sign and a percentage, or nothing if the values are equal.
[[nodiscard]] std::string difference(double before, double now);

/// `head` and `rows` are markup. `left_out` counts the rows that aren't shown.
[[nodiscard]] std::string table(std::string_view head, std::string_view rows,
                                std::size_t left_out = 0);

/// Says that there are more, if there are.
[[nodiscard]] std::string more_note(std::size_t left_out);

/// `body` is markup. Without one there is no section.
[[nodiscard]] std::string section(std::string_view heading, std::string_view body);

}  // namespace surefoot::html
