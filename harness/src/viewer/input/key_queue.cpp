#include "viewer/input/key_queue.hpp"

#include <algorithm>

namespace surefoot::viewer {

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
