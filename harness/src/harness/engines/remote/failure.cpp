#include "harness/engines/remote/failure.hpp"

#include <fmt/core.h>

namespace surefoot::remote {

std::string at_tick(std::uint64_t tick) { return fmt::format("at tick {}", tick); }

std::string after_tick(std::uint64_t tick) { return fmt::format("after tick {}", tick); }

std::string in_ticks(std::uint64_t first, std::uint64_t last) {
  return fmt::format("in ticks {} to {} (but not when they were played again one by one)", first,
                     last);
}

std::string_view moment_of(std::string_view text) {
  for (const char* start : {"at tick ", "after tick ", "in ticks ", kNotRun}) {
    if (text.starts_with(start)) return text.substr(0, text.find(", "));
  }
  return {};
}

}  // namespace surefoot::remote
