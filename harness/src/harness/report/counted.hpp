#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace surefoot {

/// `1 tick`, `3 ticks`.
[[nodiscard]] inline std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace surefoot
