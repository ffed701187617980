#pragma once

#include <functional>
#include <span>
#include <string>

#include "cli/render/canvas.hpp"
#include "harness/suite/scene.hpp"

namespace surefoot::render {

inline constexpr int kFramesASecond = 25;

/// Runs played side by side. All have frames of the same ticks.
[[nodiscard]] std::string runs_gif(std::span<const capture::Run> runs, int width);

/// The bytes of an animation that pauses on its last frame and loops. `draw` is called for each
/// frame in turn. Where over 255 colours change in a frame, the rest take the nearest of those.
[[nodiscard]] std::string encode_gif(int width, int height, std::size_t frames,
                                     const std::function<Canvas(std::size_t)>& draw);

}  // namespace surefoot::render
