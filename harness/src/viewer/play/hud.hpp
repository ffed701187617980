#pragma once

// The bars above and below live play, in the present Dear ImGui frame.

#include <span>
#include <string>

#include "viewer/input/bindings.hpp"
#include "viewer/play/scene.hpp"

namespace surefoot::viewer {

struct Status {
  bool recording = false;
  std::string output{};
  std::size_t take = 1;
  std::string length{};
};

/// What the user asked for, by a button or a key.
struct Requests {
  bool restart = false;
  bool save_test = false;
};

/// The state of the recording, its buttons, and the menu of `options`.
[[nodiscard]] Requests show_top_bar(const Rect& place, const Status& status, ViewOptions& options);

void show_keys(const Rect& place, std::span<const Binding> bindings);

/// Zooms by the mouse wheel, unless a panel has the pointer.
void follow_wheel(ViewOptions& options);

}  // namespace surefoot::viewer
