#include "harness/suite/loaded_test.hpp"

#include <algorithm>
#include <utility>

#include "harness/run/compare/predicate.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

/// Sets `fate`. The trace has cells only if they are to be kept.
Replay read_golden(const std::filesystem::path& golden, const Roles& roles, RecordedRun recorded,
                   Fate& fate) {
  if (recorded == RecordedRun::kKeep) {
    Replay replay = read_replay(golden);
    follow_fate(fate, roles, replay.trace.fields, 0, replay.trace.cells);
    return replay;
  }
  ReplayReader reader(golden);
  Replay replay{.header = reader.header()};
  follow_fate(fate, roles, reader.fields(), 0, reader.first_row());
  while (const std::optional<Batch> batch = reader.next()) {
    replay.inputs.insert(replay.inputs.end(), batch->inputs.begin(), batch->inputs.end());
    follow_fate(fate, roles, reader.fields(), batch->first_tick, batch->rows);
  }
  return replay;
}

}  // namespace

LoadedTest load_test(const GameType& game, const Script* script,
                     const std::filesystem::path& golden, std::optional<Setup> otherwise,
                     RecordedRun recorded) {
  LoadedTest loaded{.before = std::move(otherwise)};
  if (script != nullptr) {
    loaded.inputs = expand(script->holds);
    loaded.intent = script->expectations;
    loaded.repairable = script->repairable;
    loaded.checkpoints = script->checkpoints;
  }
  if (loaded.before) loaded.tick_rate = tick_rate(game.info, loaded.before->params);
  if (!golden.empty()) {
    Fate fate;
    Replay replay = read_golden(golden, game.info.roles, recorded, fate);
    translate_inputs(replay.inputs, replay.header.controls, controls_of(game.info),
                     golden.string());
    if (script == nullptr) loaded.inputs = replay.inputs;
    const std::vector<Expectation> inferred =
        inferred_intent(fate, game.info.roles, loaded.intent, loaded.inputs.size());
    loaded.intent.insert(loaded.intent.end(), inferred.begin(), inferred.end());
    loaded.before = std::move(replay.header.setup);
    const bool is_unedited = loaded.inputs == replay.inputs;
    // Better than playing it again: the game's code may be what changed.
    if (is_unedited && recorded == RecordedRun::kKeep) loaded.recorded = std::move(replay.trace);
    // A script that was edited since may have been fitted to a new rate already.
    loaded.tick_rate = is_unedited ? replay.header.tick_rate : 0;
  }
  if (loaded.before && !loaded.recorded && recorded == RecordedRun::kKeep) {
    loaded.recorded = run_inputs(game, *loaded.before, loaded.inputs);
  }
  return loaded;
}

std::optional<Setup> setup_as_written(const GameType& game, const Script& script,
                                      const std::filesystem::path& path,
                                      std::shared_ptr<FileCache> files) {
  try {
    return SetupLoader(game, {}, std::move(files)).load(script.recipe, path.parent_path()).setup;
  } catch (const Error&) {
    return std::nullopt;  // It may lean on the overrides, as a level without a spawn does.
  }
}

bool keeps_intent(const GameType& game, const Setup& setup, const LoadedTest& loaded) {
  constexpr std::size_t kBatchTicks = 256;
  const std::unique_ptr<Instance> instance = game.start(setup);
  const std::size_t width = instance->fields().size();
  IntentChecker checker(with_scope(loaded.intent, game.info.roles, setup.params),
                        instance->fields());
  std::vector<double> rows(width);
  instance->observe(rows);
  checker.observe(0, rows);
  for (std::size_t tick = 0; tick < loaded.inputs.size() && !checker.doomed();
       tick += kBatchTicks) {
    const std::size_t count = std::min(kBatchTicks, loaded.inputs.size() - tick);
    rows.resize(count * width);
    instance->run(std::span(loaded.inputs).subspan(tick, count), rows);
    checker.observe(tick + 1, rows);
  }
  return checker.holds();
}

}  // namespace surefoot
