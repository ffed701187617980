#include "content/roles/map_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "content/maps/limits.hpp"
#include "content/roles/assignment.hpp"
#include "content/roles/merge.hpp"
#include "content/roles/motion.hpp"
#include "content/roles/spawn.hpp"
#include "sim/level/shape.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr double kMaxDamage = 1'000'000;
// A point on the floor would never be touched, so a goal gets this much room around it.
constexpr double kPointGoalReach = 8;

// Tiles merge only with those of the same kind.
struct Kind {
  Role role = Role::kNone;
  bool ice = false;
  std::uint32_t damage = 0;
  bool breakable = false;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in code that the compiler writes.
  friend auto operator<=>(const Kind&, const Kind&) = default;
};

struct Spawn {
  int rank = 0;
  /// In lower case.
  std::string_view name{};
  Vec2 feet{};
};

// One shape of a tile, ready to be put in many cells.
struct CellShape {
  const Member* member = nullptr;
  Kind kind{};
  Shape shape{};
  Rect bounds{};
  /// Where it waits to be merged, if it can be.
  std::vector<Rect>* to_merge = nullptr;
  /// Where in that list it last went.
  std::size_t last = 0;
};

struct TileLayer {
  const MapLayer* source = nullptr;
  std::string place{};
  /// By the value of a cell.
  std::vector<std::vector<CellShape>> shapes{};
};

const std::string* inherited(const Member& member, std::string_view key) {
  for (const Labels* labels : member.labels) {
    if (const std::string* value = find_property(*labels, key)) return value;
  }
  return nullptr;
}

bool is_point(const Shape& shape) {
  const Rect bounds = bounds_of(shape);
  return bounds.width() == 0 && bounds.height() == 0;
}

void check_range(const Rect& bounds, const std::string& place) {
  if (!contains(padded({}, kMaxCoordinate), bounds)) {
    throw Error(place, "this goes past the limit of 4,000,000 px; move it nearer");
  }
}

class Builder {
 public:
  Builder(const Map& map, std::string place, Warnings& warnings)
      : paths_(map), place_(std::move(place)), warnings_(warnings) {}

  /// Its tiles are only counted here, so that a map past a limit is refused before any is placed.
  void add_layer(RoleLayer& layer) {
    TileLayer& tiles = tile_layers_.emplace_back();
    tiles.source = layer.source;
    tiles.place = fmt::format("{}: layer '{}'", place_, layer.source->labels.name);
    tiles.shapes.resize(layer.source->tiles.size() + 1);
    for (Member& member : layer.members) {
      if (member.decision.role == Role::kNone || member.decision.role == Role::kIgnore) continue;
      if (member.object != nullptr) {
        add_object(member, layer);
        continue;
      }
      const Kind kind = kind_of(member, tiles.place);
      for (const Shape& shape : member.shapes) {
        if (is_point(shape)) continue;
        tiles.shapes[member.index + 1].push_back(prepare(member, kind, shape, tiles.place));
      }
    }
  }

  Level finish(const Project& project) {
    for (TileLayer& tiles : tile_layers_) {
      for (const Chunk& chunk : tiles.source->chunks) add_chunk(tiles, chunk);
    }
    for (auto& [kind, to_merge] : to_merge_) {
      // Stacked one-way tiles each have a top to land on, and each ladder a middle to climb.
      const std::vector<Rect> merged = kind.role == Role::kOneWay ? merge_rows(std::move(to_merge))
                                       : kind.role == Role::kLadder
                                           ? merge_columns(std::move(to_merge))
                                           : merge_area(std::move(to_merge), place_);
      count_shapes(merged.size(), 4, place_);
      for (const Rect& rect : merged) add(kind, Shape::of(rect), place_);
    }
    level_.ladders = merge_columns(std::move(level_.ladders));
    choose_spawn(project);
    sort_level(level_);
    return std::move(level_);
  }

 private:
  void count_shapes(std::uint64_t count, std::uint64_t points_in_each, const std::string& place) {
    shapes_.add(count, place);
    points_.add(count * points_in_each, place);
  }

