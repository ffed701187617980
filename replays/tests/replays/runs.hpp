#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {

inline GameInfo hopper() {
  return {.name = "hopper", .buttons = {"left", "right", "jump"}, .axes = {"x", "y"}};
}

/// Random play of a toy that accelerates, jumps and falls, with every kind of field.
inline Replay random_run(std::size_t ticks) {
  Replay run;
  run.header = make_header(hopper(), {"the level", {{"jump.speed", 420}, {"mass", 0.1}}, 7, 3});
  run.trace.fields = {{"x"},
                      {"y"},
                      {"vx"},
                      {"vy"},
                      {"on_floor", FieldKind::kFlag},
                      {"animation", FieldKind::kChoice, {"idle", "run", "air"}},
                      {"events", FieldKind::kSet, {"jump", "land"}}};
  run.trace.cells = {1000, 400, 0, 0, 1, 0, 0};
  std::mt19937 random(1);
  Input input;
  Vec2 feet{1000, 400};
  Vec2 speed;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    if (random() % 20 == 0) input.buttons = random() % 8;
    if (random() % 500 == 0) input.set_axis(1, static_cast<double>(random() % 5) / 2 - 1);
    const double wanted = (input.held(1) ? 200 : 0) - (input.held(0) ? 200 : 0);
    const bool was_on_floor = feet.y == 400;
    const bool jumps = was_on_floor && input.held(2);
    speed.x += std::clamp(wanted - speed.x, -1000.0 / 60, 1000.0 / 60);
    speed.y = jumps ? -420 : speed.y + 980.0 / 60;
    feet += speed * (1.0 / 60);
    const bool on_floor = feet.y >= 400;
    if (on_floor) feet.y = 400;
    if (on_floor) speed.y = 0;
    const double on_floor_animation = speed.x != 0 ? 1 : 0;
    run.inputs.push_back(input);
    run.trace.cells.insert(
        run.trace.cells.end(),
        {feet.x, feet.y, speed.x, speed.y, on_floor ? 1.0 : 0.0, on_floor ? on_floor_animation : 2,
         (jumps ? 1.0 : 0.0) + (on_floor && !was_on_floor ? 2 : 0)});
  }
  return run;
}

inline bool have_same_ticks(const Replay& a, const Replay& b) {
  const auto same_bits = [](double x, double y) {
    return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
  };
  return a.inputs == b.inputs && a.trace.fields == b.trace.fields &&
         std::equal(a.trace.cells.begin(), a.trace.cells.end(), b.trace.cells.begin(),
                    b.trace.cells.end(), same_bits);
}

inline void append_run(Journal& journal, const Replay& run) {
  for (std::size_t i = 0; i < run.inputs.size(); ++i) {
    journal.append(run.inputs[i], run.trace.row(i + 1));
  }
}

inline ::testing::AssertionResult says(const std::string& message,
                                       std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (message.find(part) != std::string::npos) continue;
    return ::testing::AssertionFailure() << "'" << part << "' is not in: " << message;
  }
  return ::testing::AssertionSuccess();
}

}  // namespace surefoot::testing
