#include "harness/commands/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "harness/run/setup/recipes.hpp"
#include "harness/run/setup/tuning_file.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// In the order of `FileKind`.
constexpr std::array kKindNames{"", "a replay", "a script", "a tuning",
                                "a level's or a project's file"};

constexpr std::array kMapExtensions{".tmx", ".tsx", ".tx",   ".tmj",
                                    ".tsj", ".tj",  ".ldtk", ".ldtkl"};

/// Of a game's code and art. No command writes such a file.
constexpr std::array kGameExtensions{".c",    ".cc",    ".cpp", ".h",   ".hpp", ".cs", ".gd",
                                     ".tscn", ".tres",  ".py",  ".lua", ".js",  ".sh", ".yml",
                                     ".yaml", ".cmake", ".png", ".jpg", ".wav", ".ogg"};

bool is_tuning(const fs::path& file, std::string_view start, const GameInfo& game) {
  if (file.filename() == "surefoot.toml") return false;
  try {
    const BaseTuning tuning = read_tuning_file(file, game);
    const auto is_known = [&](const Setting& it) { return find_param(game, it.key) != nullptr; };
    return tuning.settings.empty() || std::ranges::any_of(tuning.settings, is_known);
  } catch (const Error&) {
    // Of files with a mistake, only a level has lists of tables.
    return start.find("[[") == std::string_view::npos;
  }
}

/// A source may have any name, so its first bytes count too.
FileKind kind_of(const fs::path& file, const GameInfo& game) {
  std::string start(1024, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  std::erase(start, '\0');  // UTF-16 then reads as ASCII.
  const std::string extension = extension_of(file);
  if (extension == ".replay" || start.starts_with("\x89surefoot")) return FileKind::kReplay;
  if (extension == ".inputs") return FileKind::kScript;
  if (extension == ".toml")
    return is_tuning(file, start, game) ? FileKind::kTuning : FileKind::kLevel;
  const auto has = [&](const char* tag) { return start.find(tag) != std::string::npos; };
  if (has("\"context\"") && has("\"host_name\"") && extension == ".json") {
    return FileKind::kOther;  // Google Benchmark's.
  }
  const bool is_map = std::ranges::count(kMapExtensions, extension) > 0 || has("<map ") ||
                      has("<tileset ") || has("<template>") || (extension == ".json" && has("{"));
  if (is_map || std::ranges::count(kGameExtensions, extension) > 0) return FileKind::kLevel;
  if (extension == ".md") return FileKind::kOther;
  try {
    return read_script(file, game).holds.empty() && !names_a_level(start) ? FileKind::kOther
                                                                          : FileKind::kScript;
  } catch (const Error&) {
    return names_a_level(start) ? FileKind::kScript : FileKind::kOther;
  }
}

}  // namespace

ClaimedOutput claim_output(const Arguments& arguments, std::string_view option, FileKind kind,
                           const GameInfo& game) {
  if (!arguments.has(option)) return nullptr;
  const fs::path path = arguments.text(option);
  const std::string name(option == "--output" ? "-o" : option);
  std::error_code absent;
  if (fs::is_directory(path, absent)) {
    throw Error(path, fmt::format("is a folder; give {} a file's name", name));
  }
  // A link and the file that it leads to may each have the name that tells.
  for (const fs::path& file : {path, fs::canonical(path, absent)}) {
    const FileKind found = fs::is_regular_file(file, absent) ? kind_of(file, game) : kind;
    if (found == kind || found == FileKind::kOther) continue;
    throw Error(path, fmt::format("is {}, and would be lost; give {} another name",
                                  kKindNames.at(static_cast<std::size_t>(found)), name));
  }
  return std::make_unique<detail::OutputClaim>(path, name);
}

void note_sources(const Recipe& recipe, const fs::path& replay) {
  const fs::path folder = replay.parent_path();
  if (!recipe.level.empty()) detail::note_read(level_file(folder / recipe.level), "level");
  if (names_tuning_file(recipe.tuning)) detail::note_read(folder / recipe.tuning, "tuning");
}

}  // namespace surefoot
