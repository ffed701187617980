#include "content/roles/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "content/roles/motion.hpp"

namespace surefoot {
namespace {

using topic::kCollision, topic::kFront, topic::kGoal, topic::kGround, topic::kHazard, topic::kIce,
    topic::kLadder, topic::kLiquid, topic::kOneWay, topic::kOther, topic::kPlayer, topic::kScenery,
    topic::kStart, topic::kTrigger;

constexpr std::array<std::pair<Role, Topics>, 6> kGuesses{{{Role::kHazard, kHazard},
                                                           {Role::kLadder, kLadder},
                                                           {Role::kGoal, kGoal},
                                                           {Role::kSpawn, kPlayer | kStart},
                                                           {Role::kOneWay, kOneWay},
                                                           {Role::kIce, kIce}}};
constexpr Topics kAnyRole =
    kCollision | kGround | kHazard | kLadder | kGoal | kPlayer | kStart | kOneWay | kIce;
constexpr int kListedRank = 100;

bool has_labels(const TileShape& shape) {
  const Labels& labels = shape.labels;
  return !labels.name.empty() || !labels.classes.empty() || !labels.properties.empty();
}

void add_members(Member whole, const Labels& labels, const Shape& outline,
                 const std::vector<TileShape>& shapes, RoleLayer& layer) {
  whole.labels = {&labels, &layer.source->labels};
  for (const Labels& group : layer.source->groups) whole.labels.push_back(&group);
  whole.hints = hints_in(labels);
  whole.has_own_shapes = !shapes.empty();
  std::vector<Shape> plain;
  if (shapes.empty()) plain.push_back(outline);
  for (const TileShape& shape : shapes) {
    // A point in a tile is an anchor for the game's art.
    if (shape.shape.points.size() < 2) continue;
    if (!has_labels(shape)) {
      plain.push_back(shape.shape);
      continue;
    }
    Member& part = layer.members.emplace_back(whole);
    part.shapes = {shape.shape};
    part.labels.insert(part.labels.begin(), &shape.labels);
    part.own_labels = 2;
    const Hints hints = hints_in(shape.labels);
    part.hints.insert(part.hints.begin(), hints.begin(), hints.end());
  }
  const bool has_parts = !layer.members.empty() && layer.members.back().index == whole.index;
  if (plain.empty() && has_parts) return;
  whole.shapes = plain.empty() ? std::vector{outline} : std::move(plain);
  layer.members.push_back(std::move(whole));
}

RoleLayer gather(const MapLayer& source) {
  RoleLayer layer{.source = &source, .hints = hints_in(source.labels)};
  for (const Labels& group : source.groups) {
    if (find_hint(layer.hints, kAnyRole | kScenery | kFront | kOther | kLiquid) != nullptr) {
      // A layer in a group of scenery is scenery too, unless it is named like `collision`.
      const Hints outer = hints_in(group);
      const Hint* scenery = find_hint(outer, kScenery);
      if (scenery != nullptr && find_hint(layer.hints, kCollision) == nullptr) {
        layer.hints = {*scenery};
      }
      continue;
    }
    for (Hint& hint : hints_in(group)) layer.hints.push_back(std::move(hint));
  }
  layer.is_scenery = find_hint(layer.hints, kScenery | kFront) != nullptr &&
                     find_hint(layer.hints, kAnyRole) == nullptr;

  std::vector<std::size_t> counts(source.tiles.size() + 1);
  for (const Chunk& chunk : source.chunks) {
    for (const std::uint32_t cell : chunk.cells) ++counts.at(cell);
  }
  for (std::size_t i = 0; i < source.tiles.size(); ++i) {
    const Tile& tile = source.tiles[i];
    if (counts[i + 1] == 0) continue;
    add_members({.index = i, .cells = counts[i + 1]}, tile.labels, Shape::of(tile.box), tile.shapes,
                layer);
  }
  for (std::size_t i = 0; i < source.objects.size(); ++i) {
    const MapObject& object = source.objects[i];
    add_members({.index = i, .object = &object}, object.labels, object.outline, object.shapes,
                layer);
  }
  return layer;
}

const std::string* listed_name(const Project& project, Role role, const Labels& labels) {
  const auto names = project.roles.find(role);
  if (names == project.roles.end()) return nullptr;
  for (const std::string& name : names->second) {
    if (has_name(labels, name)) return &name;
  }
  return nullptr;
}

Decision listed(const Project& project, const Member& member, std::size_t from, std::size_t to) {
  for (std::size_t i = from; i < to; ++i) {
    for (const auto& entry : project.roles) {
      if (const std::string* name = listed_name(project, entry.first, *member.labels[i])) {
        return {entry.first, fmt::format("'{}' in surefoot.toml", *name), *name};
      }
    }
  }
  return {};
}

Decision guessed(const Project& project, const Hints& hints, Topics denied,
                 std::string_view owner) {
  for (const auto& [role, topics] : kGuesses) {
    if (project.roles.contains(role) || (topics & denied) != 0) continue;
    const Hint* hint = find_hint(hints, topics);
    if (hint == nullptr) continue;
    // A player or a weapon with a `damage` is no hazard.
    const bool is_weak = hint->source == Source::kProperty && role == Role::kHazard &&
                         (hint->doubtful || folded(hint->name) == "damage");
    if (is_weak && find_hint(hints, kPlayer | kOther) != nullptr) continue;
    return decision_from(role, *hint, owner);
  }
  return {};
}

int rank_spawn(const Member& member, const RoleLayer& layer, bool by_own_name) {
  const Hints& hints = by_own_name ? member.hints : layer.hints;
  const bool is_player = find_hint(hints, kPlayer) != nullptr;
  const bool is_start = find_hint(hints, kStart) != nullptr;
  if (find_hint(member.hints, kOther | kTrigger) != nullptr && !(by_own_name && is_player))
    return 0;
  if (find_hint(layer.hints, kOther) != nullptr && !is_player) return 0;
  const int words = 1 + (is_player ? 2 : 0) + (is_start ? 1 : 0);
  return words + (by_own_name ? 5 : 0) + (member.decision.doubtful ? 0 : 10);
}

// Decides every role but plain ground, which depends on the rest of the map.
void assign_role(const Project& project, const RoleLayer& layer, Member& member) {
  for (const Labels* labels : member.labels) {
    if (const std::string* name = listed_name(project, Role::kIgnore, *labels)) {
      member.decision = {Role::kIgnore, fmt::format("'{}' in surefoot.toml", *name), *name};
      return;
    }
  }
  Topics denied = 0;
  for (const Hint& hint : member.hints) denied |= hint.denies;
  const Decision own_listed = listed(project, member, 0, member.own_labels);
  const Decision layer_listed = listed(project, member, member.own_labels, member.labels.size());
  Decision own = guessed(project, member.hints, denied, "");
  Decision outer = guessed(project, layer.hints, denied, "layer ");
  if (find_hint(member.hints, kOther | kScenery) != nullptr && outer.role != Role::kHazard) {
    outer = {};
  }
  if (layer.is_scenery && member.object == nullptr && layer_listed.role == Role::kNone) {
    if (find_hint(layer.hints, kFront) != nullptr) member.passed_over = own;
    own = {};
  }
  // A doubtful guess about a tile gives way to what the project file says of its layer.
  if (own.doubtful && layer_listed.role != Role::kNone) own = {};
  // The ice on a one-way layer, or on a layer of spikes, doesn't change what that is.
  if (own.role == Role::kIce && (layer_listed.role < Role::kIce || outer.role < Role::kIce))
    own = {};

  for (const Decision* decision :
       std::array<const Decision*, 4>{&own_listed, &own, &layer_listed, &outer}) {
    if (decision->role == Role::kNone) continue;
    member.decision = *decision;
    if (decision->role != Role::kSpawn) return;
    // A `slime` in a layer of spawns is hardly the player.
    if (decision == &outer && std::ranges::any_of(member.hints, [](const Hint& hint) {
          return hint.doubtful && hint.source != Source::kProperty;
        })) {
      member.decision.doubtful = true;
    }
    member.spawn_rank = project.roles.contains(Role::kSpawn)
                            ? kListedRank + (decision == &own_listed ? 1 : 0)
                            : rank_spawn(member, layer, decision == &own);
    if (member.spawn_rank > 0) return;
    member.decision = {};
  }
}

std::string ice_name(const Project& project, const RoleLayer& layer, const Member& member) {
  if (project.roles.contains(Role::kIce)) {
    for (const Labels* labels : member.labels) {
      if (const std::string* name = listed_name(project, Role::kIce, *labels)) return *name;
    }
    return {};
  }
  if (member.decision.role == Role::kIce) return member.decision.name;
  if (member.decision.role != Role::kOneWay || denies(member.hints, kIce)) return {};
  const Hint* hint = find_hint(member.hints, kIce);
  if (hint == nullptr) hint = find_hint(layer.hints, kIce);
  return hint != nullptr ? hint->name : std::string();
}

// A line that a platform follows is no part of the level, even in a collision layer.
void set_paths_aside(const Map& map, std::vector<RoleLayer>& layers) {
  const Paths paths(map);
  std::set<const MapObject*> followed;
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) followed.insert(paths.followed_by(object));
  }
  followed.erase(nullptr);
  for (RoleLayer& layer : layers) {
    for (Member& member : layer.members) {
      if (followed.contains(member.object))
        member.decision = {Role::kIgnore, "another object's path"};
    }
  }
}

}  // namespace

