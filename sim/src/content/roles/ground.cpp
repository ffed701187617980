#include "content/roles/ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/roles/motion.hpp"

namespace surefoot {
namespace {

using sense::kCollision, sense::kGround, sense::kLiquid, sense::kMain, sense::kMaterial,
    sense::kMoving, sense::kOther, sense::kPlatform, sense::kScenery, sense::kTrigger;

constexpr Senses kNotGround = kOther | kLiquid | kScenery;

bool is_tile(const Member& member) { return member.object == nullptr || member.object->is_tile; }

// Still undecided, with a size, and with nothing of its own against being solid.
bool is_open(const Member& member) {
  if (member.verdict.role != Role::kNone || member.shapes.front().points.size() < 2) return false;
  if (denies(member.clues, kCollision)) return false;
  return find_clue(member.clues, kCollision) != nullptr ||
         find_clue(member.clues, kNotGround) == nullptr;
}

bool is_plain_shape(const Member& member) {
  return !is_tile(member) &&
         std::all_of(member.clues.begin(), member.clues.end(), [](const Clue& c) {
           return c.source != Source::kClass && (c.senses & kTrigger) == 0;
         });
}

bool has_mark(const Member& member) { return find_clue(member.clues, kCollision) != nullptr; }

bool may_be_ground(const CastLayer& cast) {
  return !denies(cast.clues, kCollision) && find_clue(cast.clues, kOther | kLiquid) == nullptr;
}

template <class Test>
bool any_member(const CastLayer& cast, Test test) {
  return std::any_of(cast.members.begin(), cast.members.end(), test);
}

bool has_solids(const CastLayer& cast) {
  return any_member(cast, [](const Member& member) {
    return member.verdict.role == Role::kSolid &&
           (member.object == nullptr || !has_motion(*member.object));
  });
}

Verdict by_layer(const CastLayer& cast, std::string rule) {
  return {Role::kSolid, std::move(rule), cast.layer->labels.name, true};
}

// What to list for a member alone: its class or name, else an IntGrid value's number.
std::string own_name(const Member& member) {
  for (const Clue& clue : member.clues) {
    if (clue.source != Source::kProperty) return clue.name;
  }
  const std::string* value = find_property(*member.labels.front(), "value");
  return value != nullptr && member.object == nullptr ? "value=" + *value : std::string();
}

// A layer that is there to collide: one named so, or an IntGrid.
void cast_collision_layer(CastLayer& cast, const Clue* named, const Project& project) {
  const bool is_grid = cast.layer->kind == LayerKind::kIntGrid;
  const auto is_platform = [](const Member& m) { return find_clue(m.clues, kPlatform) != nullptr; };
  const bool sets_platforms_apart =
      !project.roles.contains(Role::kOneWay) &&
      any_member(cast, [&](const Member& m) { return is_open(m) && !is_platform(m); });
  for (Member& member : cast.members) {
    if (!is_open(member)) {
      const Clue* other = find_clue(member.clues, kOther);
      if (other != nullptr && !denies(member.clues, kCollision)) {
        member.passed_over = verdict_from(Role::kSolid, *other, "");
      }
      continue;
    }
    const Clue* own = find_clue(member.clues, kCollision | kGround | kMaterial);
    const bool moves = member.object != nullptr && has_motion(*member.object);
    if (sets_platforms_apart && is_platform(member) && !moves) {
      member.verdict = verdict_from(Role::kOneWay, *find_clue(member.clues, kPlatform), "");
      member.verdict.rule += " among other solids";
      member.verdict.doubtful = member.shapes.front().closed;
    } else if (is_grid) {
      const bool is_alone = cast.members.size() == 1 && named != nullptr;
      const bool is_sure = own != nullptr || (is_alone && member.labels.front()->name.empty());
      const std::string name = own_name(member);
      member.verdict = {Role::kSolid, fmt::format("IntGrid value '{}'", name), name, !is_sure};
    } else {
      member.verdict = verdict_from(Role::kSolid, *named, "layer ");
      const auto unknown =
          std::find_if(member.clues.begin(), member.clues.end(), [](const Clue& c) {
            return c.source == Source::kClass && (c.doubtful || (c.senses & kTrigger) != 0);
          });
      if (own == nullptr && unknown != member.clues.end()) {
        member.verdict.name = unknown->name;
        member.verdict.doubtful = true;
      }
    }
  }
}

// Objects that say what they are count in any layer.
void cast_marked_objects(CastLayer& cast) {
  const Clue* moving_layer = find_clue(cast.clues, kMoving);
  for (Member& member : cast.members) {
    if (member.object == nullptr || !is_open(member)) continue;
    const Clue* clue = find_clue(member.clues, kCollision);
    if (clue == nullptr && !cast.is_scenery && may_be_ground(cast)) {
      clue = find_clue(member.clues, kGround);
      const Clue* moving = find_clue(member.clues, kMoving);
      if (clue == nullptr && moving != nullptr && !moving->doubtful) clue = moving;
    }
    if (clue != nullptr) {
      member.verdict = verdict_from(Role::kSolid, *clue, "");
    } else if (moving_layer != nullptr && !moving_layer->doubtful) {
      member.verdict = verdict_from(Role::kSolid, *moving_layer, "layer ");
    }
  }
}

// Marked tiles, or else the whole of a layer that is named like ground. Where `is_art`, a collision
// layer has spoken for the tiles, and these are only noted.
void cast_ordinary_layer(CastLayer& cast, bool is_art) {
  const Clue* named = find_clue(cast.clues, kGround);
  const bool has_marks = any_member(cast, [](const Member& member) {
    return has_mark(member) && (member.object == nullptr || member.object->is_tile);
  });
  std::size_t marked_cells = 0;
  std::size_t unmarked_cells = 0;
  for (const Member& member : cast.members) {
    if (is_open(member)) (has_mark(member) ? marked_cells : unmarked_cells) += member.cells;
  }
  const bool has_ground_shapes = any_member(cast, [](const Member& member) {
    return !is_tile(member) && member.verdict.role == Role::kSolid && !has_motion(*member.object);
  });
  for (Member& member : cast.members) {
    if (!is_open(member)) continue;
    Verdict& verdict = is_art && is_tile(member) ? member.passed_over : member.verdict;
    const Clue* own = find_clue(member.clues, kCollision);
    if (own == nullptr && named == nullptr) own = find_clue(member.clues, kGround);
    if (own != nullptr) {
      verdict = verdict_from(Role::kSolid, *own, "");
    } else if (named != nullptr && !(has_marks && is_tile(member))) {
      verdict = verdict_from(Role::kSolid, *named, "layer ");
    } else if (named != nullptr && unmarked_cells > marked_cells) {
      member.passed_over = verdict_from(Role::kSolid, *named, "layer ");
    } else if (has_ground_shapes && is_plain_shape(member) && member.labels.front()->name.empty()) {
      verdict = by_layer(cast, "a plain shape among solid ones");
    }
  }
}

// In a map that names no ground, the first of these that finds anything is taken.
void guess_unnamed_ground(std::vector<CastLayer>& layers) {
  const auto has_tiles = [](const CastLayer& cast) {
    return may_be_ground(cast) &&
           any_member(cast, [](const Member& m) { return m.object == nullptr && is_open(m); });
  };
  const auto tile_layers = std::count_if(layers.begin(), layers.end(), has_tiles);
  const auto is_backdrop = [](const CastLayer& c) {
    return find_clue(c.clues, kScenery) != nullptr;
  };
  const auto attempt = [&](const std::string& rule, auto fits) {
    bool found = false;
    for (CastLayer& cast : layers) {
      if (!may_be_ground(cast)) continue;
      for (Member& member : cast.members) {
        if (!is_open(member) || !fits(cast, member)) continue;
        member.verdict = by_layer(cast, rule);
        if (has_mark(member)) member.verdict.name = find_clue(member.clues, kCollision)->name;
        found = true;
      }
    }
    return found;
  };
  using Cast = const CastLayer&;
  using Part = const Member&;
  const auto in_tiles = [&](Cast c, Part m) { return m.object == nullptr && !is_backdrop(c); };
  if (attempt("marked tiles in front",
              [&](Cast c, Part m) { return in_tiles(c, m) && has_mark(m); }))
    return;
  if (attempt("the only marked tiles", [](Cast, Part m) { return has_mark(m); })) return;
  if (attempt("the only tile layer",
              [&](Cast, Part m) { return m.object == nullptr && tile_layers == 1; }))
    return;
  if (attempt("shapes with no class", [](Cast c, Part m) {
        return !c.is_scenery && find_clue(c.clues, kTrigger) == nullptr && is_plain_shape(m) &&
               m.labels.front()->name.empty();
      }))
    return;
  if (attempt("tiles with collision shapes",
              [&](Cast c, Part m) { return in_tiles(c, m) && m.has_own_shapes; }))
    return;
  if (attempt("named like a main layer", [&](Cast c, Part m) {
        return in_tiles(c, m) && find_clue(c.clues, kMain | kMaterial) != nullptr;
      }))
    return;
  if (attempt("not named like scenery",
              [&](Cast c, Part m) { return in_tiles(c, m) && !c.is_scenery; }))
    return;
  attempt("the foreground", in_tiles);
}

// What is left, and could be ground for all that its name says.
void note_leftovers(CastLayer& cast, bool has_collision_layer) {
  if (!may_be_ground(cast) || find_clue(cast.clues, kScenery | kTrigger) != nullptr) return;
  const Clue* named = find_clue(cast.clues, kGround | kCollision);
  const bool is_used = any_member(cast, [](const Member& m) { return is_solid(m.verdict.role); });
  for (Member& member : cast.members) {
    if (member.verdict.role != Role::kNone || member.passed_over.role != Role::kNone) continue;
    const bool is_point = member.shapes.front().points.size() < 2;
    if (!is_open(member) && !is_point) continue;
    const Clue* own = find_clue(member.clues, kCollision | kGround);
    if (own != nullptr && (has_mark(member) || !cast.is_scenery)) {
      member.passed_over = verdict_from(Role::kSolid, *own, "");
    } else if (is_used || cast.is_scenery) {
      continue;
    } else if (named != nullptr) {
      member.passed_over = verdict_from(Role::kSolid, *named, "layer ");
    } else if (!has_collision_layer && !is_point &&
               (member.object == nullptr ||
                (is_plain_shape(member) && member.labels.front()->name.empty()))) {
      member.passed_over = by_layer(cast, "");
    }
  }
}

}  // namespace

void guess_ground(std::vector<CastLayer>& layers, const Project& project) {
  bool has_collision_layer = false;
  for (CastLayer& cast : layers) {
    const Clue* named = find_clue(cast.clues, kCollision);
    if (named == nullptr || denies(cast.clues, kCollision)) continue;
    cast_collision_layer(cast, named, project);
    // A property marks one layer; it doesn't say that the others are art.
    if (named->source != Source::kProperty && !named->doubtful && has_solids(cast)) {
      has_collision_layer = true;
    }
  }
  const bool grids_are_art = has_collision_layer;
  for (CastLayer& cast : layers) {
    if (cast.layer->kind != LayerKind::kIntGrid || cast.is_scenery || !may_be_ground(cast))
      continue;
    const Clue* named = find_clue(cast.clues, kGround);
    if (grids_are_art && named == nullptr) continue;
    cast_collision_layer(cast, named, project);
    has_collision_layer = has_collision_layer || has_solids(cast);
  }
  for (CastLayer& cast : layers) {
    cast_marked_objects(cast);
    if (!cast.is_scenery && may_be_ground(cast)) cast_ordinary_layer(cast, has_collision_layer);
  }
  if (std::none_of(layers.begin(), layers.end(), has_solids)) guess_unnamed_ground(layers);
  for (CastLayer& cast : layers) {
    note_leftovers(cast, has_collision_layer && cast.layer->kind != LayerKind::kIntGrid);
  }
}

Verdict verdict_from(Role role, const Clue& clue, std::string_view owner) {
  constexpr std::array kSources{"name", "class", "property"};
  const char* source = kSources.at(static_cast<std::size_t>(clue.source));
  return {role, fmt::format("{}{} '{}'", owner, source, clue.name), clue.name, clue.doubtful};
}

bool denies(const Clues& clues, Senses senses) {
  return std::any_of(clues.begin(), clues.end(),
                     [&](const Clue& clue) { return (clue.denies & senses) != 0; });
}

}  // namespace surefoot
