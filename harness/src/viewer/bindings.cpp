#include "viewer/bindings.hpp"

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

void bind_axis(std::vector<Binding>& bindings, const GameInfo& game, std::size_t axis,
               std::string_view less, std::string_view more) {
  if (axis >= game.axes.size() || has(game.buttons, less) || has(game.buttons, more)) return;
  bindings.push_back({game.axes[axis] + "-", usual_keys(less), axis, -1});
  bindings.push_back({game.axes[axis] + "+", usual_keys(more), axis, 1});
}

}  // namespace

std::vector<Binding> default_bindings(const GameInfo& game) {
  std::vector<Binding> bindings;
  for (std::size_t button = 0; button < game.buttons.size(); ++button) {
    const std::string& name = game.buttons[button];
    bindings.push_back({name, usual_keys(name), button});
  }
  for (Binding& binding : bindings) {
    if (binding.keys.empty()) binding.keys = {free_key(bindings)};
  }
  bind_axis(bindings, game, 0, "left", "right");
  bind_axis(bindings, game, 1, "up", "down");
  return bindings;
}

}  // namespace surefoot::viewer
