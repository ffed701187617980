// The feel of several tunings, side by side.
#pragma once

#include "harness/search/feel/tick_rates.hpp"

namespace surefoot {

/// A column for each tuning, with its differences from the first, and then the tick rates.
[[nodiscard]] std::string feel_text(std::span<const TuningFeel> tunings);

/// One `<svg>` element, which is also a whole file: jump arcs and speed curves, light or dark.
[[nodiscard]] std::string feel_svg(std::span<const TuningFeel> tunings);

}  // namespace surefoot
