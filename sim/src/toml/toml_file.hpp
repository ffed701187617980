#pragma once

// What the readers of levels, tunings and project files share. Not installed.

#include <toml++/toml.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

/// Parses decoded text. Throws `Error` at "path:line" with the cause.
[[nodiscard]] toml::table parse_toml(std::string_view text, const std::filesystem::path& path);

/// Reads a file in any encoding that `decode_text` knows, and parses it.
[[nodiscard]] toml::table read_toml_file(const std::filesystem::path& path);

/// "file:line" of a parsed value.
[[nodiscard]] std::string place_of(const toml::node& node);

/// Null if it is absent. Letter case is ignored.
[[nodiscard]] const toml::node* find_key(const toml::table& table, std::string_view key);

/// A value or an empty table, under its whole dotted key.
struct Leaf {
  std::string key;
  const toml::node* node;
};

/// In the file's order, so that the first mistake is the one reported.
[[nodiscard]] std::vector<Leaf> leaves_of(const toml::table& table);

/// Throws `Error` for a key that isn't `known`, with the nearest one, or that is there in two
/// letter cases.
void check_keys(const toml::table& table, std::initializer_list<std::string_view> known);

/// These throw `Error` at the value's place, naming `key`, if it has another type. An integer is a
/// number too, and numbers are finite.
[[nodiscard]] double as_number(const toml::node& node, std::string_view key);
[[nodiscard]] bool as_flag(const toml::node& node, std::string_view key);
[[nodiscard]] std::string as_text(const toml::node& node, std::string_view key);
[[nodiscard]] const toml::array& as_array(const toml::node& node, std::string_view key);
[[nodiscard]] const toml::table& as_table(const toml::node& node, std::string_view key);

}  // namespace surefoot
