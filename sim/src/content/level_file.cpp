#include "surefoot/content/level_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "content/ldtk/ldtk.hpp"
#include "content/playground.hpp"
#include "content/roles/map_level.hpp"
#include "content/roles/spawn.hpp"
#include "content/tiled/tiled.hpp"
#include "content/toml_level.hpp"
#include "sim/level/level_bytes.hpp"
#include "sim/picture.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

enum class Format : std::uint8_t { kToml, kTiled, kLdtk };

struct Address {
  fs::path file;
  std::string level_name{};
};

struct Loaded {
  MapLevel content;
  /// What to say if it has no spawn.
  std::string no_spawn_message{};
};

// A file whose name really holds a `#` is that file.
Address address_of(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) return {path};
  // A level's name may hold a slash: `game.ldtk#World/Level`.
  const std::string whole = path.string();
  const std::size_t last = whole.rfind('#');
  if (last != std::string::npos && fs::is_regular_file(whole.substr(0, last), ignored)) {
    return {whole.substr(0, last), whole.substr(last + 1)};
  }
  const std::string name = path.filename().string();
  const std::size_t hash = name.rfind('#');
  if (hash == std::string::npos) return {path};
  return {path.parent_path() / name.substr(0, hash), name.substr(hash + 1)};
}

Format format_of(const fs::path& file, std::string_view text) {
  const std::string extension = extension_of(file);
  if (extension == ".toml") return Format::kToml;
  if (extension == ".tmx" || extension == ".tmj") return Format::kTiled;
  if (extension == ".ldtk" || extension == ".ldtkl") return Format::kLdtk;
  const std::string_view content = trim(text);
  if (content.starts_with('{')) {
    const auto has = [&](std::string_view key) {
      return content.find(key) != std::string_view::npos;
    };
    const bool is_ldtk =
        has("\"__header__\"") || has("\"jsonVersion\"") || has("\"layerInstances\"");
    return is_ldtk ? Format::kLdtk : Format::kTiled;
  }
  const bool is_tiled = content.starts_with('<') || extension == ".json" || extension == ".xml";
  return is_tiled ? Format::kTiled : Format::kToml;
}

void warn_if_buried(const Level& level, const std::string& place, Warnings& warnings) {
  if (!level.spawn || !is_buried(level.solids, *level.spawn)) return;
  warnings.push_back(fmt::format(
      "{}: the spawn at {},{} is buried in solids, so a run may start far from it; a spawn is "
      "where the feet are, with y down",
      place, format_number(level.spawn->x), format_number(level.spawn->y)));
}

Loaded load_file(const LevelRequest& request, Warnings& warnings) {
  const auto [file, level_name] = address_of(request.path);
  std::string text = read_text_file(file);
  const Format format = format_of(file, text);
  const std::string place = request.path.string();
  if (format != Format::kLdtk && !level_name.empty()) {
    throw Error(file.string(),
                fmt::format("only an LDtk file holds several levels; remove '#{}'", level_name));
  }
  Map map;
  if (format == Format::kTiled) map = read_tiled_map(std::exchange(text, {}), file, warnings);
  if (format == Format::kLdtk)
    map = read_ldtk_map(std::exchange(text, {}), file, level_name, warnings);
  Project project =
      read_project(file, level_name.empty() ? map.name : level_name, map.is_first, warnings);
  if (request.spawn) project.spawn = request.spawn;
  if (request.goal) project.goal = request.goal;

  Loaded loaded;
  if (format == Format::kToml) {
    loaded = {
        {parse_toml_level(text, file)},
        place_in(file, 1) +
            ": this level has no spawn; add 'spawn = [x, y]' at its top, or give --spawn X,Y"};
  } else {
    loaded = {level_from_map(map, project, place, warnings),
              fmt::format("{}: this level has no spawn; name an object 'player', give --spawn X,Y, "
                          "or add to {}:\n  {}\n  spawn = [x, y]",
                          place, project.file, project.level_header)};
  }
  Level& level = loaded.content.level;
  // A map has warned of its own spawn, and a project file that repeats a level's confirms it.
  const bool is_unchecked = project.spawn ? project.spawn != level.spawn : format == Format::kToml;
  if (project.spawn) level.spawn = project.spawn;
  if (project.goal) level.goals = {*project.goal};
  // Runs with different spawns of their own share one load, so it says nothing of those.
  if (is_unchecked && !request.spawn) warn_if_buried(level, place, warnings);
  return loaded;
}

