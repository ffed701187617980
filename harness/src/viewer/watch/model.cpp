#include "viewer/watch/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/report/findings.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::viewer::watch {
namespace {

namespace fs = std::filesystem;

TuningEditor recorded_editor(const GameType& game, const Recording& recording) {
  return {game, recipe_of(recording.header), recording.file.parent_path(),
          recording.header.setup.params};
}

bool failed_on_a_stated_line(const TestResult& result) {
  return result.error.empty() && !result.diff.actual.nan && !result.failures.empty() &&
         !result.failures.front().expectation.place.empty();
}

}  // namespace

WatchModel::WatchModel(const GameType& game, const fs::path& replay, const Recipe& overrides,
                       Warnings& warnings)
    : game_(game),
      recording_(load_recording(game, replay)),
      input_lanes_(watch::input_lanes(game.info, recording_.inputs)),
      transport_(recording_.inputs.size(), recording_.header.tick_rate),
      editor_(recorded_editor(game, recording_)),
      recipe_(recipe_of(recording_.header)),
      setup_(recording_.header.setup),
      rerun_(game, recording_, load_intent(game, recording_, warnings)) {
  if (!overrides.tuning.empty() || !overrides.settings.empty()) retune(overrides);
  if (overrides.spawn || overrides.goal) move_level(overrides, warnings);
  if (overrides.seed) recipe_.seed = setup_.seed = *overrides.seed;
}

/// Goes through the editor, so that the recorded values stay its baseline.
void WatchModel::retune(const Recipe& overrides) {
  // `--set` alone goes over the stored values, whatever their file says today.
  const Recipe base = overrides.tuning.empty() ? editor_.recipe() : recipe_;
  const Prepared wanted =
      SetupLoader(game_, overrides).load_tuning(base, recording_.file.parent_path());
  Layer settings = overrides.settings;
  if (!overrides.tuning.empty()) {
    editor_.choose(overrides.tuning);
    settings = wanted.recipe.settings;
  }
  // A choice decides which other keys exist.
  std::stable_partition(settings.begin(), settings.end(), [&](const Setting& setting) {
    return find_param(game(), setting.key)->kind == ParamKind::kChoice;
  });
  for (const Setting& setting : settings) {
    const ParamInfo& param = *find_param(game(), setting.key);
    if (!wanted.setup.params.contains(param.key)) continue;
    editor_.set(param, parse_param(param, setting.value, setting.place));
  }
}

/// Only the game understands the stored level, so this alone needs the file.
void WatchModel::move_level(const Recipe& overrides, Warnings& warnings) {
  if (overrides.spawn) recipe_.spawn = overrides.spawn;
  if (overrides.goal) recipe_.goal = overrides.goal;
  try {
    setup_.level = game_.load_level({recipe_.level, recipe_.spawn, recipe_.goal}, warnings);
  } catch (const Error& error) {
    throw Error(overrides.spawn ? "--spawn" : "--goal",
                fmt::format("needs the level that the replay was made from: {}", error.what()));
  }
}

void WatchModel::add_ghost(const fs::path& replay) {
  release_game();
  Ghost ghost{load_recording(game_, replay)};
  ghost.divergence = divergence_between(recording_.run, ghost.recording.run);
  ghost.changes = setup_changes(game(), recording_.header.setup, ghost.recording.header.setup);
  transport_.extend(ghost.recording.inputs.size());
  ghosts_.push_back(std::move(ghost));
}

void WatchModel::work(const HasTime& has_time) {
  if (rerun_is_stale_ || setup_.params != editor_.params()) {
    setup_.params = editor_.params();
    changes_ = setup_changes(game(), recording_.header.setup, setup_);
    rerun_.start(setup_);
    rerun_is_stale_ = false;
  }
  rerun_.work(transport_.tick(), transport_.playing() && !retuned(), has_time);
}

void WatchModel::release_game() {
  rerun_.stop();
  rerun_is_stale_ = true;
}

void WatchModel::restore_recorded() {
  editor_ = recorded_editor(game_, recording_);
  recipe_ = recipe_of(recording_.header);
  setup_ = recording_.header.setup;
  rerun_is_stale_ = true;
}

void WatchModel::pause_on(std::optional<Tick> tick) {
  transport_.pause();
  if (tick) transport_.seek(*tick);
}

void WatchModel::go_to_divergence() {
  const std::vector<Tick> ticks = divergences();
  if (ticks.empty()) return;
  const auto next = std::ranges::upper_bound(ticks, transport_.tick());
  const bool on_one = std::ranges::binary_search(ticks, transport_.tick());
  pause_on(on_one && next != ticks.end() ? *next : ticks.front());
}

void WatchModel::go_to_next_event() {
  const auto recorded = next_start(recording_.run.events.lanes(), transport_.tick());
  const auto now = next_start(rerun_.run().events.lanes(), transport_.tick());
  pause_on(recorded && now ? std::min(recorded, now) : std::max(recorded, now));
}

void WatchModel::go_to_previous_event() {
  pause_on(std::max(previous_start(recording_.run.events.lanes(), transport_.tick()),
                    previous_start(rerun_.run().events.lanes(), transport_.tick())));
}

Recipe WatchModel::recipe() const {
  Recipe recipe = recipe_;
  recipe.tuning = editor_.recipe().tuning;
  recipe.settings = editor_.recipe().settings;
  return recipe;
}

std::vector<Tick> WatchModel::divergences() const {
  std::vector<Tick> ticks;
  if (const auto& divergence = rerun_.result().diff.divergence) ticks.push_back(divergence->tick);
  for (const Ghost& ghost : ghosts_) {
    if (ghost.divergence) ticks.push_back(ghost.divergence->tick);
  }
  std::ranges::sort(ticks);
  return ticks;
}

std::string WatchModel::cause() const {
  const TestResult& result = rerun_.result();
  if (result.verdict == Verdict::kIdentical) return "every field of every tick has the same bits";
  std::string cause = brief_cause(result);
  if (failed_on_a_stated_line(result)) {
    cause += ": " + result.failures.front().seen;
  }
  if (result.diff.divergence && !retuned()) cause += "; the setup is the same, so the code changed";
  return cause;
}

std::vector<Input> WatchModel::inputs_so_far() const {
  const auto so_far = std::span(recording_.inputs)
                          .first(std::min<Tick>(transport_.tick(), recording_.inputs.size()));
  return {so_far.begin(), so_far.end()};
}

}  // namespace surefoot::viewer::watch
