#include "viewer/play/sitting.hpp"

#include <utility>

#include "harness/run/setup/recipes.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "viewer/free_name.hpp"

namespace surefoot::viewer {
namespace {

namespace fs = std::filesystem;

Recipe recipe_for(const Tuner& tuner, const fs::path& output) {
  return recipe_to_save({.recipe = tuner.recipe(), .tuning_name = tuner.base()}, tuner.folder(),
                        output);
}

}  // namespace

Sitting::Sitting(const GameType& type, LiveStart start, Time now)
    : type_(type),
      prefix_(std::move(start.prefix)),
      bindings_(default_bindings(type.info)),
      tuner_(type, std::move(start.recipe), std::move(start.folder), start.setup.params),
      takes_(start.output.empty() ? free_name("play", ".replay") : start.output),
      setup_(std::move(start.setup)),
      recipe_(recipe_for(tuner_, takes_.output())),
      tried_(tuner_.params()) {
  static_cast<void>(watch_.poll(files()));
  begin_take(now);
}

std::vector<Pose> Sitting::advance(std::span<const KeyEvent> events, Time now) {
  for (const KeyEvent& event : events) {
    held_.erase(event.key);
    if (event.down) held_.emplace(event.key, event);
  }
  if (!take_) return {};
  std::vector<Pose> poses = take_->advance(events, now);
  for (const Pose& pose : poses) {
    if (pose.on_floor || pose.dead || pose.finished) last_stand_ = pose;
  }
  return poses;
}

Drawing Sitting::picture(Time now) const {
  if (take_) return take_->picture(now);
  Drawing still;
  game_->draw(still);
  return still;
}

const JumpArcs& Sitting::arcs() {
  return forecast_->update(*game_, take_ ? take_->inputs() : prefix_, last_stand_);
}

void Sitting::restart(Time now) {
  end_take();
  begin_take(now);
}

void Sitting::follow_tuner(bool held, Time now) {
  if (tuner_.params() != tried_) {
    tried_ = tuner_.params();
    change_setup({setup_.level, tried_, setup_.seed, setup_.revision});
  }
  if (!take_ && !held) begin_take(now);
}

bool Sitting::follow_files(Time now) {
  if (!watch_.poll(files())) return false;
  Setup setup;
  try {
    Tuner reloaded = tuner_;
    reloaded.reload();
    setup = SetupLoader(type_).load(reloaded.recipe(), tuner_.folder()).setup;
    tuner_ = std::move(reloaded);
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

void Sitting::finish(Time now) {
  std::error_code absent;
  if (takes_.kept().empty() && !fs::is_regular_file(takes_.output(), absent)) {
    if (!take_) begin_take(now);
    takes_.keep(*take_);
    take_.reset();
  }
  end_take();
}

void Sitting::end_take() {
  if (!take_) return;
  const bool played = take_->played();
  if (played) takes_.keep(*take_);
  take_.reset();
  std::error_code ignored;  // The next take can't start then, and says so.
  if (!played) fs::remove(fs::path(takes_.output()) += ".part", ignored);
}

void Sitting::begin_take(Time now) {
  // The same values may have a new source: a file that they were saved to, say.
  if (tuner_.params() == setup_.params) recipe_ = recipe_for(tuner_, takes_.output());
  start_game();
  game_->go_live();
  take_ = std::make_unique<Take>(*game_, type_.info, make_header(type_.info, setup_, recipe_),
                                 takes_.output(), prefix_, now);
  last_stand_ = opening_ = take_->pose();
  for (const auto& [key, event] : held_) take_->hold(event);
}

void Sitting::start_game() {
  forecast_.emplace(type_, setup_);
  game_.reset();
  game_ = type_.start(setup_);
  ++games_;
}

bool Sitting::change_setup(Setup setup) {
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
  std::vector<double> row(game_->fields().size());
  game_->observe(row);
  opening_ = PoseReader(type_.info.roles, game_->fields(), tick_rate()).read(prefix_.size(), row);
  last_stand_ = opening_;
  return !refused_;
}

std::vector<fs::path> Sitting::files() const {
  std::vector<fs::path> files{level_file(tuner_.recipe().level), tuner_.file()};
  if (const auto project = find_project_file(tuner_.folder())) files.push_back(*project);
  return files;
}

}  // namespace surefoot::viewer
