#include "cli/games.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/publish.hpp"
#include "harness/engines/projects.hpp"
#include "harness/run/setup/recipes.hpp"

namespace surefoot {
namespace {

/// Only the command line counts. What a script or a replay holds never chooses a program to run.
const GameType* game_of_arguments(const Command& command, const Arguments& arguments,
                                  Projects& projects) {
  for (const Option& option : command.options) {
    if (option.name.starts_with('-') && option.name != "--level" && option.name != "--tuning") {
      continue;
    }
    for (const std::string& word : arguments.list(option.name)) {
      const std::filesystem::path path = level_file(word);
      std::error_code ignored;
      if (!exists(path, ignored) && !exists(path.parent_path(), ignored)) continue;
      if (const GameType* game = projects.find(path)) return game;
    }
  }
  return nullptr;
}

}  // namespace

Context with_game(const Context& context, const GameType& game) {
  return {game,           context.program,  context.out,     context.err,
          context.colour, context.progress, context.game_for};
}

Exit run_on_its_game(const Command& command, const Arguments& arguments, Context& context) {
  if (!command.plays_project) return command.run(arguments, context);
  Projects projects(context.game, [&](const std::string& warning) {
    print_inert(context, "", {warning}, "", false);
  });
  const auto game_for = [&](const std::filesystem::path& path) -> const GameType& {
    const GameType* game = projects.find(path);
    if (game == nullptr) game = projects.find(".");
    return game != nullptr ? *game : context.game;
  };
  const GameType* named = game_of_arguments(command, arguments, projects);
  Context chosen = with_game(context, named != nullptr ? *named : game_for("."));
  chosen.game_for = game_for;
  return command.run(arguments, chosen);
}

std::vector<TestGroup> group_by_game(std::span<const TestCase> tests, const Context& context) {
  std::vector<TestGroup> groups;
  for (const TestCase& test : tests) {
    const GameType* game = context.game_for ? &context.game_for(test.file()) : &context.game;
    auto group = std::ranges::find(groups, game, &TestGroup::game);
    if (group == groups.end()) group = groups.insert(group, {game});
    group->tests.push_back(test);
  }
  if (groups.empty()) groups.push_back({&context.game});
  return groups;
}

const GameType& game_of_all(std::span<const TestCase> tests, const Context& context) {
  const std::vector<TestGroup> groups = group_by_game(tests, context);
  if (groups.size() > 1) {
    throw Error(groups[1].tests.front().file(),
                fmt::format("belongs to another game than {}; name the tests of one",
                            groups[0].tests.front().file().string()));
  }
  return *groups.front().game;
}

}  // namespace surefoot
