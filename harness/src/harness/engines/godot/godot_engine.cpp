#include "harness/engines/godot/godot_engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/engines/godot/project_copy.hpp"
#include "harness/engines/remote/remote_engine.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::godot {
namespace {

namespace fs = std::filesystem;
using remote::Json;

/// The engine must draw one frame for each tick, and takes that only from its command line.
std::string tick_rate_of(const fs::path& project) {
  constexpr std::string_view kKey = "\ncommon/physics_ticks_per_second=";
  for (const char* name : {"override.cfg", "project.godot"}) {
    if (std::error_code ignored; !fs::exists(project / name, ignored)) continue;
    const std::string text = read_text_file(project / name);
    if (const std::size_t at = text.find(kKey); at != std::string::npos) {
      const std::size_t start = at + kKey.size();
      return std::string(trim(text.substr(start, text.find('\n', start) - start)));
    }
  }
  return "60";
}

class GodotEngine final : public remote::RemoteEngine {
 public:
  explicit GodotEngine(const Settings& settings)
      : RemoteEngine(driver_program(settings)),
        project_(settings.project),
        has_finish_rules_(!settings.program.settings.value("finished", Json()).empty()) {
    for (ParamInfo& param : info_.params) {
      if (param.place.starts_with("res://"))
        param.place = keep(file_of(project_, param.place).string());
    }
  }

  // A replay may be anybody's, and a scene can hold a script.
  void check_level(const std::string& level) const override {
    static_cast<void>(scene_name(project_, scene_of(level)));
  }

  bool level_has_changed(const std::string& level) override {
    const auto digest = [](const std::string& bytes) {
      return Json::parse(bytes).value("digest", Json());
    };
    const std::string scene = scene_of(level);
    return digest(level) != digest(ask_for_level({scene}).data);
  }

  [[nodiscard]] bool can_finish(const Setup& setup) const override {
    return has_finish_rules_ || Json::parse(setup.level).contains("goal");
  }

  [[nodiscard]] bool moves_character(const std::string& button) const override {
    return std::ranges::none_of(
        std::array{"cancel", "debug", "escape", "exit", "menu", "mute", "pause", "quit", "reload",
                   "reset", "restart", "screen"},
        [&](const char* word) { return button.find(word) != std::string::npos; });
  }

 protected:
  [[nodiscard]] std::string level_name(const fs::path& level) const override {
    return level.empty() ? "" : scene_name(project_, level);
  }

 private:
  static std::string scene_of(const std::string& level) {
    const Json json = Json::parse(level, nullptr, false);
    const Json scene = json.is_object() ? json.value("scene", Json()) : Json();
    if (!scene.is_string() || !scene.get<std::string>().starts_with("res://")) {
      throw Error("the stored level isn't a scene of this Godot project");
    }
    return scene;
  }

  fs::path project_;
  bool has_finish_rules_;
};

}  // namespace

remote::Program driver_program(const Settings& settings) {
  const Executable engine = find_executable();
  const std::vector<std::string> arguments{
      "--path",      imported_copy(settings.project, engine).string(),
      "--fixed-fps", tick_rate_of(settings.project),
      "--script",    unpacked_driver().string()};
  remote::Program program = settings.program;
  program.launch = program.live_launch = launch_of(engine, arguments);
  program.launch.command.emplace_back("--headless");
  program.live_launch.command.emplace_back("--disable-vsync");
  // A window needs the user's settings for sound and fonts, and gains from cached shaders.
  program.live_launch.scratch_variables = {"XDG_DATA_HOME"};
  program.error_marks = error_marks();
  program.fatal_marks = {"SCRIPT ERROR: Parse Error", "SCRIPT ERROR: Compile Error",
                         "Failed to load script"};
  program.warning_mark = "SCRIPT ERROR";
  return program;
}

std::shared_ptr<Engine> make_engine(const Settings& settings) {
  return std::make_shared<GodotEngine>(settings);
}

Json guess_settings(const Settings& settings, const fs::path& level) {
  const std::string scene = level.empty() ? "" : scene_name(settings.project, level);
  const remote::Program program = driver_program(settings);
  return remote::Connection(program).ask({{"op", "guess"}, {"level", scene}}).json;
}

}  // namespace surefoot::godot
