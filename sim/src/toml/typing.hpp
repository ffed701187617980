#pragma once

// TOML as people type it: what can mean only one thing is mended, and the rest is explained.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot {

/// The index of the last character of the string or comment that opens at `start`, or `start` if
/// none does.
[[nodiscard]] std::size_t end_of_free_text(std::string_view text, std::size_t start);

/// Valid TOML for no-break spaces, `True` and `FALSE`, and the backslashes of a Windows path, line
/// for line. Nothing if the text has none of these.
[[nodiscard]] std::optional<std::string> mend_typing(std::string_view text);

/// The cause and the remedy, if a line that doesn't parse shows a common slip.
[[nodiscard]] std::optional<std::string> explain_slip(std::string_view line);

}  // namespace surefoot
