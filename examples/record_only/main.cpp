// A game that keeps its own loop, and uses surefoot only to write and read replays.

#include <bit>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "hopper.hpp"
#include "surefoot/replays/observer.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace {

constexpr std::size_t kHopButton = 0;
constexpr std::size_t kStickAxis = 0;

surefoot::GameInfo game_info() { return {.name = "hopper", .buttons = {"hop"}, .axes = {"x"}}; }

// Scripted, where a real game would read a gamepad.
surefoot::Input read_controls(int tick) {
  surefoot::Input input;
  input.set_axis(kStickAxis, tick <= 150 ? 1 : -0.35);
  input.set_button(kHopButton, tick % 60 == 31);
  return input;
}

// The live game reads its controls back from the Input, so it gets just what a replay will give it.
void update(Hopper& hopper, surefoot::Input input) {
  hopper.update(static_cast<float>(input.axis(kStickAxis)), input.held(kHopButton));
}

int record(const std::string& path, Hopper hopper) {
  surefoot::Observer observer(hopper);
  surefoot::Journal journal(path, surefoot::make_header(game_info(), {}), observer.fields(),
                            observer.row());
  for (int tick = 1; tick <= 300; ++tick) {
    const surefoot::Input input = read_controls(tick);
    update(hopper, input);
    journal.append(input, observer.row());
  }
  journal.finish();
  return 0;
}

int check(const std::string& path, Hopper hopper) {
  const surefoot::Replay replay = surefoot::read_replay(path);
  surefoot::Observer observer(hopper);
  if (replay.trace.fields != observer.fields() ||
      replay.header.controls != surefoot::controls_of(game_info())) {
    throw surefoot::Error(path, "has other fields or controls than this game; record it again");
  }
  for (std::size_t tick = 0; tick < replay.trace.rows(); ++tick) {
    if (tick > 0) update(hopper, replay.inputs[tick - 1]);
    const auto was = replay.trace.row(tick);
    const auto now = observer.row();
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (std::bit_cast<std::uint64_t>(was[i]) == std::bit_cast<std::uint64_t>(now[i])) continue;
      const surefoot::Field& field = observer.fields()[i];
      std::cout << "tick " << tick << ": " << field.name << " was " << format_value(field, was[i])
                << ", and is now " << format_value(field, now[i]) << '\n';
      return 1;
    }
  }
  std::cout << replay.inputs.size() << " ticks are identical\n";
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool tired = words.size() == 3 && words[2] == "--tired";
  const Hopper hopper = tired ? Hopper{.hop_speed = 240} : Hopper{};
  try {
    if (words.size() == 2 || tired) {
      if (words[0] == "record") return record(words[1], hopper);
      if (words[0] == "check") return check(words[1], hopper);
    }
    std::cerr << "Usage: hopper record|check FILE.replay [--tired]\n";
  } catch (const surefoot::Error& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return 2;
}
