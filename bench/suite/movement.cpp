// The movement loop beside its two baselines, on one map and one stream of inputs.

#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/sim/simulator.hpp"
#include "workload/baselines.hpp"
#include "workload/coverage.hpp"
#include "workload/generate.hpp"

namespace surefoot::workload {
namespace {

/// Twenty minutes of play: too long for a branch predictor to learn.
constexpr std::size_t kTicks = 72'000;
constexpr std::size_t kFewestTilesVisited = 1'000;

/// One iteration plays all the inputs on a new character, which is built outside the timing.
template <class Character, auto... kOptions>
void play(benchmark::State& state, const MapPlan& plan = {}, BodyShape shape = BodyShape::kBox) {
  Setup setup = default_setup(generate_level(plan));
  setup.params["body.shape"] = static_cast<double>(shape);
  const std::vector<Input> inputs = generate_inputs(kTicks);

  std::optional<Character> character(std::in_place, setup, kOptions...);
  const Coverage coverage = measure_coverage(*character, inputs, plan);
  if (coverage.left_the_map || coverage.tiles_visited < kFewestTilesVisited) {
    state.SkipWithError("the character left the map or got stuck");
    return;
  }

  while (state.KeepRunning()) {
    state.PauseTiming();
    character.emplace(setup, kOptions...);
    state.ResumeTiming();
    for (const Input& input : inputs) character->step(input);
  }
  state.counters["ticks"] = {kTicks, benchmark::Counter::kIsIterationInvariantRate};
  state.counters["tiles_visited"] = static_cast<double>(coverage.tiles_visited);
}

using benchmark::RegisterBenchmark;

[[maybe_unused]] const std::array kRegistered{
    RegisterBenchmark("movement/box", [](auto& state) { play<Simulator>(state); }),
    RegisterBenchmark("movement/capsule",
                      [](auto& state) { play<Simulator>(state, {}, BodyShape::kCapsule); }),
    RegisterBenchmark("movement/16_platforms",
                      [](auto& state) { play<Simulator>(state, {.platforms = 16}); }),
    RegisterBenchmark("movement/100x_tiles",
                      [](auto& state) { play<Simulator>(state, {.columns = 2560, .rows = 640}); }),
    RegisterBenchmark("movement/stepped",
                      [](auto& state) { play<Simulator, BodySync::kStepped>(state); }),
    RegisterBenchmark("baseline/dynamic_body", [](auto& state) { play<DynamicBaseline>(state); }),
    RegisterBenchmark("baseline/shape_cast", [](auto& state) { play<KinematicBaseline>(state); }),
};

}  // namespace
}  // namespace surefoot::workload
