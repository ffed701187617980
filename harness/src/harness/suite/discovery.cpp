#include "surefoot/harness/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "core/os/os.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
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
  std::set<fs::path> subfolders;
  /// Links to folders, or to nothing. They aren't followed, as they could lead in a circle.
  std::set<fs::path> links;
};

Folder list_folder(const fs::path& path) {
  Folder folder;
  folder.identity = fs::canonical(path);
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const fs::path name = entry.path().filename();
    const std::string extension = extension_of(name);
    std::error_code broken_link;
    if (entry.is_directory(broken_link)) {
      (entry.is_symlink() ? folder.links : folder.subfolders).insert(name);
    } else if (extension == ".inputs") {
      folder.stems[name.stem()].scripts.insert(name);
    } else if (extension == ".replay") {
      folder.stems[name.stem()].replays.insert(name);
    } else if (broken_link && extension.empty()) {
      folder.links.insert(name);
    }
  }
  return folder;
}

bool is_hidden(const fs::path& name) { return name.string().starts_with('.'); }

/// Whether a script has input lines, and nothing else but a setup without a level. Any other line
/// states an expectation or is a mistake, and only running the script as a test shows which.
bool is_only_input(const std::string& text) {
  constexpr std::array kSetupWords{"tuning", "set", "spawn", "goal", "seed"};
  bool has_input = false;
  std::istringstream lines(text);
  for (std::string whole; std::getline(lines, whole);) {
    const std::string line = lower_case(trim(whole));
    if (line.empty() || line.starts_with('#')) continue;
    const bool is_input = line.find_first_of("0123456789") == 0;
    const std::string word = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    if (!is_input && std::ranges::count(kSetupWords, word) == 0) return false;
    has_input = has_input || is_input;
  }
  return has_input;
}

std::string place_of(std::span<const fs::path> paths) {
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(), [](const fs::path& path) { return path.string(); });
  return fmt::to_string(fmt::join(names, ", "));
}

