#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/games.hpp"
#include "cli/godot_starter.hpp"
#include "cli/starter_files.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/json.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/interrupt.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/suite.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// A link that leads nowhere is something too.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void refuse_if_taken(const fs::path& file) {
  if (!is_taken(file)) return;
  throw Error(file, "already exists, and init replaces nothing; move it, or name another folder");
}

/// Files and folders that aren't there yet. Unless they are kept, they go with this object,
/// or with a process that is interrupted.
class NewFiles {
 public:
  NewFiles() = default;
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles() {
    std::error_code ignored;
    // Backwards, so that each folder is empty when its turn comes.
    for (; !paths_.empty(); paths_.pop_back()) {
      fs::remove(paths_.back(), ignored);
      unmark_unfinished(paths_.back());
    }
  }

  /// Makes the file's folders. Throws `Error` if something is in the way.
  void claim(const fs::path& file) {
    make_folder(file.parent_path());
    refuse_if_taken(file);
    add(file);
  }

  void keep() {
    for (const fs::path& path : paths_) unmark_unfinished(path);
    paths_.clear();
  }

 private:
  void add(const fs::path& path) {
    paths_.push_back(path);
    mark_unfinished(path);
  }

  void make_folder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (is_taken(folder)) throw Error(folder, "is not a folder; move it, or name another folder");
    make_folder(folder.parent_path());
    if (fs::create_directory(folder, error)) add(folder);
    if (error) throw Error(folder, "can't be created: " + error.message());
  }

  std::vector<fs::path> paths_;
};

/// A repository's own attributes stay as they are.
void spare_attributes(std::vector<StarterFile>& files, const fs::path& folder, Warnings& warnings) {
  const fs::path path = folder / kAttributesPath;
  if (!is_taken(path)) return;
  std::erase_if(files, [](const StarterFile& file) { return file.path == kAttributesPath; });
  warnings.push_back(
      fmt::format("{}: was left as it is; it should hold '{}'", path.string(), kAttributesLine));
}

/// Tells the workflow where to get surefoot.
void name_source(std::vector<StarterFile>& files, const Arguments& arguments) {
  for (const auto& [option, variable] :
       {std::pair("--surefoot-url", "SUREFOOT_URL"), std::pair("--surefoot-ref", "SUREFOOT_REF")}) {
    if (arguments.has(option))
      set_workflow_variable(files, variable, arguments.text(option), option);
  }
}

/// The runner has no keys and none of the user's files, and the workflow is committed.
void check_source(const Arguments& arguments, Warnings& warnings) {
  const std::string url = arguments.text("--surefoot-url");
  if (url.empty()) return;
  const std::size_t host = url.find("://");
  const bool is_public =
      url.starts_with("https://") || url.starts_with("http://") || url.starts_with("git://");
  if (!is_public) {
    warnings.emplace_back(
        "--surefoot-url: GitHub's runner has no SSH key and none of your files, so this may work "
        "only on a runner of your own; give an https:// URL");
  } else if (url.find('@') < url.find('/', host + 3)) {
    throw Error(
        "--surefoot-url",
        "holds a login, which would be committed with the workflow; give a URL that needs none");
  }
  if (!arguments.has("--surefoot-ref")) {
    warnings.emplace_back(
        "without --surefoot-ref, CI takes surefoot's latest release. To pin one, set SUREFOOT_REF "
        "in the workflow: a fork's pull request doesn't get the repository's variables");
  }
}

fs::path golden_of(const fs::path& script) {
  fs::path golden = script;
  golden.replace_extension(".replay");
  return script.parent_path() == "inputs" ? "tests" / golden.filename() : golden;
}

void record_and_check(const StarterFile& script, const fs::path& folder, const Context& context) {
  const fs::path source = folder / script.path;
  const fs::path golden = folder / golden_of(script.path);
  std::ostringstream unseen;
  Context quiet{context.game, context.program, unseen, context.err};
  record_command().run({{{"SCRIPT", {source.string()}}, {"--output", {golden.string()}}}}, quiet);

  const std::vector<TestCase> tests{{.name = golden.stem().string(),
                                     .script = names_a_level(script.text) ? source : fs::path(),
                                     .golden = golden,
                                     .has_golden = true}};
  Warnings printed_by_record;
  const TestResult result = run_tests(context.game, tests, {}, printed_by_record).front();
  if (passed(result, false)) return;
  throw Error("the first test fails as soon as it is recorded:\n" + result.error +
              std::string(trim(format_result(result, {.program = context.program}))));
}

