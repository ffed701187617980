#pragma once

// Decides the role of every kind of tile and every object of a map.

#include <cstddef>
#include <string>
#include <vector>

#include "content/maps/map.hpp"
#include "content/roles/clues.hpp"
#include "content/roles/project.hpp"

namespace surefoot {

struct Verdict {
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
  Clues clues{};

  Verdict verdict{};
  /// The name that makes it slippery, if any does.
  std::string ice{};
  /// A role that it may well have, and didn't get.
  Verdict passed_over{};
  /// Among several spawns, the highest is taken.
  int spawn_rank = 0;
};

struct CastLayer {
  const MapLayer* layer = nullptr;
  /// Its own, and those of its groups that they leave open.
  Clues clues{};
  bool is_scenery = false;
  std::vector<Member> members{};
};

/// The result points into `map`. Image layers and unused tiles have no members.
[[nodiscard]] std::vector<CastLayer> cast_roles(const Map& map, const Project& project);

}  // namespace surefoot
