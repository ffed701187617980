// Records random play on one build, and checks on another that every bit comes out the same. It
// runs in the project's root, and exits with 1 if anything differs and 2 if it can't tell.

#include <fmt/core.h>

#include <bit>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/any_game.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMinuteTicks = 3600;

struct Scenario {
  std::string level;
  std::string preset;
  std::string shape;
  std::size_t minutes = 1;

  [[nodiscard]] std::string file() const {
    return fmt::format("{}-{}-{}-{}min.replay", fs::path(level).stem().string(), preset, shape,
                       minutes);
  }
};

std::vector<Scenario> scenarios() {
  std::vector<Scenario> all;
  for (const char* level : {"arena.toml", "rotated.tmx"}) {
    for (const Preset& preset : BuiltinGame::info().presets) {
      for (const char* shape : {"box", "capsule"}) all.push_back({level, preset.name, shape});
    }
  }
  all.push_back({"arena.toml", "forgiving", "capsule", 60});
  return all;
}

// Imports the level and derives the parameters with this build's arithmetic.
Setup setup_of(const Scenario& scenario) {
  const GameInfo& game = BuiltinGame::info();
  const LevelRequest request{.path = fs::path("replays/tests/portability") / scenario.level};
  const std::vector<Layer> layers{{{"body.shape", scenario.shape}}};
  Warnings warnings;
  return {.level = BuiltinGame::load_level(request, warnings),
          .params = resolve_tuning(game, find_preset(game, scenario.preset), layers),
          .revision = game.revision};
}

// Any buttons and tilts, each held for up to two thirds of a second.
std::vector<Input> random_inputs(std::size_t ticks, std::mt19937& random) {
  const GameInfo& game = BuiltinGame::info();
  std::vector<Input> inputs;
  while (inputs.size() < ticks) {
    Input input;
    for (std::size_t i = 0; i < game.buttons.size(); ++i) input.set_button(i, random() % 3 == 0);
    for (std::size_t i = 0; i < game.axes.size(); ++i) {
      const int tilt = static_cast<int>(random() % (2 * kAxisScale + 1)) - kAxisScale;
      input.axes[i] = static_cast<std::int16_t>(tilt);
    }
    inputs.insert(inputs.end(), 1 + random() % 40, input);
  }
  inputs.resize(ticks);
  return inputs;
}

Trace play(const Setup& setup, std::span<const Input> inputs) {
  const auto game = game_type<BuiltinGame>().start(setup);
  const std::size_t width = game->fields().size();
  Trace trace{game->fields(), std::vector<double>((inputs.size() + 1) * width)};
  game->observe(std::span(trace.cells).first(width));
  game->run(inputs, std::span(trace.cells).subspan(width));
  return trace;
}

std::size_t column_of(const Trace& trace, const std::string& name) {
  if (const auto column = find_column(trace.fields, name)) return *column;
  throw Error(fmt::format("the field '{}' has gone", name));
}

// A body that is dead, stuck or falling for ever would agree on any build.
void require_lively(const Trace& trace, const std::string& name) {
  const std::size_t x = column_of(trace, "x");
  const std::size_t y = column_of(trace, "y");
  const std::size_t dead = column_of(trace, "dead");
  std::size_t moves = 0;
  for (std::size_t tick = 1; tick < trace.rows(); ++tick) {
    if (trace.at(tick, dead) != 0 || trace.at(tick, y) > 500) {
      throw Error(name, fmt::format("the body dies or leaves the room at tick {}", tick));
    }
    if (trace.at(tick, x) != trace.at(tick - 1, x)) ++moves;
    if (tick % kMinuteTicks != 0) continue;
    if (moves < kMinuteTicks / 3) {
      throw Error(name, fmt::format("the body hardly moves in the minute before tick {}", tick));
    }
    moves = 0;
  }
}

void record(const fs::path& folder) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat.
  for (const Scenario& scenario : scenarios()) {
    Replay replay{.header = make_header(BuiltinGame::info(), setup_of(scenario)),
                  .inputs = random_inputs(scenario.minutes * kMinuteTicks, random)};
    replay.trace = play(replay.header.setup, replay.inputs);
    require_lively(replay.trace, scenario.file());
    write_replay(folder / scenario.file(), replay);
  }
}

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

std::optional<std::string> setup_difference(const Setup& recorded, const Setup& here) {
  if (recorded.level != here.level) return "the level imports to other bytes";
  for (const auto& [key, value] : recorded.params) {
    if (!same_bits(value, here.params.at(key))) {
      return fmt::format("{} was {}, and here is {}", key, value, here.params.at(key));
    }
  }
  return std::nullopt;
}

std::optional<std::string> first_wrong_tick(const Trace& recorded, const Trace& here) {
  std::vector<std::size_t> columns;
  columns.reserve(recorded.fields.size());
  for (const Field& field : recorded.fields) columns.push_back(column_of(here, field.name));
  for (std::size_t tick = 0; tick < recorded.rows(); ++tick) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const double was = recorded.at(tick, i);
      const double is = here.at(tick, columns[i]);
      if (same_bits(was, is)) continue;
      return fmt::format("first wrong tick {}: {} was {}, and here is {}", tick,
                         recorded.fields[i].name, was, is);
    }
  }
  return std::nullopt;
}

bool verify(const fs::path& folder) {
  std::size_t replays = 0;
  std::size_t ticks = 0;
  std::size_t wrong = 0;
  const auto check = [&](const fs::path& file, const std::optional<Setup>& setup_here) {
    Replay replay = read_replay(file);
    const ReplayHeader& header = replay.header;
    translate_inputs(replay.inputs, header.controls, controls_of(BuiltinGame::info()),
                     file.string());
    auto difference = first_wrong_tick(replay.trace, play(header.setup, replay.inputs));
    if (!difference && setup_here) difference = setup_difference(header.setup, *setup_here);
    ++replays;
    ticks += replay.inputs.size();
    if (!difference) return;
    ++wrong;
    fmt::print("{}: {} (recorded by {})\n", file.filename().string(), *difference, header.build);
  };

  for (const Scenario& scenario : scenarios()) check(folder / scenario.file(), setup_of(scenario));
  for (const auto& entry : fs::recursive_directory_iterator("replays/corpus/tests")) {
    if (entry.path().extension() == ".replay") check(entry.path(), std::nullopt);
  }
  fmt::print("{} of {} replays identical, {} ticks ({})\n", replays - wrong, replays, ticks,
             this_build());
  return wrong == 0;
}

}  // namespace
}  // namespace surefoot

int main(int argc, char** argv) {
  try {
    const std::string_view command = argc == 3 ? argv[1] : "";
    if (command == "verify") return surefoot::verify(argv[2]) ? 0 : 1;
    if (command != "record") throw surefoot::Error("Usage: checker record|verify FOLDER");
    surefoot::record(argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