  Kind kind_of(const Member& member, const std::string& place) {
    Kind kind{member.decision.role == Role::kIce ? Role::kSolid : member.decision.role,
              !member.ice.empty()};
    if (kind.role != Role::kHazard) return kind;
    const std::string* breakable = inherited(member, "breakable");
    kind.breakable = breakable != nullptr && truth_of(*breakable).value_or(false);
    const std::string* text = inherited(member, "damage");
    if (text == nullptr || text->empty()) return kind;
    const std::optional<double> damage = number_in(*text);
    if (damage && *damage >= 1 && *damage <= kMaxDamage && *damage == std::floor(*damage)) {
      kind.damage = static_cast<std::uint32_t>(*damage);
    } else if (damage || !truth_of(*text)) {
      warnings_.push_back(fmt::format(
          "{}: 'damage' is '{}', not a whole number from 1 to 1000000, so a touch kills", place,
          *text));
    }
    return kind;
  }

  CellShape prepare(const Member& member, const Kind& kind, const Shape& shape,
                    const std::string& place) {
    CellShape made{&member, kind, canonical(cleaned(shape, place)), bounds_of(shape)};
    const Role role = made.kind.role;
    const bool merges = is_upright_rect(made.shape) || role == Role::kLadder ||
                        (role == Role::kOneWay && made.bounds.height() == 0);
    if (merges && !made.kind.breakable && role != Role::kSpawn) {
      made.to_merge = &to_merge_[made.kind];
      unmerged_.add(member.cells, place);
    } else {
      count_shapes(member.cells, made.shape.points.size(), place);
    }
    return made;
  }

  void add_chunk(TileLayer& tiles, const Chunk& chunk) {
    const MapLayer& layer = *tiles.source;
    auto cell = chunk.cells.begin();
    for (std::int64_t row = 0; row < chunk.rows; ++row) {
      for (std::int64_t column = 0; column < chunk.columns; ++column, ++cell) {
        const Vec2 corner{static_cast<double>(chunk.column + column) * layer.cell_size.x,
                          static_cast<double>(chunk.row + row) * layer.cell_size.y};
        for (CellShape& each : tiles.shapes[*cell]) put(each, corner, layer.origin, tiles.place);
      }
    }
  }

  // The origin is added last, so that neighbours' edges round alike when it is fractional.
  void put(CellShape& part, Vec2 corner, Vec2 origin, const std::string& place) {
    const Rect bounds = (part.bounds + corner) + origin;
    check_range(bounds, place);
    if (part.kind.role == Role::kSpawn) {
      add_spawn(*part.member, bounds);
    } else if (part.to_merge == nullptr) {
      Shape shape = part.shape;
      for (Vec2& point : shape.points) point = (point + corner) + origin;
      add(part.kind, std::move(shape), place);
    } else {
      add_to_row(part, bounds, place);
    }
  }

  // Lengthens the rectangle to its left if it can: the newest, or this shape's in the last cell.
  void add_to_row(CellShape& part, const Rect& bounds, const std::string& place) {
    std::vector<Rect>& rects = *part.to_merge;
    if (!rects.empty() && part.kind.role != Role::kLadder) {
      for (const std::size_t index : {rects.size() - 1, part.last}) {
        Rect& left = rects[index];
        if (left.right != bounds.left || left.top != bounds.top || left.bottom != bounds.bottom)
          continue;
        left.right = bounds.right;
        part.last = index;
        return;
      }
    }
    rows_.add(1, place);
    part.last = rects.size();
    rects.push_back(bounds);
  }

  void add_object(Member& member, const RoleLayer& layer) {
    const MapObject& object = *member.object;
    const Rect box = bounds_of(object.outline);
    check_range(box, object.place);
    const Kind kind = kind_of(member, object.place);
    if (kind.role == Role::kSpawn) {
      add_spawn(member, box);
      return;
    }
    for (const Shape& shape : member.shapes) {
      count_shapes(1, shape.points.size(), object.place);
      if (is_point(shape) && kind.role == Role::kGoal) {
        level_.goals.push_back(padded(bounds_of(shape), kPointGoalReach));
      } else if (is_point(shape)) {
        warnings_.push_back(
            fmt::format("{}: this {} is only a point, and is left out; give it a size",
                        object.place, name_of(kind.role)));
        member.decision = {Role::kNone, "only a point"};
      } else {
        add(kind, canonical(cleaned(shape, object.place)), object.place);
        if (is_solid(kind.role)) {
          const bool should_move = find_hint(member.hints, topic::kMoving) != nullptr ||
                                   find_hint(layer.hints, topic::kMoving) != nullptr;
          paths_.set_route(object, should_move, level_.solids.back(), warnings_);
          points_.add(level_.solids.back().path.size(), object.place);
        } else if (has_motion(object)) {
          warnings_.push_back(fmt::format("{}: only solids can move, so this {} stands still",
                                          object.place, name_of(kind.role)));
        }
      }
    }
  }

