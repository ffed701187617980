// Finds a level among a project's worlds and files.

#include "content/ldtk/ldtk.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// The level, and whether it is the project's first.
std::pair<Json, bool> find_level(const Json& project, const fs::path& path,
                                 std::string_view wanted) {
  std::vector<std::pair<Json, bool>> found;
  std::vector<std::string> known;
  std::string choices;
  // `world` is "World/", or empty in a project without worlds.
  const auto consider = [&](const Json& level, const std::string& world) {
    const std::string name = level.at("identifier").string();
    known.push_back(wanted.find('/') == std::string_view::npos ? name : world + name);
    if (wanted.empty() ? !found.empty() : wanted != known.back()) return;
    choices += (found.empty() ? "'#" : " or '#") + world + name + "'";
    found.emplace_back(level, known.size() == 1);
  };
  for (const Json& level : project.items("levels")) consider(level, "");
  for (const Json& world : project.items("worlds")) {
    const std::string prefix = world.at("identifier").string() + "/";
    for (const Json& level : world.items("levels")) consider(level, prefix);
  }
  if (known.empty()) throw Error(project.place(), "this project has no levels; add one in LDtk");
  const std::string quoted = fmt::format("'{}'", wanted);
  if (found.empty()) {
    throw Error(path.string(), "there is no level " + quoted + "; " + suggest(wanted, known));
  }
  if (found.size() > 1) {
    throw Error(path.string(), "several levels are called " + quoted + "; write " + choices);
  }
  return found.front();
}

const Json& definitions_of(const Json& project) {
  if (const Json* definitions = project.find("defs")) return *definitions;
  throw Error(project.place(), "this isn't an LDtk project, as it has no 'defs'; check the path");
}

/// LDtk keeps the levels of `world.ldtk` in the folder `world` beside it.
Map read_lone_level(const Json& level, const fs::path& path, std::string_view wanted,
                    MapLimits& limits, Warnings& warnings) {
  const std::string name = level.at("identifier").string();
  if (!wanted.empty() && wanted != name) {
    throw Error(path.string(), "this file holds only the level '" + name + "'; drop the '#' part");
  }
  fs::path project_path = fs::absolute(path).lexically_normal().parent_path();
  project_path += ".ldtk";
  std::error_code ignored;
  if (!fs::exists(project_path, ignored)) {
    throw Error(path.string(), "only its project says what this level's values mean, and " +
                                   project_path.string() +
                                   " is missing; name it as 'PROJECT.ldtk#" + name + "'");
  }
  const JsonFile project(limits.read_text(project_path), project_path);
  return read_ldtk_layers(level, definitions_of(project.root()), limits, warnings);
}

}  // namespace

Map read_ldtk_map(std::string text, const fs::path& path, std::string_view level_name,
                  Warnings& warnings) {
  MapLimits limits;
  limits.bytes.add(text.size(), path.string());
  const JsonFile file(std::move(text), path);
  if (file.root().find("layerInstances") != nullptr) {
    return read_lone_level(file.root(), path, level_name, limits, warnings);
  }

  const Json& definitions = definitions_of(file.root());
  const std::pair<Json, bool> found = find_level(file.root(), path, level_name);
  const Json& level = found.first;
  const auto named = [&](Map map) {
    map.name = level.at("identifier").string();
    map.is_first = found.second;
    return map;
  };
  const Json* external = level.find("externalRelPath");
  if (external == nullptr || level.find("layerInstances") != nullptr) {
    return named(read_ldtk_layers(level, definitions, limits, warnings));
  }

  const fs::path level_path = path.parent_path() / external->string();
  std::error_code ignored;
  if (!fs::is_regular_file(level_path, ignored)) {
    throw Error(external->place(), "the level '" + level.at("identifier").string() +
                                       "' is kept in " + level_path.string() +
                                       ", which is missing; restore that file");
  }
  const JsonFile level_file(limits.read_text(level_path), level_path);
  return named(read_ldtk_layers(level_file.root(), definitions, limits, warnings));
}

}  // namespace surefoot