std::vector<RoleLayer> assign_roles(const Map& map, const Project& project) {
  std::vector<RoleLayer> layers;
  layers.reserve(map.layers.size());
  for (const MapLayer& layer : map.layers) layers.push_back(gather(layer));
  for (RoleLayer& layer : layers) {
    for (Member& member : layer.members) assign_role(project, layer, member);
  }
  set_paths_aside(map, layers);
  if (!project.roles.contains(Role::kSolid)) guess_ground(layers, project);
  // If the ground turned out to be in a layer named like scenery, its spikes and ladders count too.
  for (RoleLayer& layer : layers) {
    const bool is_ground = std::any_of(
        layer.members.begin(), layer.members.end(),
        [](const Member& m) { return m.object == nullptr && m.decision.role == Role::kSolid; });
    if (!layer.is_scenery || !is_ground) continue;
    layer.is_scenery = false;
    for (Member& member : layer.members) {
      const Decision ground = std::exchange(member.decision, {});
      member.passed_over = {};
      assign_role(project, layer, member);
      if (member.decision.role == Role::kNone) member.decision = ground;
    }
  }
  for (RoleLayer& layer : layers) {
    for (Member& member : layer.members) {
      if (is_solid(member.decision.role)) member.ice = ice_name(project, layer, member);
    }
  }
  return layers;
}

}  // namespace surefoot
