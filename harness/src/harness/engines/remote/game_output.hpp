#pragma once

// A game's own words, made fit for an error message.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::remote {

/// Starts the part of an error that quotes the game's output.
inline constexpr std::string_view kPrintedHeading = "\n  It printed:";

/// One line of valid UTF-8, with no control character but tabs, and cut short if it is long.
[[nodiscard]] std::string printable(std::string_view line);

/// Each line of `text` on a new line behind a bar, with its own indentation. A long text loses its
/// middle, as languages differ in which end of a traceback matters.
[[nodiscard]] std::string quote_lines(std::string_view text);

[[nodiscard]] bool has_mark(std::string_view line, const std::vector<std::string>& marks);

/// The lines of a log that hold one of `marks`, and its last lines, quoted under a heading. Empty
/// if there are none.
[[nodiscard]] std::string excerpt_of(const std::filesystem::path& log,
                                     const std::vector<std::string>& marks,
                                     bool show_last_lines = true);

}  // namespace surefoot::remote
