#include "harness/engines/godot/project_copy.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "core/os/os.hpp"
#include "godot/driver_files.hpp"
#include "harness/engines/remote/connection.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::godot {
namespace {

namespace fs = std::filesystem;
using remote::Json;

/// What is known of one of the project's files.
struct Entry {
  /// Its size and time, which save reading it.
  std::string stamp;
  std::string content;
  /// A hash of what the import reads of it, or empty if that is nothing.
  std::string imported;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, stamp, content, imported)

/// By path within the project.
using Entries = std::map<std::string, Entry>;

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

fs::path cache_folder() {
  using os::variable;
  if (const fs::path own = variable("SUREFOOT_CACHE"); !own.empty()) return fs::absolute(own);
  if (const fs::path all = variable("XDG_CACHE_HOME"); all.is_absolute()) return all / "surefoot";
  if (const fs::path all = variable("LOCALAPPDATA"); all.is_absolute()) return all / "surefoot";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache/surefoot";
  throw Error("there is no folder for the imported copy of the game; set SUREFOOT_CACHE to one");
}

bool is_one_of(const std::string& extension, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension) > 0;
}

/// The import takes seconds, and a retune needs none: it reads only what a script or a scene says
/// of its own name and kind.
std::string imported_part(const fs::path& file, const std::string& bytes) {
  const std::string extension = extension_of(file);
  if (is_one_of(extension, {".gif", ".html", ".json", ".md", ".toml", ".txt", ".xml"})) return "";
  if (!is_one_of(extension, {".gd", ".tscn", ".tres"})) return hash_of(bytes);
  std::istringstream lines(bytes);
  std::string declarations;
  for (std::string line; std::getline(lines, line);) {
    for (const char* word : {"class_name ", "extends ", "@tool", "@abstract", "[gd_"}) {
      if (line.find(word) != std::string::npos) declarations += line;
    }
  }
  return hash_of(declarations);
}

/// Godot skips hidden files and folders with a `.gdignore`. Tests are no part of the game either.
std::vector<fs::path> files_of(const fs::path& project) {
  std::vector<fs::path> files;
  const fs::path cache = cache_folder();
  fs::recursive_directory_iterator entry(project, fs::directory_options::follow_directory_symlink);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path& path = entry->path();
    std::error_code ignored;
    if (path.filename().string().starts_with('.') || fs::exists(path / ".gdignore", ignored) ||
        (entry->is_directory(ignored) && fs::equivalent(path, cache, ignored))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) &&
               !is_one_of(extension_of(path), {".inputs", ".part", ".replay"})) {
      files.push_back(path);
    }
  }
  return files;
}

std::string bytes_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error(file, "can't be read; check its permissions");
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return std::move(bytes).str();
}

/// Copies what is new or changed since `known`, and removes what has gone.
Entries synchronise(const fs::path& project, const fs::path& copy, const Entries& known) {
  Entries entries;
  for (const fs::path& file : files_of(project)) {
    const std::string name = file.lexically_relative(project).generic_string();
    const std::string stamp = fmt::format("{} {}", fs::file_size(file), os::write_time(file));
    const auto old = known.find(name);
    const bool was_copied = old != known.end() && fs::exists(copy / name);
    // A script or a scene is always read: an edit that keeps its size and time must still count.
    if (was_copied && old->second.stamp == stamp &&
        !is_one_of(extension_of(file), {".gd", ".tscn", ".tres", ".godot"})) {
      entries.insert(*old);
      continue;
    }
    const std::string bytes = bytes_of(file);
    const Entry& entry = entries[name] = {stamp, hash_of(bytes), imported_part(file, bytes)};
    if (was_copied && old->second.content == entry.content) continue;
    fs::remove_all(copy / name);
    fs::create_directories((copy / name).parent_path());
    if (!(std::ofstream(copy / name, std::ios::binary) << bytes << std::flush)) {
      throw Error(copy / name, "can't be written; check the free space");
    }
  }
  for (const auto& [name, entry] : known) {
    if (entries.contains(name)) continue;
    // The import writes these beside a file.
    for (const char* suffix : {"", ".import", ".uid"}) {
      if (!entries.contains(name + suffix)) fs::remove(copy / (name + suffix));
    }
  }
  return entries;
}

std::string import_key(const Entries& entries, const Executable& engine) {
  std::string all = engine.version;
  for (const auto& [name, entry] : entries) {
    if (!entry.imported.empty()) all += name + entry.imported;
  }
  return hash_of(all);
}

void run_import(const fs::path& project, const fs::path& copy, const Executable& engine) {
  constexpr std::chrono::minutes kPatience(30);
  // The editor sometimes crashes on a first import, and then finishes a second.
  for (int attempt = 1;; ++attempt) {
    const os::Process process(
        launch_of(engine, {"--headless", "--path", copy.string(), "--import"}));
    const auto end = process.wait(kPatience);
    if (end && end->code == 0 && end->signal.empty()) return;
    if (end && attempt == 1) continue;
    throw Error(project, fmt::format("Godot {} while importing this project{}",
                                     end ? remote::describe_ending(*end) : "hangs",
                                     remote::excerpt_of(process.log(), error_marks())));
  }
}

Json read_index(const fs::path& folder) {
  const Json index = Json::parse(std::ifstream(folder / "index.json"), nullptr, false);
  return index.is_object() ? index : Json::object();
}

void remove_copies_of_gone_projects(const fs::path& copies) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(copies, ignored)) {
    const std::string project = read_index(entry).value("project", "");
    if (!project.empty() && !fs::exists(project, ignored)) fs::remove_all(entry, ignored);
  }
}

}  // namespace

fs::path imported_copy(const fs::path& project, const Executable& engine) try {
  const fs::path source = fs::canonical(project);
  const fs::path folder = cache_folder() / "godot" / hash_of(source.string());
  const fs::path copy = folder / "project";
  if (!fs::exists(folder)) remove_copies_of_gone_projects(folder.parent_path());
  fs::create_directories(folder);
  const os::Handle lock = os::lock_file(folder / "lock");

  Json index = read_index(folder);
  // Until the index is written again, the copy counts as unknown, and would be made afresh.
  if (!fs::remove(folder / "index.json") || index.empty()) fs::remove_all(copy);
  const Entries entries = synchronise(source, copy, index.value("files", Entries{}));
  const auto save = [&] {
    std::ofstream(folder / "index.json")
        << index.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  const std::string key = import_key(entries, engine);
  const bool is_imported = index.value("imported", "") == key && fs::exists(copy / ".godot");
  index = {{"project", source.string()}, {"files", entries}};
  if (!is_imported) {
    save();
    run_import(project, copy, engine);
  }
  index["imported"] = key;
  save();
  return copy;
} catch (const fs::filesystem_error& error) {
  throw Error(error.path1(), fmt::format("{}, while the game was copied to {}",
                                         error.code().message(), cache_folder().string()));
}

fs::path unpacked_driver() {
  if (const std::string own = os::variable("SUREFOOT_GODOT_DRIVER"); !own.empty())
    return fs::absolute(own) / "driver.gd";
  std::string all;
  for (const auto& [name, text] : kDriverFiles) all.append(name).append(text);
  const fs::path folder = cache_folder() / ("driver-" + hash_of(all));
  for (const auto& [name, text] : kDriverFiles) {
    if (std::error_code ignored; !fs::exists(folder / name, ignored))
      write_file(folder / name, text);
  }
  return folder / "driver.gd";
}

}  // namespace surefoot::godot
