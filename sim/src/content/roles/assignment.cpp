#include "content/roles/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "content/maps/limits.hpp"
#include "content/roles/motion.hpp"
#include "content/roles/spawn.hpp"

namespace surefoot {
namespace {

using topic::kCollision, topic::kFront, topic::kGoal, topic::kGround, topic::kHazard, topic::kIce,
    topic::kLadder, topic::kLiquid, topic::kOneWay, topic::kOther, topic::kPlayer, topic::kScenery,
    topic::kStart;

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

// The room that members take. Each copies its thing's hints, and may quote its layer's labels.
std::uint64_t bytes_of_members(const MapLayer& layer) {
  std::uint64_t shared = sizeof(Member) + 2 * bytes_in(layer.labels);
  for (const Labels& group : layer.groups) shared += sizeof(void*) + 2 * bytes_in(group);
  std::uint64_t bytes = 0;
  const auto add = [&](const Labels& labels, const std::vector<TileShape>& shapes) {
    const auto parts = static_cast<std::uint64_t>(std::ranges::count_if(shapes, has_labels));
    bytes += (1 + parts) * (shared + bytes_in(labels));
  };
  for (const Tile& tile : layer.tiles) add(tile.labels, tile.shapes);
  for (const MapObject& object : layer.objects) add(object.labels, object.shapes);
  return bytes;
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
    return decision_from(role, *hint, owner);
  }
  return {};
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
  // A `ladder` among the items may be one to pick up.
  if (own.role != Role::kNone && own.role != Role::kSpawn &&
      find_hint(layer.hints, topic::kSpawned) != nullptr) {
    own.doubtful = true;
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
    member.spawn_rank = project.roles.contains(Role::kSpawn)
                            ? kListedRank + (decision == &own_listed ? 1 : 0)
                            : weigh_spawn(member, layer, decision == &own);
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

// A line that something follows is no part of the level, even in a collision layer.
void set_paths_aside(const Paths& paths, std::vector<RoleLayer>& layers) {
  for (RoleLayer& layer : layers) {
    for (Member& member : layer.members) {
      if (paths.use_of(member.object) == PathUse::kSure) {
        member.decision = {Role::kIgnore, "another object's path"};
        member.spawn_rank = 0;
      }
    }
  }
}

Topics topics_of_role(Role role) {
  for (const auto& [each, topics] : kGuesses) {
    if (each == role) return topics | (is_solid(role) ? kCollision : 0);
  }
  return role == Role::kSolid ? kCollision | kGround : 0;
}

// Notes where a 0 or an empty text would have changed the role, had it been a boolean.
void doubt_unread_flags(const Project& project, const Hints& hints, Member& member) {
  Decision& decision = member.decision;
  const Topics has = topics_of_role(decision.role) | (member.ice.empty() ? 0 : kIce);
  for (const Hint& hint : hints) {
    Decision said;
    for (const Role role :
         {Role::kSolid, Role::kIce, Role::kOneWay, Role::kLadder, Role::kHazard}) {
      const Topics own = role == Role::kSolid ? kCollision : topics_of_role(role) & ~kCollision;
      if ((hint.may_say & own & ~has) != 0 && !project.roles.contains(role)) {
        said = decision_from(role, hint, "");
      }
    }
    // Had it been a mark, the tiles without it wouldn't be solid.
    if (member.object == nullptr && (hint.may_say & has & kCollision) != 0) {
      said = decision_from(Role::kSolid, hint, "");
    }
    if (decision.role == Role::kNone) {
      if (said.role != Role::kNone) member.passed_over = said;
    } else if (!decision.doubtful && (said.role != Role::kNone || (hint.may_deny & has) != 0)) {
      decision.rule += fmt::format(", as '{}' is neither true nor false", hint.name);
      decision.doubtful = true;
    }
  }
}

// Doubts that depend on the role that a member ended up with.
void add_doubts(const Project& project, const Paths& paths, const RoleLayer& layer,
                Member& member) {
  Decision& decision = member.decision;
  if (decision.role == Role::kIgnore || project.roles.contains(decision.role)) return;
  if (decision.role != Role::kNone && paths.use_of(member.object) == PathUse::kPossible) {
    decision.rule += ", though it may be another object's path";
    decision.doubtful = true;
  }
  doubt_unread_flags(project, member.hints, member);
  doubt_unread_flags(project, layer.hints, member);
}

}  // namespace

std::vector<RoleLayer> assign_roles(const Map& map, const Project& project,
                                    const std::string& place) {
  MapTally bytes(kByteLimit);
  for (const MapLayer& layer : map.layers) bytes.add(bytes_of_members(layer), place);
  std::vector<RoleLayer> layers;
  layers.reserve(map.layers.size());
  for (const MapLayer& layer : map.layers) layers.push_back(gather(layer));
  for (RoleLayer& layer : layers) {
    for (Member& member : layer.members) assign_role(project, layer, member);
  }
  const Paths paths(map);
  set_paths_aside(paths, layers);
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
      add_doubts(project, paths, layer, member);
    }
  }
  return layers;
}

}  // namespace surefoot
