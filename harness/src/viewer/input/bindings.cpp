#include "viewer/input/bindings.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace surefoot::viewer {
namespace {

constexpr auto kSpareKeys = std::to_array<std::string_view>(
    {"Space", "X", "Z", "C", "V", "B", "N", "M", "Q", "E", "F", "G", "H", "J", "K", "L",
     "T",     "Y", "U", "I", "O", "P", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0"});
static_assert(kSpareKeys.size() >= kMaxButtons);
constexpr auto kSparePadButtons = std::to_array<std::string_view>(
    {"Pad a", "Pad x", "Pad b", "Pad y", "Pad rightshoulder", "Pad leftshoulder"});

std::vector<std::string> usual_keys(std::string_view button) {
  if (button == "left") return {"Left", "A"};
  if (button == "right") return {"Right", "D"};
  if (button == "up") return {"Up", "W"};
  if (button == "down") return {"Down", "S"};
  if (button == "jump") return {"Space"};
  if (button == "attack") return {"X"};
  return {};
}

bool has(std::span<const std::string> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string free_key(std::span<const Binding> bindings) {
  return std::string(*std::ranges::find_if(kSpareKeys, [&](std::string_view key) {
    return std::ranges::none_of(bindings, [&](const Binding& b) { return has(b.keys, key); });
  }));
}

std::vector<std::string> usual_pad(const std::string& button) {
  if (button == "left" || button == "right" || button == "up" || button == "down") {
    return {"Pad dp" + button};
  }
  if (button == "jump") return {"Pad a"};
  if (button == "attack") return {"Pad x"};
  return {};
}

/// Empty once they are all taken.
std::vector<std::string> free_pad_button(std::span<const Binding> bindings) {
  for (const std::string_view button : kSparePadButtons) {
    const auto takes_it = [&](const Binding& binding) { return has(binding.pad, button); };
    if (std::ranges::none_of(bindings, takes_it)) return {std::string(button)};
  }
  return {};
}

/// One of the stick's two axes, and the arrows that go with it.
struct Direction {
  std::size_t number;
  std::string axis, less, more;
};

void bind_direction(std::vector<Binding>& bindings, const GameInfo& game, const Direction& way) {
  const std::string stick = "Stick " + way.axis;
  const bool has_buttons = has(game.buttons, way.less) || has(game.buttons, way.more);
  if (!has_buttons && way.number < game.axes.size()) {
    const std::string& name = game.axes[way.number];
    bindings.push_back({name + "-", usual_keys(way.less), way.number, -1, usual_pad(way.less)});
    bindings.push_back(
        {name + "+", usual_keys(way.more), way.number, 1, usual_pad(way.more), stick});
  } else if (const auto axis = std::ranges::find(game.axes, way.axis); axis != game.axes.end()) {
    const auto number = static_cast<std::size_t>(axis - game.axes.begin());
    bindings.push_back({.label = way.axis, .control = number, .tilt = 1, .stick = stick});
  } else {
    for (Binding& binding : bindings) {
      if (binding.label != way.less && binding.label != way.more) continue;
      binding.pad.push_back("Stick " + binding.label);
    }
  }
}

}  // namespace

std::vector<Binding> default_bindings(const GameInfo& game) {
  std::vector<Binding> bindings;
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    const std::string& name = game.buttons[button];
    bindings.push_back({name, usual_keys(name), button, 0, usual_pad(name)});
  }
  for (Binding& binding : bindings) {
    if (binding.keys.empty()) binding.keys = {free_key(bindings)};
    if (binding.pad.empty()) binding.pad = free_pad_button(bindings);
  }
  bind_direction(bindings, game, {0, "x", "left", "right"});
  bind_direction(bindings, game, {1, "y", "up", "down"});
  return bindings;
}

KeyQueue::KeyQueue(std::span<const Binding> bindings) {
  for (const Binding& binding : bindings) lanes_.push_back({binding});
}

void KeyQueue::push(const KeyEvent& event) {
  for (Lane& lane : lanes_) {
    const Binding& binding = lane.binding;
    if (!binding.stick.empty() && binding.stick == event.key) lane.moves.push_back(event);
    if (std::ranges::count(binding.keys, event.key) + std::ranges::count(binding.pad, event.key) ==
        0)
      continue;
    const bool was_released = lane.keys_down.empty();
    if (event.down) {
      lane.keys_down.insert(event.key);
    } else {
      lane.keys_down.erase(event.key);
    }
    if (lane.keys_down.empty() != was_released) lane.changes.push_back(event.time);
  }
}

Input KeyQueue::take(Time tick_end) {
  Input input;
  for (Lane& lane : lanes_) {
    if (!lane.changes.empty() && lane.changes.front() < tick_end) {
      lane.changes.pop_front();
      lane.held = !lane.held;
    }
    for (; !lane.moves.empty() && lane.moves.front().time < tick_end; lane.moves.pop_front()) {
      lane.tilt = lane.moves.front().tilt;
    }
    const Binding& binding = lane.binding;
    if (binding.tilt != 0) {
      const double tilt = lane.held ? binding.tilt : lane.tilt;
      input.set_axis(binding.control, input.axis(binding.control) + tilt);
    } else if (lane.held) {
      input.set_button(binding.control);
    }
  }
  return input;
}

}  // namespace surefoot::viewer
