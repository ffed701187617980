#include "surefoot/harness/discovery.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "surefoot/core/files.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// The names of the files in one folder that share a stem.
struct Siblings {
  std::set<fs::path> scripts;
  std::set<fs::path> replays;
};

struct Folder {
  /// The same however the folder was reached.
  fs::path identity;
  std::map<fs::path, Siblings> stems;
  /// Not those behind links, which could lead in a circle.
  std::set<fs::path> subfolders;
};

Folder list_folder(const fs::path& path) {
  Folder folder;
  folder.identity = fs::canonical(path);
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const fs::path name = entry.path().filename();
    const std::string extension = extension_of(name);
    std::error_code broken_link;
    if (entry.is_directory(broken_link)) {
      if (!entry.is_symlink()) folder.subfolders.insert(name);
    } else if (extension == ".inputs") {
      folder.stems[name.stem()].scripts.insert(name);
    } else if (extension == ".replay") {
      folder.stems[name.stem()].replays.insert(name);
    }
  }
  return folder;
}

bool is_test_script(const fs::path& path) {
  try {
    return names_a_level(read_text_file(path));
  } catch (const Error&) {
    return true;  // It may be one. Running it reports why it can't be read.
  }
}

class Finder {
 public:
  Finder(bool with_scripts, Warnings& warnings)
      : with_scripts_(with_scripts), warnings_(warnings) {}

  std::vector<TestCase> find(std::span<const fs::path> paths) {
    for (const fs::path& path : paths) {
      try {
        add_path(path, paths.size() > 1);
      } catch (const fs::filesystem_error& error) {
        throw Error(error.path1().empty() ? path : error.path1(),
                    fmt::format("can't be searched: {}", error.code().message()));
      }
    }
    std::stable_sort(tests_.begin(), tests_.end(),
                     [](const TestCase& a, const TestCase& b) { return a.name < b.name; });
    return std::move(tests_);
  }

 private:
  void add_path(const fs::path& path, bool prefixed) {
    if (!fs::exists(path)) throw Error(path, "no such file or folder; check the path");
    if (fs::is_directory(path)) {
      add_folder(path == "." ? fs::path() : path, prefixed ? path : fs::path());
    } else {
      add_file(path, prefixed ? path.parent_path() / path.stem() : path.stem());
    }
  }

  void add_folder(const fs::path& path, const fs::path& name) {
    const Folder& folder = listing(path);
    for (const auto& [stem, siblings] : folder.stems) add_test(path, stem, siblings, name / stem);
    for (const fs::path& inner : folder.subfolders) add_folder(path / inner, name / inner);
  }

  void add_file(const fs::path& path, const fs::path& name) {
    if (!with_scripts_) {
      if (seen_.insert(listing(path.parent_path()).identity / path.filename()).second) {
        tests_.push_back({.name = name.generic_string(), .golden = path, .has_golden = true});
      }
      return;
    }
    const std::string extension = extension_of(path);
    if (extension == ".replay" || (extension == ".inputs" && is_test_script(path))) {
      const auto& stems = listing(path.parent_path()).stems;
      if (const auto found = stems.find(path.stem()); found != stems.end()) {
        add_test(path.parent_path(), path.stem(), found->second, name);
        return;
      }
    }
    warnings_.push_back(fmt::format(
        "{}: skipped, as it is neither a .replay nor an .inputs file with a 'level' line",
        path.string()));
  }

  void add_test(const fs::path& folder, const fs::path& stem, const Siblings& siblings,
                const fs::path& name) {
    TestCase test{.name = name.generic_string(), .golden = folder / (stem.string() + ".replay")};
    const auto choose = [&](fs::path& chosen, bool taken, const fs::path& file) {
      if (taken) {
        test.problem = fmt::format("{}: differs from {} only in letter case; rename one of them",
                                   chosen.string(), (folder / file).string());
      }
      chosen = folder / file;
    };
    for (const fs::path& file : siblings.replays) {
      choose(test.golden, std::exchange(test.has_golden, true), file);
    }
    for (const fs::path& file : siblings.scripts) {
      if (with_scripts_ && is_test_script(folder / file)) {
        choose(test.script, !test.script.empty(), file);
      }
    }
    if (!test.has_golden && test.script.empty()) return;
    if (seen_.insert(listing(folder).identity / test.file().filename()).second) {
      tests_.push_back(std::move(test));
    }
  }

  /// Lists each folder once, as a shell's `*` names hundreds of files in the same one.
  const Folder& listing(const fs::path& path) {
    const auto found = folders_.find(path);
    if (found != folders_.end()) return found->second;
    return folders_.emplace(path, list_folder(path.empty() ? "." : path)).first->second;
  }

  bool with_scripts_;
  Warnings& warnings_;
  std::map<fs::path, Folder> folders_;
  std::set<fs::path> seen_;
  std::vector<TestCase> tests_;
};

std::string place_of(std::span<const fs::path> paths) {
  const std::vector<std::string> names(paths.begin(), paths.end());
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

std::vector<TestCase> find_tests(std::span<const fs::path> paths, Warnings& warnings) {
  std::vector<TestCase> tests = Finder(true, warnings).find(paths);
  if (tests.empty()) {
    throw Error(place_of(paths),
                "no tests found; a test is a .replay file, or an .inputs file with a 'level' line");
  }
  return tests;
}

std::vector<TestCase> find_replays(std::span<const fs::path> paths) {
  Warnings none;
  std::vector<TestCase> replays = Finder(false, none).find(paths);
  if (replays.empty()) {
    throw Error(place_of(paths), "no .replay files found; make one with 'record' or 'play'");
  }
  return replays;
}

std::vector<TestCase> filter_tests(std::vector<TestCase> tests,
                                   std::span<const std::string> globs) {
  if (globs.empty() || tests.empty()) return tests;
  const std::string example = tests.front().name;
  std::erase_if(tests, [&](const TestCase& test) {
    return std::none_of(globs.begin(), globs.end(), [&](const std::string& glob) {
      return glob == test.name || fnmatch(glob.c_str(), test.name.c_str(), 0) == 0;
    });
  });
  if (tests.empty()) {
    throw Error("--filter", fmt::format("no tests match '{}'; a glob must match a whole name, "
                                        "such as '{}'",
                                        fmt::join(globs, "' or '"), example));
  }
  return tests;
}

}  // namespace surefoot
