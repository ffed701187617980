// The movement loop beside its two peers, on one map and one stream of inputs.

#include <benchmark/benchmark.h>

#include <cstdint>
#include <optional>

#include "surefoot/sim/simulator.hpp"
#include "workload/generate.hpp"
#include "workload/peers.hpp"
#include "workload/tour.hpp"

namespace surefoot::workload {
namespace {

/// Twenty minutes of play: too long for a branch predictor to learn.
constexpr std::size_t kTicks = 72'000;
constexpr std::size_t kFewestTilesVisited = 1'000;

/// One iteration plays all the inputs on a new character, which is built outside the timing.
template <class Character, auto... kOptions>
void play(benchmark::State& state) {
  const Setup setup = default_setup(generate_level());
  const std::vector<Input> inputs = generate_inputs(kTicks);

  std::optional<Character> character(std::in_place, setup, kOptions...);
  const Tour tour = take_tour(*character, inputs);
  if (tour.left_the_map || tour.tiles_visited < kFewestTilesVisited) {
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
  state.counters["tiles_visited"] = static_cast<double>(tour.tiles_visited);
}

BENCHMARK(play<Simulator, BodySync::kOnDemand>)->Name("movement/on_demand");
BENCHMARK(play<Simulator, BodySync::kStepped>)->Name("movement/stepped");
BENCHMARK(play<DynamicPeer>)->Name("peer/dynamic_body");
BENCHMARK(play<KinematicPeer>)->Name("peer/shape_cast");

}  // namespace
}  // namespace surefoot::workload
