#include "viewer/play/take.hpp"

#include <fmt/core.h>

#include <utility>

#include "harness/commands/free_name.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "viewer/paint/shapes.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

/// Beside the nearest `surefoot.toml`, or else in the working folder.
fs::path tests_folder(const fs::path& folder) {
  const std::optional<fs::path> project = find_project_file(fs::absolute(folder / "."));
  return project ? fs::proximate(project->parent_path() / "tests") : "tests";
}

}  // namespace

Take::Take(Instance& game, const GameInfo& info, const ReplayHeader& header,
           const std::filesystem::path& output, std::span<const Input> prefix, Time start)
    : game_(game),
      row_(present_row(game)),
      journal_(output, header, game.fields(), row_),
      clock_(header.tick_rate, start),
      keys_(default_bindings(info)),
      tick_rate_(header.tick_rate),
      roles_(info.roles) {
  for (const Input input : prefix) record(input);
  pose_ = read_pose(roles_, game_.fields(), tick_rate_, ticks(), row_);
  game_.draw(after_);
  before_ = after_;
}

std::vector<Pose> Take::advance(std::span<const KeyEvent> events, Time now) {
  for (const KeyEvent& event : events) keys_.push(event);
  std::vector<Pose> poses;
  while (!full()) {
    const std::optional<Time> tick_end = clock_.take_tick(now);
    if (!tick_end) break;
    const std::vector<double> row_before = row_;
    record(keys_.take(*tick_end));
    if (inputs_.back() != Input{}) played_ = true;
    pose_ = read_pose(roles_, game_.fields(), tick_rate_, ticks(), row_, row_before);
    poses.push_back(pose_);
    before_ = std::exchange(after_, {});
    game_.draw(after_);
  }
  return poses;
}

void Take::record(Input input) {
  game_.run({&input, 1}, row_);
  journal_.append(input, row_);
  inputs_.push_back(input);
}

Drawing Take::picture(Time now) const { return blend(before_, after_, clock_.fraction(now)); }

std::string format_length(std::uint64_t ticks, int tick_rate) {
  const std::string time = format_time(ticks, tick_rate);
  return fmt::format("{} ({} ticks)", time.substr(0, time.size() - 1), ticks);
}

void Takes::keep(Take& take) {
  if (const fs::path aside = set_aside(output_); !aside.empty()) {
    (kept_.empty() ? replaced_ : kept_.back().path) = aside;
  }
  take.finish();
  kept_.push_back({output_, format_length(take.ticks(), take.tick_rate())});
}

fs::path Takes::save_as_test(const GameType& game, const TuningEditor& editor) const {
  if (kept_.empty()) throw Error("there is no take to save yet; play first");
  Replay replay = read_replay(output_);
  ReplayHeader& header = replay.header;
  const fs::path& folder = editor.folder();
  // With its tuning file broken, the test would be cut loose from it and never notice a retune.
  static_cast<void>(SetupLoader(game).load_tuning(editor.recipe(), folder));
  // The take's own recipe may be from before the tuning was saved to its file.
  const Recipe& nearest = editor.params() == header.setup.params ? editor.recipe() : header.recipe;
  const TuningEditor of_take(game, nearest, folder, header.setup.params);
  const Prepared today = SetupLoader(game).load(of_take.recipe(), folder);
  if (today.setup.level != header.setup.level) {
    throw Error(today.recipe.level.string(),
                "has changed since this take, which would fail as a test; play a new one");
  }

  const fs::path level = level_file(today.recipe.level).stem();
  fs::path test = free_name(tests_folder(folder) / (level.empty() ? "play" : level), ".replay");
  header.recipe = recipe_to_save(today, folder, test);
  write_replay(test, replay);
  return test;
}

}  // namespace surefoot::viewer
