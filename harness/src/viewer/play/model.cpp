#include "viewer/play/model.hpp"

#include <utility>

#include "harness/commands/free_name.hpp"
#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

Recipe recipe_for(const TuningEditor& editor, const fs::path& output) {
  return recipe_to_save({.recipe = editor.recipe(), .tuning_name = editor.base()}, editor.folder(),
                        output);
}

}  // namespace

bool FileWatch::poll(std::span<const std::filesystem::path> files) {
  bool changing = false;
  for (const std::filesystem::path& file : files) {
    const FileStamp stamp = stamp_of(file);
    FileStamp& known = stamps_.try_emplace(file, stamp).first->second;
    if (std::exchange(known, stamp) != stamp) changing = true;
  }
  const bool settled = unreported_ && !changing;
  unreported_ = changing;
  return settled;
}

PlayModel::PlayModel(const GameType& type, LiveStart start, Time now)
    : type_(type),
      prefix_(std::move(start.prefix)),
      bindings_(default_bindings(type.info)),
      editor_(type, std::move(start.recipe), std::move(start.folder), start.setup.params),
      takes_(start.output.empty() ? free_name("play", ".replay") : start.output),
      setup_(std::move(start.setup)),
      recipe_(recipe_for(editor_, takes_.output())),
      tried_(editor_.params()) {
  static_cast<void>(watch_.poll(files()));
  begin_take(now);
}

std::vector<Pose> PlayModel::advance(std::span<const KeyEvent> events, Time now) {
  for (const KeyEvent& event : events) {
    held_.erase(event.key);
    if (event.down) held_.emplace(event.key, event);
  }
  if (!take_) return {};
  std::vector<Pose> poses = take_->advance(events, now);
  for (const Pose& pose : poses) {
    if (pose.on_floor || pose.dead || pose.finished) last_floor_pose_ = pose;
  }
  return poses;
}

Drawing PlayModel::picture(Time now) const {
  if (take_) return take_->picture(now);
  Drawing still;
  game_->draw(still);
  return still;
}

const JumpArcs& PlayModel::arcs() {
  return forecast_->update(game_, take_ ? take_->inputs() : prefix_, last_floor_pose_);
}

void PlayModel::restart(Time now) {
  end_take();
  begin_take(now);
}

void PlayModel::follow_editor(bool held, Time now) {
  if (editor_.params() != tried_) {
    tried_ = editor_.params();
    change_setup({setup_.level, tried_, setup_.seed, setup_.revision});
  }
  if (!take_ && !held) begin_take(now);
}

bool PlayModel::follow_files(Time now) {
  if (!watch_.poll(files())) return false;
  Setup setup;
  try {
    TuningEditor reloaded = editor_;
    reloaded.reload();
    setup = SetupLoader(type_).load(reloaded.recipe(), editor_.folder()).setup;
    editor_ = std::move(reloaded);
  } catch (const Error& error) {
    problem_ = error.what();
    refused_ = false;
    return false;
  }
  problem_.clear();
  tried_ = setup.params;
  if (setup == setup_) return false;
  const bool changed = change_setup(std::move(setup));
  begin_take(now);
  return changed;
}

void PlayModel::finish(Time now) {
  std::error_code absent;
  if (takes_.kept().empty() && !fs::is_regular_file(takes_.output(), absent)) {
    if (!take_) begin_take(now);
    takes_.keep(*take_);
    take_.reset();
  }
  end_take();
}

void PlayModel::end_take() {
  if (!take_) return;
  const bool played = take_->played();
  if (played) takes_.keep(*take_);
  take_.reset();
  std::error_code ignored;  // If the file stays, the next take reports it.
  if (!played) fs::remove(fs::path(takes_.output()) += ".part", ignored);
}

void PlayModel::begin_take(Time now) {
  // The same values may have a new source: a file that they were saved to, say.
  if (editor_.params() == setup_.params) recipe_ = recipe_for(editor_, takes_.output());
  start_game();
  game_->go_live();
  take_ = std::make_unique<Take>(*game_, type_.info, make_header(type_.info, setup_, recipe_),
                                 takes_.output(), prefix_, now);
  last_floor_pose_ = start_pose_ = take_->pose();
  for (const auto& [key, event] : held_) take_->hold(event);
}

void PlayModel::start_game() {
  forecast_.emplace(type_, setup_);
  game_.reset();
  game_ = start_session(type_, setup_);
  ++games_;
}

bool PlayModel::change_setup(Setup setup) {
  end_take();
  std::swap(setup_, setup);
  try {
    start_game();
    if (std::exchange(refused_, false)) problem_.clear();
  } catch (const Error& error) {
    problem_ = error.what();
    refused_ = true;
    setup_ = std::move(setup);
    start_game();
  }
  game_->step(prefix_);
  start_pose_ = read_pose(type_.info.roles, game_->fields(), tick_rate(), prefix_.size(),
                          present_row(*game_));
  last_floor_pose_ = start_pose_;
  return !refused_;
}

std::vector<fs::path> PlayModel::files() const {
  std::vector<fs::path> files{level_file(editor_.recipe().level), editor_.file()};
  if (const auto project = find_project_file(editor_.folder())) files.push_back(*project);
  return files;
}

}  // namespace surefoot::viewer
