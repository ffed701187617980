#include "content/roles/casting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "content/roles/ground.hpp"
#include "content/roles/motion.hpp"

namespace surefoot {
namespace {

using sense::kCollision, sense::kFront, sense::kGoal, sense::kGround, sense::kHazard, sense::kIce,
    sense::kLadder, sense::kLiquid, sense::kOneWay, sense::kOther, sense::kPlayer, sense::kScenery,
    sense::kStart, sense::kTrigger;

constexpr std::array<std::pair<Role, Senses>, 6> kGuesses{{{Role::kHazard, kHazard},
                                                           {Role::kLadder, kLadder},
                                                           {Role::kGoal, kGoal},
                                                           {Role::kSpawn, kPlayer | kStart},
                                                           {Role::kOneWay, kOneWay},
                                                           {Role::kIce, kIce}}};
constexpr Senses kAnyRole =
    kCollision | kGround | kHazard | kLadder | kGoal | kPlayer | kStart | kOneWay | kIce;
constexpr int kListedRank = 100;

bool has_labels(const TileShape& shape) {
  const Labels& labels = shape.labels;
  return !labels.name.empty() || !labels.classes.empty() || !labels.properties.empty();
}

void add_members(Member whole, const Labels& labels, const Shape& outline,
                 const std::vector<TileShape>& shapes, CastLayer& cast) {
  whole.labels = {&labels, &cast.layer->labels};
  for (const Labels& group : cast.layer->groups) whole.labels.push_back(&group);
  whole.clues = clues_in(labels);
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
    Member& part = cast.members.emplace_back(whole);
    part.shapes = {shape.shape};
    part.labels.insert(part.labels.begin(), &shape.labels);
    part.own_labels = 2;
    const Clues clues = clues_in(shape.labels);
    part.clues.insert(part.clues.begin(), clues.begin(), clues.end());
  }
  const bool has_parts = !cast.members.empty() && cast.members.back().index == whole.index;
  if (plain.empty() && has_parts) return;
  whole.shapes = plain.empty() ? std::vector{outline} : std::move(plain);
  cast.members.push_back(std::move(whole));
}

CastLayer gather(const MapLayer& layer) {
  CastLayer cast{.layer = &layer, .clues = clues_in(layer.labels)};
  for (const Labels& group : layer.groups) {
    if (find_clue(cast.clues, kAnyRole | kScenery | kFront | kOther | kLiquid) != nullptr) {
      // Only a word that is as strong as `collision` gets out of a group of scenery.
      const Clues outer = clues_in(group);
      const Clue* scenery = find_clue(outer, kScenery);
      if (scenery != nullptr && find_clue(cast.clues, kCollision) == nullptr) {
        cast.clues = {*scenery};
      }
      continue;
    }
    for (Clue& clue : clues_in(group)) cast.clues.push_back(std::move(clue));
  }
  cast.is_scenery = find_clue(cast.clues, kScenery | kFront) != nullptr &&
                    find_clue(cast.clues, kAnyRole) == nullptr;

  std::vector<std::size_t> counts(layer.tiles.size() + 1);
  for (const Chunk& chunk : layer.chunks) {
    for (const std::uint32_t cell : chunk.cells) ++counts.at(cell);
  }
  for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
    const Tile& tile = layer.tiles[i];
    if (counts[i + 1] == 0) continue;
    add_members({.index = i, .cells = counts[i + 1]}, tile.labels, Shape::of(tile.box), tile.shapes,
                cast);
  }
  for (std::size_t i = 0; i < layer.objects.size(); ++i) {
    const MapObject& object = layer.objects[i];
    add_members({.index = i, .object = &object}, object.labels, object.outline, object.shapes,
                cast);
  }
  return cast;
}

const std::string* listed_name(const Project& project, Role role, const Labels& labels) {
  const auto names = project.roles.find(role);
  if (names == project.roles.end()) return nullptr;
  for (const std::string& name : names->second) {
    if (answers_to(labels, name)) return &name;
  }
  return nullptr;
}

Verdict listed(const Project& project, const Member& member, std::size_t from, std::size_t to) {
  for (std::size_t i = from; i < to; ++i) {
    for (const auto& entry : project.roles) {
      if (const std::string* name = listed_name(project, entry.first, *member.labels[i])) {
        return {entry.first, fmt::format("'{}' in surefoot.toml", *name), *name};
      }
    }
  }
  return {};
}

Verdict guessed(const Project& project, const Clues& clues, Senses denied, std::string_view owner) {
  for (const auto& [role, senses] : kGuesses) {
    if (project.roles.contains(role) || (senses & denied) != 0) continue;
    const Clue* clue = find_clue(clues, senses);
    if (clue == nullptr) continue;
    // A player or a weapon with a `damage` is no hazard.
    const bool is_hint = clue->source == Source::kProperty && role == Role::kHazard &&
                         (clue->doubtful || folded(clue->name) == "damage");
    if (is_hint && find_clue(clues, kPlayer | kOther) != nullptr) continue;
    return verdict_from(role, *clue, owner);
  }
  return {};
}