  void add(const Kind& kind, Shape shape, const std::string& place) {
    if (kind.role == Role::kLadder) {
      level_.ladders.push_back(bounds_of(shape));
    } else if (kind.role == Role::kGoal) {
      level_.goals.push_back(bounds_of(shape));
    } else if (kind.role == Role::kHazard) {
      if (kind.breakable && ++breakables_ > kMaxBreakableHazards) {
        throw Error(place, "this goes past the limit of 256 breakable hazards");
      }
      level_.hazards.push_back({std::move(shape), kind.damage, kind.breakable});
    } else {
      level_.solids.push_back({std::move(shape), kind.role == Role::kOneWay, kind.ice});
    }
  }

  void add_spawn(const Member& member, const Rect& box) {
    const std::string& own = member.labels[member.own_labels - 1]->name;
    const std::string& name = *spawn_names_.insert(lower_case(own)).first;
    spawns_.push_back({member.spawn_rank, name, {box.centre().x, box.bottom}});
  }

  void choose_spawn(const Project& project) {
    if (spawns_.empty()) return;
    const Spawn& best =
        *std::min_element(spawns_.begin(), spawns_.end(), [](const Spawn& a, const Spawn& b) {
          return std::tie(b.rank, a.name, a.feet.x, a.feet.y) <
                 std::tie(a.rank, b.name, b.feet.x, b.feet.y);
        });
    level_.spawn = best.feet;
    const auto rivals = std::count_if(spawns_.begin(), spawns_.end(), [&](const Spawn& other) {
      return other.rank == best.rank && other.feet != best.feet;
    });
    if (project.spawn) return;
    const std::string feet = format_number(best.feet.x) + ", " + format_number(best.feet.y);
    const std::string lines =
        fmt::format("{}:\n  {}\n  spawn = [{}]", project.file, project.level_header, feet);
    if (rivals > 0) {
      warnings_.push_back(
          fmt::format("{}: {} places could be the spawn; to keep the one that was taken, add to {}",
                      place_, rivals + 1, lines));
    }
    if (!has_room(level_.solids, best.feet)) {
      warnings_.push_back(
          fmt::format("{}: the spawn is buried in solids, or has no room for a body of 16x32 px, "
                      "so a run may start far from it; see what is solid with 'surefoot level', or "
                      "move or confirm the spawn in {}",
                      place_, lines));
    }
  }

  Paths paths_;
  std::string place_;
  Warnings& warnings_;
  Level level_;
  std::map<Kind, std::vector<Rect>> to_merge_;
  std::vector<TileLayer> tile_layers_;
  std::vector<Spawn> spawns_;
  std::set<std::string> spawn_names_;
  MapTally unmerged_{kUnmergedLimit};
  MapTally rows_{kShapeLimit};
  MapTally shapes_{kShapeLimit};
  MapTally points_{kPointLimit};
  std::size_t breakables_ = 0;
};

}  // namespace

MapLevel level_from_map(const Map& map, const Project& project, const std::string& place,
                        Warnings& warnings) {
  std::vector<RoleLayer> layers = assign_roles(map, project, place);
  Warnings found;
  Builder builder(map, place, found);
  for (RoleLayer& layer : layers) builder.add_layer(layer);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  MapLevel result{builder.finish(project), summarise(layers),
                  unmatched_names(layers, project, place)};
  warn_of_doubts(layers, result.level, project, place, warnings);
  warnings.insert(warnings.end(), found.begin(), found.end());
  return result;
}

}  // namespace surefoot
