#include "harness/suite/test_setup.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "harness/run/setup/shared_levels.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// Whether only some tunings have the setting's key, and the one with the keys `known` doesn't.
bool is_foreign(const GameInfo& game, const Setting& setting, const Params& known) {
  const ParamInfo* param = find_param(game, setting.key);
  return param != nullptr && !param->only_when.empty() && !known.contains(param->key);
}

/// Keys that tell, through `is_foreign`, which of the overrides apply to a test.
Params keys_of_test(const GameType& game, const Recipe& recipe, const fs::path& folder,
                    const Recipe& overrides, const std::shared_ptr<FileCache>& files) {
  Params known;
  const auto foreign = [&](const Setting& it) { return is_foreign(game.info, it, known); };
  // An override that applies may make a choice that brings more keys.
  for (std::size_t left_out = SIZE_MAX;;) {
    Recipe applying = overrides;
    const std::size_t before = std::exchange(left_out, std::erase_if(applying.settings, foreign));
    if (left_out == 0 || left_out >= before) return known;
    known = SetupLoader(game, applying, files).load_tuning(recipe, folder).setup.params;
  }
}

Recipe overrides_for_test(const GameType& game, const Recipe& recipe, const fs::path& folder,
                          Recipe overrides, const std::shared_ptr<FileCache>& files,
                          Warnings& warnings) {
  const Params known = keys_of_test(game, recipe, folder, overrides, files);
  std::erase_if(overrides.settings, [&](const Setting& setting) {
    if (!is_foreign(game.info, setting, known)) return false;
    const ParamInfo& param = *find_param(game.info, setting.key);
    warnings.push_back(
        fmt::format("{}: {} applies only when {}; tests of other tunings ran without it",
                    setting.place, param.key, param.only_when));
    return true;
  });
  return overrides;
}

}  // namespace

Recipe recipe_of_test(const TestCase& test, const Script* script, const ReplayHeader* golden) {
  if (script != nullptr && !script->recipe.level.empty()) return script->recipe;
  if (script != nullptr && script->holds.empty()) {
    throw Error(test.script, "has no 'level' line and no input lines; restore it, or remove it");
  }
  if (golden != nullptr) return recipe_of(*golden);
  throw Error(test.script,
              "has no 'level' line, so its 'expect' lines can't be checked; add one, or record "
              "the script to a golden beside it");
}

Recipe read_recipe(const GameInfo& game, const TestCase& test) {
  std::optional<Script> script;
  if (!test.script.empty()) script = read_script(test.script, game);
  std::optional<ReplayReader> golden;
  if (test.has_golden && (!script || script->recipe.level.empty())) golden.emplace(test.golden);
  return recipe_of_test(test, script ? &*script : nullptr, golden ? &golden->header() : nullptr);
}

TodaysHeader::TodaysHeader(const GameType& game, const Recipe& recipe, const fs::path& folder,
                           const SuiteOptions& options, Warnings& warnings) {
  SetupLoader loader(
      game, overrides_for_test(game, recipe, folder, options.overrides, options.files, warnings),
      options.files);
  // Only `load` settles which of an engine's keys are stored.
  Prepared prepared =
      game.engine ? loader.load(recipe, folder) : loader.load_tuning(recipe, folder);
  header_ = make_header(game.info, std::move(prepared.setup), std::move(prepared.recipe));
  if (!game.engine) level_ = lend_level(game, *options.files, header_.recipe, header_.setup.level);
}

void check_overrides_apply(const GameType& game, std::span<const TestCase> tests,
                           const Recipe& overrides, const SweepGrid& grid) {
  const auto overrides_of = [&](std::size_t row) {
    Recipe all = overrides;
    for (const Setting& setting : grid.settings(row)) all.settings.push_back(setting);
    return all;
  };
  Layer unused = overrides_of(0).settings;
  const auto keep_unused = [&](const Params& known) {
    std::erase_if(unused, [&](const Setting& it) { return !is_foreign(game.info, it, known); });
  };
  keep_unused({});
  const std::shared_ptr<FileCache> files = make_file_cache();
  try {
    for (const TestCase& test : tests) {
      if (unused.empty()) return;
      const Recipe recipe = read_recipe(game.info, test);
      for (std::size_t row = 0; row < grid.size() && !unused.empty(); ++row) {
        keep_unused(
            keys_of_test(game, recipe, test.file().parent_path(), overrides_of(row), files));
      }
    }
  } catch (const Error&) {
    return;  // That test may have the key. Running it reports what is wrong with it.
  }
  if (unused.empty()) return;
  const ParamInfo& param = *find_param(game.info, unused.front().key);
  throw Error(unused.front().place,
              fmt::format("{} applies only when {}, which is so in none of these tests; remove it, "
                          "or choose other tests",
                          param.key, param.only_when));
}

}  // namespace surefoot