/// Returns the paths written, relative to `folder`.
std::vector<std::string> write_project(std::span<const StarterFile> files, const fs::path& folder,
                                       const Context& context) {
  const auto is_script = [](const StarterFile& file) { return file.path.ends_with(".inputs"); };
  std::vector<std::string> paths;
  for (const StarterFile& file : files) {
    paths.push_back(file.path);
    if (is_script(file)) paths.push_back(golden_of(file.path).generic_string());
  }
  std::sort(paths.begin(), paths.end());

  NewFiles project;
  for (const std::string& path : paths) project.claim(folder / path);
  for (const StarterFile& file : files) write_file(folder / file.path, file.text);
  for (const StarterFile& file : files) {
    if (!is_script(file)) continue;
    try {
      record_and_check(file, folder, context);
    } catch (const std::exception& error) {
      const char* remedy =
          names_a_level(file.text) ? "" : " (if the game has no default level, give --level)";
      throw Error("init", fmt::format("wrote nothing{}: {}", remedy, error.what()));
    }
  }
  project.keep();
  return paths;
}

std::string describe_guesses(const GodotStarter& godot) {
  std::string text = "Guessed these settings; check them in surefoot.toml:\n";
  for (const std::string& guess : godot.guesses) text += "  " + guess + '\n';
  for (const std::string& note : godot.notes) text += note + '\n';
  return text + fmt::format("Found {}; `surefoot params` lists them.\n\n",
                            counted(godot.game.info.params.size(), "tuning value"));
}

Exit init(const Starter& starter, const Arguments& arguments, Context& context) {
  const fs::path folder = arguments.has("DIR") ? arguments.text("DIR") : ".";
  const fs::path level = arguments.text("--level");
  Json json{{"folder", folder.string()}};
  Warnings warnings;
  check_source(arguments, warnings);
  std::vector<std::string> paths;
  std::string guesses;
  if (arguments.has("--godot")) {
    // Before the game is played, which takes a while and would read that file.
    refuse_if_taken(folder / "surefoot.toml");
    GodotStarter godot = godot_starter(folder, level, context);
    name_source(godot.files, arguments);
    paths = write_project(godot.files, folder, with_game(context, godot.game));
    json.update({{"guesses", godot.guesses}, {"notes", godot.notes}});
    guesses = describe_guesses(godot);
  } else {
    std::vector<StarterFile> files =
        starter_files(context.game.info, context.program, starter, level, folder);
    name_source(files, arguments);
    spare_attributes(files, folder, warnings);
    paths = write_project(files, folder, context);
  }
  print_warnings(context, warnings);

  if (arguments.has("--json")) {
    json["files"] = paths;
    context.out << json_text(json);
    return Exit::kOk;
  }
  context.out << guesses;
  context.out << fmt::format("Wrote a project in {}:\n", folder.string());
  for (const std::string& path : paths) context.out << "  " << path << '\n';
  const fs::path tests =
      folder.string().starts_with('-') ? "." / folder / "tests" : folder / "tests";
  context.out << fmt::format("\nRun its tests with: {} test {}\n", shell_word(context.program),
                             shell_word(tests.string()));
  if (arguments.text("--surefoot-url").empty()) {
    context.out << fmt::format("Before you push it, set SUREFOOT_URL at the top of {}.\n",
                               kWorkflowPath);
  }
  return Exit::kOk;
}

}  // namespace

Command init_command(const Starter& starter) {
  return {
      .name = "init",
      .summary = "Write a small project that passes 'test', with a CI workflow",
      .example = "init movement",
      .options = {{"DIR", Arity::kOptional, "", "Where to write; by default the working folder"},
                  {"--level", Arity::kOptional, "LEVEL", "A level of yours for the first test"},
                  {"--godot", Arity::kFlag, "", "DIR holds a Godot 4 project; guess its settings"},
                  {"--surefoot-url", Arity::kOptional, "URL",
                   "The git URL that CI gets surefoot from"},
                  {"--surefoot-ref", Arity::kOptional, "REF",
                   "The tag, branch or commit of it to use"},
                  json_option()},
      .run = [starter](const Arguments& arguments,
                       Context& context) { return init(starter, arguments, context); },
      .plays_project = false};
}

}  // namespace surefoot
