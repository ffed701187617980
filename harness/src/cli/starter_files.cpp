#include "cli/starter_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/json.hpp"
#include "harness/report/markup.hpp"
#include "harness/run/setup/toml_edit.hpp"
#include "starter/build_game.hpp"
#include "starter/gitattributes.hpp"
#include "starter/project.hpp"
#include "starter/workflow.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// The name must pass through YAML, a shell and CMake as it is.
std::string command_name(const GameInfo& game, const std::string& program) {
  for (const std::string& name : {program, game.name}) {
    if (shell_word(name) == name && !name.starts_with('-')) return name;
  }
  return "game";
}

/// Every key is commented out, as a file may not hold both a design goal and what it derives.
std::string tuning_of(const GameInfo& game) {
  std::string text = "# The project's tuning. To change a value, take the # from its line.\n";
  const Preset* preset = game.presets.empty() ? nullptr : &game.presets.front();
  if (preset != nullptr) text += fmt::format("preset = {}\n", toml_string(preset->name));
  const Params values = resolve_tuning(game, preset, {});
  for (const ParamInfo& param : game.params) {
    const auto found = values.find(param.key);
    if (found == values.end()) continue;
    const std::string value = format_param(param, found->second);
    if (!param.doc.empty()) text += fmt::format("\n## {}", replace_all(param.doc, "\n", " "));
    text += fmt::format("\n# {} = {}\n", param.key,
                        param.kind == ParamKind::kChoice ? toml_string(value) : value);
  }
  return text;
}

std::string each_input(const GameInfo& game) {
  std::string lines = "10\n";
  for (const std::string& button : game.buttons) lines += fmt::format("20 {}\n10\n", button);
  for (const std::string& axis : game.axes) lines += fmt::format("20 {0}=1\n20 {0}=-1\n", axis);
  return lines;
}

/// A script is a test only if it names a level. Without one, its recording is the test.
StarterFile script_of(const GameInfo& game, const std::string& program, const fs::path& level,
                      const fs::path& folder) {
  const std::string about =
      "# Tries each input in turn. A line holds its keys for that many ticks.\n";
  if (level.empty()) {
    return {
        "inputs/each-input.inputs",
        fmt::format("{}# It plays the default level. After an edit, record it again:\n"
                    "#   {} record inputs/each-input.inputs -o tests/each-input.replay\n"
                    "# With a `level` line, it can move to tests/ and hold `expect` lines.\n\n{}",
                    about, program, each_input(game))};
  }
  const std::string path = "tests/each-input.inputs";
  return {path,
          about + format_script_header({.level = level}, folder / path) + "\n" + each_input(game)};
}

}  // namespace

StarterFile workflow_file(const std::string& program, std::string_view steps, ReleaseFile package) {
  std::string text = replace_all(kStarterWorkflow, "# @build_game@\n", steps);
  text = replace_all(text, "@package@", package == ReleaseFile::kDeb ? "deb" : "tar.gz");
  return {std::string(kWorkflowPath), replace_all(text, "@program@", program)};
}

void set_workflow_variable(std::vector<StarterFile>& files, std::string_view name,
                           const std::string& value, const std::string& option) {
  const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~'; };
  // GitHub would evaluate an expression, in quotes too.
  if (!std::ranges::all_of(value, is_plain) || value.find("${{") != std::string::npos) {
    throw Error(option, "must be printable ASCII, with no space and no '${{'");
  }
  const std::string line = fmt::format("\n  {}: ", name);
  const std::string unset = line + R"("")";
  const auto workflow = std::ranges::find(files, kWorkflowPath, &StarterFile::path);
  if (workflow == files.end() || workflow->text.find(unset) == std::string::npos) {
    throw Error(option, fmt::format("this game's workflow has no {} to set", name));
  }
  // A JSON string is a YAML string too.
  workflow->text = replace_all(workflow->text, unset, line + Json(value).dump());
}

std::vector<StarterFile> starter_files(const GameInfo& game, const std::string& program,
                                       const Starter& starter, const fs::path& level,
                                       const fs::path& folder) {
  const std::string name = starter.is_stock ? "surefoot" : command_name(game, program);
  std::vector<StarterFile> files = level.empty() ? starter.files : std::vector<StarterFile>{};
  if (files.empty()) files.push_back(script_of(game, name, level, folder));

  const auto add = [&](std::string_view path, std::string_view text) {
    const auto is_there = [&](const StarterFile& file) { return file.path == path; };
    if (std::any_of(files.begin(), files.end(), is_there)) return;
    files.push_back({std::string(path), replace_all(text, "@program@", name)});
  };
  add("tunings/default.toml", tuning_of(game));
  add("surefoot.toml", kStarterProject);
  add(kAttributesPath, kStarterAttributes);
  const StarterFile workflow = starter.is_stock
                                   ? workflow_file(name, "\n")
                                   : workflow_file(name, kStarterBuildGame, ReleaseFile::kDeb);
  add(workflow.path, workflow.text);
  return files;
}

}  // namespace surefoot
