// What `watch` does between a slider or a seek and the next picture.

#ifdef SUREFOOT_WITH_VIEWER

#include <benchmark/benchmark.h>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/harness/setups.hpp"
#include "viewer/watch/rerun.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

using viewer::watch::Recording;
using viewer::watch::Rerun;

constexpr std::size_t kMinute = 3600;

bool always() { return true; }

Recording random_play(const GameType& game, std::size_t ticks) {
  Recording recording{.header = make_header(game.info, default_setup(generate_level())),
                      .inputs = generate_inputs(ticks)};
  recording.run.trace = run_inputs(game, recording.header.setup, recording.inputs);
  return recording;
}

/// From a new tuning to its path, lanes and verdict.
void retune(benchmark::State& state) {
  const GameType game = game_type<BuiltinGame>();
  const Recording recording = random_play(game, state.range(0) * kMinute);
  Setup setup = recording.header.setup;
  setup.params.at("jump.speed") -= 10;
  Rerun rerun(game, recording, inferred_intent({}, game.info.roles, {}));
  while (state.KeepRunning()) {
    rerun.start(setup);
    rerun.work(0, false, always);
  }
  if (rerun.result().verdict != Verdict::kDrifted) state.SkipWithError("the run didn't drift");
}

BENCHMARK(retune)->Name("watch/retune")->ArgName("minutes")->Arg(5)->Arg(60);

void seek(benchmark::State& state) {
  constexpr std::size_t kStride = 77'777;
  const GameType game = game_type<BuiltinGame>();
  const Recording recording = random_play(game, 60 * kMinute);
  Rerun rerun(game, recording, {});
  rerun.start(recording.header.setup);
  rerun.work(0, false, always);
  std::size_t tick = 0;
  while (state.KeepRunning()) {
    tick = (tick + kStride) % recording.inputs.size();
    rerun.work(tick, false, always);
  }
  if (!rerun.shows(tick)) state.SkipWithError("the seek didn't arrive");
}

BENCHMARK(seek)->Name("watch/seek_in_an_hour");

}  // namespace
}  // namespace surefoot::workload

#endif
