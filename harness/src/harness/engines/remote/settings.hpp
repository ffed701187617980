#pragma once

#include <filesystem>

#include "harness/engines/remote/program.hpp"
#include "toml/toml_file.hpp"

namespace surefoot::remote {

/// The `[game]` table of `project_file`. Throws `Error` at the line of a mistake.
[[nodiscard]] Program read_game_table(const toml::table& table,
                                      const std::filesystem::path& project_file);

/// Reads the key `timeout`, if the table has it.
void read_timeout(const toml::table& table, Program& program);

/// The texts of a key that holds one, or a list of them.
[[nodiscard]] std::vector<const toml::node*> one_or_more(const toml::node& node);

}  // namespace surefoot::remote
