#pragma once

// Decides the role of every kind of tile and every object of a map, and reports on that.

#include <cstddef>
#include <string>
#include <vector>

#include "content/maps/map.hpp"
#include "content/roles/hints.hpp"
#include "content/roles/project.hpp"
#include "surefoot/core/level_description.hpp"

namespace surefoot {

struct Decision {
  Role role = Role::kNone;
  /// Why, in words.
  std::string rule{};
  /// The name that `[roles]` would list to the same effect.
  std::string name{};
  bool doubtful = false;
};

/// A kind of tile or an object, or one of its collision shapes if those have labels of their own.
struct Member {
  /// In the layer's `tiles` or `objects`.
  std::size_t index = 0;
  /// Null for a tile.
  const MapObject* object = nullptr;
  std::size_t cells = 0;
  /// A tile's are relative to its cell.
  std::vector<Shape> shapes{};
  bool has_own_shapes = false;
  /// Its own, then its layer's and its groups'. The first `own_labels` are its own.
  std::vector<const Labels*> labels{};
  std::size_t own_labels = 1;
  Hints hints{};

  Decision decision{};
  /// The name that makes it slippery, if any does.
  std::string ice{};
  /// A role that it may well have, and didn't get.
  Decision passed_over{};
  /// Among several spawns, the highest is taken.
  int spawn_rank = 0;
};

struct RoleLayer {
  const MapLayer* source = nullptr;
  /// Its own, and its groups' too if its own suggest nothing.
  Hints hints{};
  bool is_scenery = false;
  std::vector<Member> members{};
};

/// The result points into `map`. Image layers and unused tiles have no members. Throws `Error` at
/// `place` past a limit.
[[nodiscard]] std::vector<RoleLayer> assign_roles(const Map& map, const Project& project,
                                                  const std::string& place);

/// Decides which of the members that have no role yet are solid.
void guess_ground(std::vector<RoleLayer>& layers, const Project& project);

/// `owner` is "layer " for a layer's hint, and otherwise empty.
[[nodiscard]] Decision decision_from(Role role, const Hint& hint, std::string_view owner);

/// The rows that the `level` command prints.
[[nodiscard]] std::vector<LayerRole> summarise(const std::vector<RoleLayer>& layers);

/// Warns of doubtful guesses, and of what looks as if it mattered and has no role. Each warning
/// ends in lines for `surefoot.toml`.
void warn_of_doubts(const std::vector<RoleLayer>& layers, const Level& level,
                    const Project& project, const std::string& place, Warnings& warnings);

/// A warning for each name in `[roles]` that nothing in the map answers to.
[[nodiscard]] Warnings unmatched_names(const std::vector<RoleLayer>& layers, const Project& project,
                                       const std::string& place);

}  // namespace surefoot
