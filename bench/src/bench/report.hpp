#pragma once

#include <string>
#include <vector>

#include "bench/baseline.hpp"
#include "bench/measurement.hpp"

namespace surefoot {

struct BenchReport {
  /// At least one. Speeds are given as ratios to the first.
  std::vector<Measurement> measurements{};
  Workload workload{};
  /// Whether the later tunings' speeds, and the counts, were held to a limit.
  bool gates_speed = false;
  bool gates_counts = false;
  /// What is over a limit, and what was too noisy to tell, as sentences.
  std::vector<std::string> failures{};
  std::vector<std::string> undecided{};
};

[[nodiscard]] std::string bench_text(const BenchReport& report);
[[nodiscard]] std::string bench_json(const BenchReport& report);

}  // namespace surefoot
