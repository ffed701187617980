#include "viewer/play/takes.hpp"

#include <fmt/core.h>

#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "viewer/free_name.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

/// Beside the nearest `surefoot.toml`, or else in the working folder.
fs::path tests_folder(const fs::path& folder) {
  const std::optional<fs::path> project = find_project_file(fs::absolute(folder / "."));
  return project ? fs::proximate(project->parent_path() / "tests") : "tests";
}

void copy_replay(ReplayReader& reader, const ReplayHeader& header, const fs::path& path) {
  ReplayWriter writer(path, header, reader.fields(), reader.first_row());
  while (const std::optional<Batch> batch = reader.next())
    writer.append(batch->inputs, batch->rows);
  writer.finish();
}

}  // namespace

std::string format_length(std::uint64_t ticks, int tick_rate) {
  const std::uint64_t tenths = ticks * 10 / tick_rate;
  return fmt::format("{}:{:02}.{} ({} ticks)", tenths / 600, tenths / 10 % 60, tenths % 10, ticks);
}

void Takes::keep(Take& take) {
  std::error_code gone;
  if (fs::is_regular_file(output_, gone) && !fs::is_empty(output_, gone)) {
    const fs::path aside = free_name(output_.parent_path() / output_.stem() += "-take", ".replay");
    write_file(aside, read_file(output_));
    (kept_.empty() ? replaced_ : kept_.back().path) = aside;
  }
  take.finish();
  kept_.push_back({output_, format_length(take.ticks(), take.tick_rate())});
}

fs::path Takes::save_as_test(const GameType& game, const Tuner& tuner) const {
  if (kept_.empty()) throw Error("there is no take to save yet; play first");
  ReplayReader reader(output_);
  ReplayHeader header = reader.header();
  const fs::path& folder = tuner.folder();
  // With its tuning file broken, the test would be cut loose from it and never notice a retune.
  static_cast<void>(SetupLoader(game).load_tuning(tuner.recipe(), folder));
  // The take's own recipe may be from before the tuning was saved to its file.
  const Recipe& nearest = tuner.params() == header.setup.params ? tuner.recipe() : header.recipe;
  const Tuner of_take(game, nearest, folder, header.setup.params);
  const Prepared today = SetupLoader(game).load(of_take.recipe(), folder);
  if (today.setup.level != header.setup.level) {
    throw Error(today.recipe.level.string(),
                "has changed since this take, which would fail as a test; play a new one");
  }

  const fs::path level = level_file(today.recipe.level).stem();
  fs::path test = free_name(tests_folder(folder) / (level.empty() ? "play" : level), ".replay");
  header.recipe = recipe_to_save(today, folder, test);
  copy_replay(reader, header, test);
  return test;
}

}  // namespace surefoot::viewer
