#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace surefoot {

/// `1 tick`, `3 ticks`.
[[nodiscard]] inline std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

/// `90 ticks (1.50 s)`.
[[nodiscard]] inline std::string describe_length(std::uint64_t ticks, int tick_rate) {
  return fmt::format("{} ({:.2f} s)", counted(ticks, "tick"),
                     static_cast<double>(ticks) / tick_rate);
}

}  // namespace surefoot
