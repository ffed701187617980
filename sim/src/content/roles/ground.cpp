// Guesses which of a map's tiles and objects are solid.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/roles/assignment.hpp"
#include "content/roles/motion.hpp"

namespace surefoot {
namespace {

using topic::kCollision, topic::kGround, topic::kLiquid, topic::kMain, topic::kMaterial,
    topic::kMoving, topic::kOther, topic::kPlatform, topic::kScenery, topic::kTrigger;

constexpr Topics kNotGround = kOther | kLiquid | kScenery;

bool is_tile(const Member& member) { return member.object == nullptr || member.object->is_tile; }

// Whether it has no role yet, has a size, and has no label that rules out its being solid.
bool is_undecided(const Member& member) {
  if (member.decision.role != Role::kNone || member.shapes.front().points.size() < 2) return false;
  if (denies(member.hints, kCollision)) return false;
  return find_hint(member.hints, kCollision) != nullptr ||
         find_hint(member.hints, kNotGround) == nullptr;
}

bool is_plain_shape(const Member& member) {
  return !is_tile(member) &&
         std::all_of(member.hints.begin(), member.hints.end(), [](const Hint& c) {
           return c.source != Source::kClass && (c.topics & kTrigger) == 0;
         });
}

bool has_mark(const Member& member) { return find_hint(member.hints, kCollision) != nullptr; }

bool may_be_ground(const RoleLayer& layer) {
  return !denies(layer.hints, kCollision) && find_hint(layer.hints, kOther | kLiquid) == nullptr;
}

template <class Test>
bool any_member(const RoleLayer& layer, Test test) {
  return std::any_of(layer.members.begin(), layer.members.end(), test);
}

bool has_solids(const RoleLayer& layer) {
  return any_member(layer, [](const Member& member) {
    return member.decision.role == Role::kSolid &&
           (member.object == nullptr || !has_motion(*member.object));
  });
}

Decision by_layer(const RoleLayer& layer, std::string rule) {
  return {Role::kSolid, std::move(rule), layer.source->labels.name, true};
}

// What to list for a member alone: its class or name, else an IntGrid value's number.
std::string own_name(const Member& member) {
  for (const Hint& hint : member.hints) {
    if (hint.source != Source::kProperty) return hint.name;
  }
  const std::string* value = find_property(*member.labels.front(), "value");
  return value != nullptr && member.object == nullptr ? "value=" + *value : std::string();
}

// For a layer whose purpose is collision: one that is named so, or an IntGrid.
void assign_collision_layer(RoleLayer& layer, const Hint* named, const Project& project) {
  const bool is_grid = layer.source->kind == LayerKind::kIntGrid;
  const auto is_platform = [](const Member& m) { return find_hint(m.hints, kPlatform) != nullptr; };
  const bool sets_platforms_apart =
      !project.roles.contains(Role::kOneWay) &&
      any_member(layer, [&](const Member& m) { return is_undecided(m) && !is_platform(m); });
  for (Member& member : layer.members) {
    if (!is_undecided(member)) {
      const Hint* other = find_hint(member.hints, kOther);
      if (other != nullptr && !denies(member.hints, kCollision)) {
        member.passed_over = decision_from(Role::kSolid, *other, "");
      }
      continue;
    }
    const Hint* own = find_hint(member.hints, kCollision | kGround | kMaterial);
    const bool moves = member.object != nullptr && has_motion(*member.object);
    if (sets_platforms_apart && is_platform(member) && !moves) {
      member.decision = decision_from(Role::kOneWay, *find_hint(member.hints, kPlatform), "");
      member.decision.rule += " among other solids";
      member.decision.doubtful = member.shapes.front().closed;
    } else if (is_grid) {
      const bool is_alone = layer.members.size() == 1 && named != nullptr;
      const bool is_sure = own != nullptr || (is_alone && member.labels.front()->name.empty());
      const std::string name = own_name(member);
      member.decision = {Role::kSolid, fmt::format("IntGrid value '{}'", name), name, !is_sure};
    } else {
      member.decision = decision_from(Role::kSolid, *named, "layer ");
      const auto unknown =
          std::find_if(member.hints.begin(), member.hints.end(), [](const Hint& c) {
            return c.source == Source::kClass && (c.doubtful || (c.topics & kTrigger) != 0);
          });
      if (own == nullptr && unknown != member.hints.end()) {
        member.decision.name = unknown->name;
        member.decision.doubtful = true;
      }
    }
  }
}

// Objects that say what they are count in any layer.
void assign_marked_objects(RoleLayer& layer) {
  const Hint* moving_layer = find_hint(layer.hints, kMoving);
  for (Member& member : layer.members) {
    if (member.object == nullptr || !is_undecided(member)) continue;
    const Hint* hint = find_hint(member.hints, kCollision);
    if (hint == nullptr && !layer.is_scenery && may_be_ground(layer)) {
      hint = find_hint(member.hints, kGround);
      const Hint* moving = find_hint(member.hints, kMoving);
      if (hint == nullptr && moving != nullptr && !moving->doubtful) hint = moving;
    }
    if (hint != nullptr) {
      member.decision = decision_from(Role::kSolid, *hint, "");
    } else if (moving_layer != nullptr && !moving_layer->doubtful) {
      member.decision = decision_from(Role::kSolid, *moving_layer, "layer ");
    }
  }
}

// Makes marked tiles solid, or else the whole of a layer that is named like ground. With `is_art`,
// the map has a collision layer, so tiles are only noted as passed over.
void assign_ordinary_layer(RoleLayer& layer, bool is_art) {
  const Hint* named = find_hint(layer.hints, kGround);
  const bool has_marks = any_member(layer, [](const Member& member) {
    return has_mark(member) && (member.object == nullptr || member.object->is_tile);
  });
  std::size_t marked_cells = 0;
  std::size_t unmarked_cells = 0;
  for (const Member& member : layer.members) {
    if (is_undecided(member)) (has_mark(member) ? marked_cells : unmarked_cells) += member.cells;
  }
  const bool has_ground_shapes = any_member(layer, [](const Member& member) {
    return !is_tile(member) && member.decision.role == Role::kSolid && !has_motion(*member.object);
  });
  for (Member& member : layer.members) {
    if (!is_undecided(member)) continue;
    Decision& decision = is_art && is_tile(member) ? member.passed_over : member.decision;
    const Hint* own = find_hint(member.hints, kCollision);
    if (own == nullptr && named == nullptr) own = find_hint(member.hints, kGround);
    if (own != nullptr) {
      decision = decision_from(Role::kSolid, *own, "");
    } else if (named != nullptr && !(has_marks && is_tile(member))) {
      decision = decision_from(Role::kSolid, *named, "layer ");
    } else if (named != nullptr && unmarked_cells > marked_cells) {
      member.passed_over = decision_from(Role::kSolid, *named, "layer ");
    } else if (has_ground_shapes && is_plain_shape(member) && member.labels.front()->name.empty()) {
      decision = by_layer(layer, "a plain shape among solid ones");
    }
  }
}

// In a map that names no ground, the first of these that finds anything is taken.
void guess_unnamed_ground(std::vector<RoleLayer>& layers) {
  const auto has_tiles = [](const RoleLayer& layer) {
    return may_be_ground(layer) && any_member(layer, [](const Member& m) {
             return m.object == nullptr && is_undecided(m);
           });
  };
  const auto tile_layers = std::count_if(layers.begin(), layers.end(), has_tiles);
  const auto is_backdrop = [](const RoleLayer& c) {
    return find_hint(c.hints, kScenery) != nullptr;
  };
  bool found = false;
  const auto attempt = [&](const std::string& rule, auto fits) {
    if (found) return;
    for (RoleLayer& layer : layers) {
      if (!may_be_ground(layer)) continue;
      for (Member& member : layer.members) {
        if (!is_undecided(member) || !fits(layer, member)) continue;
        member.decision = by_layer(layer, rule);
        if (has_mark(member)) member.decision.name = find_hint(member.hints, kCollision)->name;
        found = true;
      }
    }
  };
  using Whole = const RoleLayer&;
  using Part = const Member&;
  const auto in_tiles = [&](Whole c, Part m) { return m.object == nullptr && !is_backdrop(c); };
  attempt("marked tiles in front", [&](Whole c, Part m) { return in_tiles(c, m) && has_mark(m); });
  attempt("the only marked tiles", [](Whole, Part m) { return has_mark(m); });
  attempt("the only tile layer",
          [&](Whole, Part m) { return m.object == nullptr && tile_layers == 1; });
  attempt("shapes with no class", [](Whole c, Part m) {
    return !c.is_scenery && find_hint(c.hints, kTrigger) == nullptr && is_plain_shape(m) &&
           m.labels.front()->name.empty();
  });
  attempt("tiles with collision shapes",
          [&](Whole c, Part m) { return in_tiles(c, m) && m.has_own_shapes; });
  attempt("named like a main layer", [&](Whole c, Part m) {
    return in_tiles(c, m) && find_hint(c.hints, kMain | kMaterial) != nullptr;
  });
  attempt("not named like scenery",
          [&](Whole c, Part m) { return in_tiles(c, m) && !c.is_scenery; });
  attempt("the foreground", in_tiles);
}

// Notes the members that got no role although their names allow them to be ground.
void note_leftovers(RoleLayer& layer, bool has_collision_layer) {
  if (!may_be_ground(layer) || find_hint(layer.hints, kScenery | kTrigger) != nullptr) return;
  const Hint* named = find_hint(layer.hints, kGround | kCollision);
  const bool is_used = any_member(layer, [](const Member& m) { return is_solid(m.decision.role); });
  for (Member& member : layer.members) {
    if (member.decision.role != Role::kNone || member.passed_over.role != Role::kNone) continue;
    const bool is_point = member.shapes.front().points.size() < 2;
    if (!is_undecided(member) && !is_point) continue;
    const Hint* own = find_hint(member.hints, kCollision | kGround);
    if (own != nullptr && (has_mark(member) || !layer.is_scenery)) {
      member.passed_over = decision_from(Role::kSolid, *own, "");
    } else if (is_used || layer.is_scenery) {
      continue;
    } else if (named != nullptr) {
      member.passed_over = decision_from(Role::kSolid, *named, "layer ");
    } else if (!has_collision_layer && !is_point &&
               (member.object == nullptr ||
                (is_plain_shape(member) && member.labels.front()->name.empty()))) {
      member.passed_over = by_layer(layer, "");
    }
  }
}

}  // namespace

void guess_ground(std::vector<RoleLayer>& layers, const Project& project) {
  bool has_collision_layer = false;
  for (RoleLayer& layer : layers) {
    const Hint* named = find_hint(layer.hints, kCollision);
    if (named == nullptr || denies(layer.hints, kCollision)) continue;
    assign_collision_layer(layer, named, project);
    // A property marks one layer; it doesn't say that the others are art.
    if (named->source != Source::kProperty && !named->doubtful && has_solids(layer)) {
      has_collision_layer = true;
    }
  }
  const bool grids_are_art = has_collision_layer;
  for (RoleLayer& layer : layers) {
    if (layer.source->kind != LayerKind::kIntGrid || layer.is_scenery || !may_be_ground(layer))
      continue;
    const Hint* named = find_hint(layer.hints, kGround);
    if (grids_are_art && named == nullptr) continue;
    assign_collision_layer(layer, named, project);
    has_collision_layer = has_collision_layer || has_solids(layer);
  }
  for (RoleLayer& layer : layers) {
    assign_marked_objects(layer);
    if (!layer.is_scenery && may_be_ground(layer))
      assign_ordinary_layer(layer, has_collision_layer);
  }
  if (std::none_of(layers.begin(), layers.end(), has_solids)) guess_unnamed_ground(layers);
  for (RoleLayer& layer : layers) {
    note_leftovers(layer, has_collision_layer && layer.source->kind != LayerKind::kIntGrid);
  }
}

Decision decision_from(Role role, const Hint& hint, std::string_view owner) {
  constexpr std::array kSources{"name", "class", "property"};
  const char* source = kSources.at(static_cast<std::size_t>(hint.source));
  return {role, fmt::format("{}{} '{}'", owner, source, hint.name), hint.name, hint.doubtful};
}

}  // namespace surefoot
