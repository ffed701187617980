// Input lines: `12 right jump x=0.5`.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "replays/words.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {
namespace {

using replays::skip_blanks;
using replays::take_word;

std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view word) {
  const auto found = std::find(names.begin(), names.end(), lower_case(word));
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

/// The axis that says how far a button is held, where 0 is fully.
std::optional<std::size_t> strength_axis(std::string_view button, const Controls& controls) {
  if (!find_name(controls.buttons, button)) return std::nullopt;
  return find_name(controls.axes, std::string(button) + "-strength");
}

std::size_t find_button(std::string_view name, const Controls& controls, const std::string& place) {
  if (const auto button = find_name(controls.buttons, name)) return *button;
  if (find_name(controls.axes, name)) {
    throw Error(place, fmt::format("'{0}' is an axis; give it a value, as in {0}=0.5", name));
  }
  if (controls.buttons.empty()) {
    throw Error(place, fmt::format("unknown key '{}'; this game has no buttons", name));
  }
  throw Error(place, fmt::format("unknown key '{}'; {}", name,
                                 suggest(lower_case(name), controls.buttons)));
}

std::size_t find_axis(std::string_view name, const Controls& controls, const std::string& place) {
  if (const auto axis = find_name(controls.axes, name)) return *axis;
  if (find_name(controls.buttons, name)) {
    const bool has_strengths = std::ranges::any_of(
        controls.buttons,
        [&](const std::string& button) { return strength_axis(button, controls).has_value(); });
    throw Error(place,
                fmt::format("'{}' is a button and takes no value; write its name alone{}", name,
                            has_strengths ? ", or list it under 'analog' in surefoot.toml" : ""));
  }
  if (controls.axes.empty()) {
    throw Error(place, fmt::format("unknown axis '{}'; this game has no axes", name));
  }
  throw Error(place,
              fmt::format("unknown axis '{}'; {}", name, suggest(lower_case(name), controls.axes)));
}

double take_tilt(std::string_view& text, std::string_view axis, const std::string& place) {
  const std::string_view value = take_word(text, ",");
  if (text.starts_with(',') && replays::starts_with_digit(text.substr(1))) {
    text.remove_prefix(1);
    throw Error(place, fmt::format("'{0}={1},{2}' has a decimal comma; write {0}={1}.{2}", axis,
                                   value, take_word(text, ",")));
  }
  if (value.empty()) {
    throw Error(place, fmt::format("axis '{0}' needs a value, as in {0}=0.5", axis));
  }
  const double tilt = parse_number(value, place);
  if (tilt < -1 || tilt > 1) {
    throw Error(place,
                fmt::format("{}={} is out of range; an axis goes from -1 to 1", axis, value));
  }
  return tilt;
}

}  // namespace

Input parse_input(std::string_view text, const Controls& controls, const std::string& place) {
  Input input;
  std::array<bool, kMaxAxes> given{};
  for (skip_blanks(text, ","); !text.empty(); skip_blanks(text, ",")) {
    const std::string_view name = take_word(text, ",=");
    if (!replays::take_prefix(text, "=")) {
      input.set_button(find_button(name, controls, place));
      continue;
    }
    const std::optional<std::size_t> strength = strength_axis(name, controls);
    const std::size_t axis = strength ? *strength : find_axis(name, controls, place);
    if (std::exchange(given[axis], true)) {
      throw Error(place, fmt::format("axis '{}' has two values; keep one", name));
    }
    input.set_axis(axis, take_tilt(text, name, place));
    if (!strength) continue;
    if (input.axes[axis] < 0) {
      throw Error(place, fmt::format("'{}' has a negative strength; it goes from 0 to 1", name));
    }
    input.set_button(find_button(name, controls, place), input.axes[axis] > 0);
    if (input.axes[axis] == kAxisScale) input.axes[axis] = 0;
  }
  return input;
}

std::vector<Input> expand(std::span<const Hold> holds) {
  std::uint64_t ticks = 0;
  for (const Hold& hold : holds) ticks += hold.ticks;
  std::vector<Input> inputs;
  inputs.reserve(ticks);
  for (const Hold& hold : holds) inputs.insert(inputs.end(), hold.ticks, hold.input);
  return inputs;
}

void append_holds(std::vector<Hold>& holds, std::span<const Input> inputs) {
  for (const Input& input : inputs) {
    if (holds.empty() || holds.back().input != input) holds.push_back({.input = input});
    ++holds.back().ticks;
  }
}

std::string format_input(Input input, const Controls& controls) {
  std::string text;
  for (std::size_t i = 0; i < controls.buttons.size(); ++i) {
    if (!input.held(i)) continue;
    text += controls.buttons[i];
    const std::optional<std::size_t> axis = strength_axis(controls.buttons[i], controls);
    if (axis && input.axes[*axis] > 0 && input.axes[*axis] < kAxisScale) {
      text += fmt::format("={}", input.axis(*axis));
      input.axes[*axis] = 0;
    }
    text += ' ';
  }
  for (std::size_t i = 0; i < controls.axes.size(); ++i) {
    if (input.axes[i] != 0) text += fmt::format("{}={} ", controls.axes[i], input.axis(i));
  }
  if (!text.empty()) text.pop_back();
  return text;
}

std::string format_holds(std::span<const Hold> holds, const Controls& controls) {
  std::string text;
  for (const Hold& hold : holds) {
    if (hold.ticks == 0) continue;
    const std::string keys = format_input(hold.input, controls);
    text += fmt::format("{}{}{}\n", hold.ticks, keys.empty() ? "" : " ", keys);
  }
  return text;
}

}  // namespace surefoot
