// What a tick costs as the hero pushes more crates. `crates bench REPLAY` times a recorded run.

#include <benchmark/benchmark.h>

#include "game.hpp"

namespace {

constexpr int kTicks = 600;

surefoot::Setup row_of_crates(std::int64_t count) {
  crates::Level level;
  level.spawn = {20, 0};
  level.solids = {surefoot::Rect::sized(0, 0, 8000, 64)};
  for (double left = 40; std::ssize(level.crates) < count; left += 34) {
    level.crates.push_back(surefoot::Rect::sized(left, -32, 32, 32));
  }
  return {.level = crates::format_level(level)};
}

void push_crates(benchmark::State& state) {
  const surefoot::Setup setup = row_of_crates(state.range(0));
  surefoot::Input right;
  right.set_button(crates::kRight);
  for ([[maybe_unused]] auto iteration : state) {
    crates::Game game(setup);
    for (int tick = 0; tick < kTicks; ++tick) game.step(right);
    benchmark::DoNotOptimize(game);
  }
  state.SetItemsProcessed(state.iterations() * kTicks);
}

BENCHMARK(push_crates)->Arg(0)->Arg(4)->Arg(32)->Unit(benchmark::kMillisecond);

}  // namespace
