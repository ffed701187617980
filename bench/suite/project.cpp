#include "project.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <sstream>

#include "surefoot/core/files.hpp"
#include "surefoot/replays/script.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot::workload {
namespace {

std::string toml_of(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2 point : points) text += fmt::format("[{}, {}], ", point.x, point.y);
  return "[" + text + "]";
}

std::string toml_of(const char* table, const Rect& rect) {
  return fmt::format("[[{}]]\nrect = [{}, {}, {}, {}]\n", table, rect.left, rect.top, rect.width(),
                     rect.height());
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Project::Project() {
  std::string name = std::filesystem::temp_directory_path() / "surefoot-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error(name, "can't be created");
  folder_ = name;
}

Project::~Project() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Project::add_level(const std::string& name, const Level& level) const {
  const Vec2 spawn = level.spawn.value_or(Vec2{});
  std::string text = fmt::format("spawn = [{}, {}]\n", spawn.x, spawn.y);
  for (const Solid& solid : level.solids) {
    text += fmt::format("[[solid]]\npolygon = {}\n", toml_of(solid.shape.points));
    if (solid.path.empty()) continue;
    text += fmt::format("path = {}\nspeed = {}\n", toml_of(solid.path), solid.speed);
  }
  for (const Rect& ladder : level.ladders) text += toml_of("ladder", ladder);
  for (const Rect& goal : level.goals) text += toml_of("goal", goal);
  write_file(folder_ / (name + ".toml"), text);
}

void Project::add_script(const std::string& suite, const std::string& name,
                         const std::string& level, std::span<const Input> inputs) const {
  std::vector<Hold> holds;
  append_holds(holds, inputs);
  write_file(folder_ / suite / (name + ".inputs"),
             fmt::format("level ../{}.toml\n{}", level,
                         format_holds(holds, controls_of(Simulator::info()))));
}

Cost Project::run(const std::string& arguments, int worst) const {
  return spawn({SUREFOOT_EXECUTABLE}, arguments, worst);
}

double Project::peak_megabytes(const std::string& arguments) const {
  (void)spawn({"time", "--format=%M", "--output=peak", SUREFOOT_EXECUTABLE}, arguments, 0);
  return std::stod(read_file(folder_ / "peak")) * 1024 / 1e6;
}

Cost Project::spawn(std::vector<std::string> words, const std::string& arguments, int worst) const {
  std::istringstream stream(arguments);
  for (std::string word; stream >> word;) words.push_back(word);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw Error(words[0], "can't be started; build or install it");

  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  if (!WIFEXITED(status) || WEXITSTATUS(status) > worst) throw Error(arguments, "failed");
  return {wall.count(), seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

}  // namespace surefoot::workload