int rank_spawn(const Member& member, const CastLayer& cast, bool by_own_name) {
  const Clues& clues = by_own_name ? member.clues : cast.clues;
  const bool is_player = find_clue(clues, kPlayer) != nullptr;
  const bool is_start = find_clue(clues, kStart) != nullptr;
  if (find_clue(member.clues, kOther | kTrigger) != nullptr && !(by_own_name && is_player))
    return 0;
  if (find_clue(cast.clues, kOther) != nullptr && !is_player) return 0;
  const int words = 1 + (is_player ? 2 : 0) + (is_start ? 1 : 0);
  return words + (by_own_name ? 5 : 0) + (member.verdict.doubtful ? 0 : 10);
}

// Every role but plain ground, which depends on the rest of the map.
void cast_member(const Project& project, const CastLayer& cast, Member& member) {
  for (const Labels* labels : member.labels) {
    if (const std::string* name = listed_name(project, Role::kIgnore, *labels)) {
      member.verdict = {Role::kIgnore, fmt::format("'{}' in surefoot.toml", *name), *name};
      return;
    }
  }
  Senses denied = 0;
  for (const Clue& clue : member.clues) denied |= clue.denies;
  const Verdict own_listed = listed(project, member, 0, member.own_labels);
  const Verdict layer_listed = listed(project, member, member.own_labels, member.labels.size());
  Verdict own = guessed(project, member.clues, denied, "");
  Verdict outer = guessed(project, cast.clues, denied, "layer ");
  if (find_clue(member.clues, kOther | kScenery) != nullptr && outer.role != Role::kHazard) {
    outer = {};
  }
  if (cast.is_scenery && member.object == nullptr && layer_listed.role == Role::kNone) {
    if (find_clue(cast.clues, kFront) != nullptr) member.passed_over = own;
    own = {};
  }
  // A doubt about a tile doesn't outweigh what the project says of its layer.
  if (own.doubtful && layer_listed.role != Role::kNone) own = {};
  // The ice on a one-way layer, or on a layer of spikes, doesn't change what that is.
  if (own.role == Role::kIce && (layer_listed.role < Role::kIce || outer.role < Role::kIce))
    own = {};

  for (const Verdict* verdict :
       std::array<const Verdict*, 4>{&own_listed, &own, &layer_listed, &outer}) {
    if (verdict->role == Role::kNone) continue;
    member.verdict = *verdict;
    if (verdict->role != Role::kSpawn) return;
    // A `slime` in a layer of spawns is hardly the player.
    if (verdict == &outer && std::ranges::any_of(member.clues, [](const Clue& clue) {
          return clue.doubtful && clue.source != Source::kProperty;
        })) {
      member.verdict.doubtful = true;
    }
    member.spawn_rank = project.roles.contains(Role::kSpawn)
                            ? kListedRank + (verdict == &own_listed ? 1 : 0)
                            : rank_spawn(member, cast, verdict == &own);
    if (member.spawn_rank > 0) return;
    member.verdict = {};
  }
}

std::string ice_name(const Project& project, const CastLayer& cast, const Member& member) {
  if (project.roles.contains(Role::kIce)) {
    for (const Labels* labels : member.labels) {
      if (const std::string* name = listed_name(project, Role::kIce, *labels)) return *name;
    }
    return {};
  }
  if (member.verdict.role == Role::kIce) return member.verdict.name;
  if (member.verdict.role != Role::kOneWay || denies(member.clues, kIce)) return {};
  const Clue* clue = find_clue(member.clues, kIce);
  if (clue == nullptr) clue = find_clue(cast.clues, kIce);
  return clue != nullptr ? clue->name : std::string();
}

// A line that a platform follows is no part of the level, even in a collision layer.
void set_paths_aside(const Map& map, std::vector<CastLayer>& layers) {
  const Paths paths(map);
  std::set<const MapObject*> followed;
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) followed.insert(paths.followed_by(object));
  }
  followed.erase(nullptr);
  for (CastLayer& cast : layers) {
    for (Member& member : cast.members) {
      if (followed.contains(member.object))
        member.verdict = {Role::kIgnore, "another object's path"};
    }
  }
}

}  // namespace

std::vector<CastLayer> cast_roles(const Map& map, const Project& project) {
  std::vector<CastLayer> layers;
  layers.reserve(map.layers.size());
  for (const MapLayer& layer : map.layers) layers.push_back(gather(layer));
  for (CastLayer& cast : layers) {
    for (Member& member : cast.members) cast_member(project, cast, member);
  }
  set_paths_aside(map, layers);
  if (!project.roles.contains(Role::kSolid)) guess_ground(layers, project);
  // If the ground turned out to be in a layer named like scenery, its spikes and ladders count too.
  for (CastLayer& cast : layers) {
    const bool is_ground = std::any_of(
        cast.members.begin(), cast.members.end(),
        [](const Member& m) { return m.object == nullptr && m.verdict.role == Role::kSolid; });
    if (!cast.is_scenery || !is_ground) continue;
    cast.is_scenery = false;
    for (Member& member : cast.members) {
      const Verdict ground = std::exchange(member.verdict, {});
      member.passed_over = {};
      cast_member(project, cast, member);
      if (member.verdict.role == Role::kNone) member.verdict = ground;
    }
  }
  for (CastLayer& cast : layers) {
    for (Member& member : cast.members) {
      if (is_solid(member.verdict.role)) member.ice = ice_name(project, cast, member);
    }
  }
  return layers;
}

}  // namespace surefoot