Loaded load(const LevelRequest& request, Warnings& warnings) {
  if (!request.path.empty()) return load_file(request, warnings);
  Level level = parse_toml_level(kPlayground, "the playground");
  if (request.spawn) level.spawn = request.spawn;
  if (request.goal) level.goals = {*request.goal};
  return {{std::move(level)}};
}

std::vector<LayerRole> tables_of(const Level& level) {
  std::vector<LayerRole> rows;
  const auto count = [&](const std::string& table, Role role, const std::string& rule) {
    for (LayerRole& row : rows) {
      if (row.role != name_of(role)) continue;
      ++row.objects;
      return;
    }
    rows.push_back({"[[" + table + "]]", name_of(role), rule, 0, 1});
  };
  for (const Solid& solid : level.solids) {
    if (solid.one_way) {
      count("solid", Role::kOneWay, "one_way = true");
    } else if (solid.ice) {
      count("solid", Role::kIce, "surface = \"ice\"");
    } else {
      count("solid", Role::kSolid, "its table");
    }
  }
  for (const auto& [role, size] : {std::pair(Role::kLadder, level.ladders.size()),
                                   std::pair(Role::kHazard, level.hazards.size()),
                                   std::pair(Role::kGoal, level.goals.size())}) {
    for (std::size_t i = 0; i < size; ++i) count(name_of(role), role, "its table");
  }
  return rows;
}

// As at tick 0, without the character.
Drawing picture_of(const Level& level) {
  Drawing drawing;
  draw_scenery(level, drawing);
  for (const Solid& solid : level.solids) {
    if (solid.path.empty()) continue;
    Figure figure{Look::kPlatform, solid.shape.points, solid.shape.closed};
    for (Vec2& point : figure.points) point += solid.path.front();
    drawing.figures.push_back(std::move(figure));
  }
  for (const Hazard& hazard : level.hazards) {
    if (!hazard.breakable) continue;
    drawing.figures.push_back({Look::kHazard, hazard.shape.points, hazard.shape.closed});
  }
  return drawing;
}

}  // namespace

Level read_level(const LevelRequest& request, Warnings& warnings) {
  return load(request, warnings).content.level;
}

std::string BuiltinGame::load_level(const LevelRequest& request, Warnings& warnings) {
  const Loaded loaded = load(request, warnings);
  if (!loaded.content.level.spawn) throw Error(loaded.no_spawn_message);
  return encode_level(loaded.content.level);
}

detail::SharedLoader BuiltinGame::shared_loader() {
  return {load_level, [](std::string& level, const LevelRequest& request) {
            if (request.spawn) replace_spawn(level, *request.spawn);
            if (request.goal) replace_last_goal(level, *request.goal);
          }};
}

std::string BuiltinGame::build_level(const Blockout& blockout) {
  Level level{.spawn = blockout.spawn};
  for (const Rect& solid : blockout.solids) level.solids.push_back({.shape = Shape::of(solid)});
  return encode_level(level);
}

LevelDescription BuiltinGame::describe_level(const LevelRequest& request, Warnings& warnings) {
  const Loaded loaded = load(request, warnings);
  const auto& [level, layers, notes] = loaded.content;
  warnings.insert(warnings.end(), notes.begin(), notes.end());
  if (!level.spawn) warnings.push_back(loaded.no_spawn_message);
  if (request.spawn) warn_if_buried(level, "--spawn", warnings);
  if (level.solids.empty()) {
    const auto largest = std::ranges::max_element(
        layers, {}, [](const LayerRole& layer) { return layer.cells + layer.objects; });
    warnings.push_back(request.path.string() + ": this level has no solids" +
                       (layers.empty()
                            ? ""
                            : "; name its ground in surefoot.toml:\n  [roles]\n  solid = [" +
                                  toml_quoted(largest->layer) + "]"));
  }
  return {level.spawn, level.goals, picture_of(level), layers.empty() ? tables_of(level) : layers,
          level.solids.size() + level.ladders.size() + level.hazards.size() + level.goals.size()};
}

}  // namespace surefoot