std::string case_clash(const fs::path& a, const fs::path& b) {
  return fmt::format("{}: its name differs from that of {} only in letter case; rename one of them",
                     a.string(), b.string());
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
    if (tests_.empty()) refuse_empty(place_of(paths));
    warn_of_links();
    std::stable_sort(tests_.begin(), tests_.end(),
                     [](const TestCase& a, const TestCase& b) { return a.name < b.name; });
    return std::move(tests_);
  }

 private:
  [[noreturn]] void refuse_empty(const std::string& place) const {
    throw Error(
        place,
        with_scripts_
            ? "no tests found; a test is a .replay file, or an .inputs file with a 'level' line"
            : "no .replay files found; make one with 'record' or 'play'");
  }

  void add_path(const fs::path& path, bool prefixed) {
    if (!fs::exists(path)) throw Error(path, "no such file or folder; check the path");
    if (!fs::is_directory(path)) {
      add_file(path, prefixed ? path.parent_path() / path.stem() : path.stem());
    } else if (!add_folder(path == "." ? fs::path() : path, prefixed ? path : fs::path())) {
      refuse_empty(path.string());
    }
  }

  /// Returns whether it holds a test, even one that is found already.
  bool add_folder(const fs::path& path, const fs::path& name) {
    const Folder& folder = listing(path);
    searched_.insert(folder.identity);
    bool any = false;
    for (const auto& [stem, siblings] : folder.stems) {
      if (!is_hidden(stem)) any |= add_test(path, stem, siblings, name / stem);
    }
    for (const fs::path& inner : folder.subfolders) {
      if (!is_hidden(inner)) any |= add_folder(path / inner, name / inner);
    }
    for (const fs::path& link : folder.links) {
      if (!is_hidden(link)) links_.insert(path / link);
    }
    return any;
  }

  void add_file(const fs::path& path, const fs::path& name) {
    const fs::path folder = path.parent_path();
    if (!with_scripts_) {
      keep({.name = name.generic_string(), .golden = path, .has_golden = true});
      return;
    }
    const std::string extension = extension_of(path);
    if (extension == ".replay" || extension == ".inputs") {
      const auto& stems = listing(folder).stems;
      const auto found = stems.find(path.stem());
      if (found != stems.end() && add_test(folder, path.stem(), found->second, name)) return;
    }
    warnings_.push_back(fmt::format(
        "{}: skipped, as it is neither a .replay nor an .inputs file with a 'level' line",
        path.string()));
  }

  /// Returns whether the files are a test.
  bool add_test(const fs::path& folder, const fs::path& stem, const Siblings& siblings,
                const fs::path& name) {
    TestCase test{.name = name.generic_string(), .golden = folder / (stem.string() + ".replay")};
    const auto choose = [&](fs::path& chosen, bool taken, const fs::path& file) {
      if (taken) test.problem = case_clash(chosen, folder / file);
      chosen = folder / file;
    };
    for (const fs::path& file : siblings.replays) {
      choose(test.golden, std::exchange(test.has_golden, true), file);
    }
    for (const fs::path& file : siblings.scripts) {
      if (with_scripts_ && is_test_script(folder / file, test.has_golden)) {
        choose(test.script, !test.script.empty(), file);
      }
    }
    if (!test.has_golden && test.script.empty()) return false;
    keep(std::move(test));
    return true;
  }

  bool is_test_script(const fs::path& path, bool has_golden) {
    try {
      const std::string text = read_text_file(path);
      if (names_a_level(text)) return true;
      if (!has_golden) return !is_only_input(text);
      warnings_.push_back(fmt::format(
          "{}: has no 'level' line, so its golden names the level and tuning", path.string()));
      return true;
    } catch (const Error&) {
      return true;  // It may be one. Running it reports why it can't be read.
    }
  }

  void keep(TestCase test) {
    fs::path identity = listing(test.file().parent_path()).identity / test.file().filename();
    if (!seen_.insert(identity).second) return;
    // On Windows and macOS, these two would share their files.
    if (with_scripts_) identity.replace_extension();
    const auto [twin, is_new] = by_folded_name_.emplace(lower_case(identity.string()), test.file());
    if (!is_new) warnings_.push_back(case_clash(twin->second, test.file()));
    tests_.push_back(std::move(test));
  }

  void warn_of_links() {
    for (const fs::path& link : links_) {
      if (std::error_code broken; searched_.contains(fs::canonical(link, broken))) continue;
      warnings_.push_back(fmt::format(
          "{}: skipped, as links to folders aren't followed; name it as a PATH to search it",
          link.string()));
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
  std::set<fs::path> links_;
  /// The identities of the folders that were searched, and of the tests that were found.
  std::set<fs::path> searched_;
  std::set<fs::path> seen_;
  std::map<std::string, fs::path> by_folded_name_;
  std::vector<TestCase> tests_;
};

}  // namespace

std::vector<TestCase> find_tests(std::span<const fs::path> paths, Warnings& warnings) {
  return Finder(true, warnings).find(paths);
}

std::vector<TestCase> find_replays(std::span<const fs::path> paths, Warnings& warnings) {
  return Finder(false, warnings).find(paths);
}

std::vector<TestCase> find_replays(std::span<const fs::path> paths) {
  Warnings unseen;
  return find_replays(paths, unseen);
}

std::vector<TestCase> filter_tests(std::vector<TestCase> tests,
                                   std::span<const std::string> globs) {
  if (globs.empty() || tests.empty()) return tests;
  const auto matches = [](const std::string& glob, const TestCase& test) {
    return glob == test.name || os::matches_glob(glob, test.name);
  };
  for (const std::string& glob : globs) {
    if (std::ranges::any_of(tests, [&](const TestCase& it) { return matches(glob, it); })) continue;
    throw Error("--filter", fmt::format("no tests match '{}'; a glob must match a whole name, "
                                        "such as '{}'",
                                        glob, tests.front().name));
  }
  std::erase_if(tests, [&](const TestCase& test) {
    return std::ranges::none_of(globs, [&](const std::string& it) { return matches(it, test); });
  });
  return tests;
}

}  // namespace surefoot
