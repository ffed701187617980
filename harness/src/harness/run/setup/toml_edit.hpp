#pragma once

// Changing one key of valid TOML text, and leaving its comments, layout and order alone. Keys are
// whole dotted ones, in any letter case, and their values are no lists.

#include <string>
#include <string_view>

namespace surefoot {

/// `value` is TOML: `440`, `"box"`. A new key follows the last of its group, written in the same
/// manner, or else starts a table.
[[nodiscard]] std::string with_key(const std::string& text, std::string_view key,
                                   std::string_view value);

/// A line that ends in a comment becomes a comment, since that would make no sense alone.
[[nodiscard]] std::string without_key(const std::string& text, std::string_view key);

[[nodiscard]] std::string toml_string(std::string_view text);

}  // namespace surefoot
