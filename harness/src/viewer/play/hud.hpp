#pragma once

// The bars and plots around live play, in the present Dear ImGui frame.

#include <span>
#include <string>

#include "viewer/play/model.hpp"
#include "viewer/play/scene.hpp"

namespace surefoot::viewer {

/// What the user asked for, by a button or a key.
struct Requests {
  bool restart = false;
  bool save_test = false;
};

/// The state of the recording, its buttons, and the menu of `options`.
[[nodiscard]] Requests show_top_bar(const Rect& place, const PlayModel& model, std::uint64_t tick,
                                    ViewOptions& options);

void show_keys(const Rect& place, std::span<const Binding> bindings);

/// Zooms by the mouse wheel, unless a panel has the pointer.
void follow_wheel(ViewOptions& options);

inline constexpr double kPlotsHeight = 104;

/// A panel with the scene's recent speed and height, side by side. Height is above `ground`.
void show_plots(const Rect& place, const Scene& scene, double ground);

}  // namespace surefoot::viewer
