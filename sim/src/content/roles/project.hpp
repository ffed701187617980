#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/error.hpp"
#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// Where one name is listed for two of these, the first wins. Ice combines with one-way.
enum class Role : std::uint8_t {
  kIgnore,
  kHazard,
  kLadder,
  kGoal,
  kSpawn,
  kOneWay,
  kIce,
  kSolid,
  kNone,
};

inline constexpr std::array<std::string_view, 9> kRoleNames{
    "ignore", "hazard", "ladder", "goal", "spawn", "one_way", "ice", "solid", "decoration"};

[[nodiscard]] inline std::string name_of(Role role) {
  return std::string(kRoleNames.at(static_cast<std::size_t>(role)));
}

[[nodiscard]] constexpr bool is_solid(Role role) {
  return role == Role::kSolid || role == Role::kOneWay || role == Role::kIce;
}

/// What the nearest `surefoot.toml` says about one level.
struct Project {
  /// Where it is; without one, just its name.
  std::string file = "surefoot.toml";
  /// The header of this level's table, to show in warnings: `[level."maps/two.tmx"]`.
  std::string level_header{};
  /// A role that is here is not guessed, even if its list is empty.
  std::map<Role, std::vector<std::string>> roles{};
  std::optional<Vec2> spawn{};
  std::optional<Rect> goal{};
};

/// `level_name` is the level in a file of several, or empty; `is_first` if the bare path means it
/// too. Throws `Error` for a fault anywhere in `[roles]` or `[level]`, and warns of a
/// `[level]` table whose file doesn't exist.
[[nodiscard]] Project read_project(const std::filesystem::path& level_file,
                                   const std::string& level_name, bool is_first,
                                   Warnings& warnings);

/// As a TOML string.
[[nodiscard]] std::string toml_quoted(std::string_view text);

}  // namespace surefoot
