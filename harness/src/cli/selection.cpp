#include "cli/selection.hpp"

#include <fmt/core.h>

#include "harness/suite/test_setup.hpp"

namespace surefoot {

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
