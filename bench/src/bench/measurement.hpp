#pragma once

// What `bench` finds out about a run under one tuning.

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/core/any_game.hpp"

namespace surefoot {

/// Ticks a second.
struct Speed {
  double median = 0;
  /// The coefficient of variation of the repetitions' times.
  double spread = 0;
  std::vector<double> repetitions{};
  /// As `repetitions`, but with every pass counted, and so with the load of other programs.
  std::vector<double> means{};
};

struct Measurement {
  std::string tuning{};
  /// What is played. Each of these ticks begins with the character alive and not finished.
  std::vector<Input> inputs{};
  /// The work of those ticks.
  std::vector<Counter> counters{};
  Speed speed{};
  Setup setup{};
  /// The row after those ticks.
  std::vector<double> last_row{};
  /// The game is in another process and can't time itself, so its speed includes the protocol's.
  bool includes_protocol = false;
  /// The ticks before death or the finish, of which `inputs` may be only the shared part.
  std::size_t own_ticks = 0;

  [[nodiscard]] std::size_t ticks() const { return inputs.size(); }
};

/// The same for `./a.toml` as for `a.toml`, and on every system.
[[nodiscard]] inline std::string tuning_id(const std::string& tuning) {
  return std::filesystem::path(tuning).lexically_normal().generic_string();
}

[[nodiscard]] inline double per_tick(const Counter& counter, std::size_t ticks) {
  return static_cast<double>(counter.count) / static_cast<double>(ticks);
}

}  // namespace surefoot
