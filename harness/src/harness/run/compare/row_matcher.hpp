#pragma once

// Comparing runs a batch of rows at a time.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/divergence.hpp"

namespace surefoot {

[[nodiscard]] Reading reading_of(const Field& field, double value);

/// Runs that agree for as long as both last.
[[nodiscard]] Divergence length_divergence(std::uint64_t expected_ticks,
                                           std::uint64_t actual_ticks);

/// What to do about an expected field that the actual run lacks.
enum class GoneFields : std::uint8_t { kRefuse, kIgnore };

/// Compares the rows of two runs, by the rules of `first_divergence`. Look for NaN with
/// `first_nan`.
class RowMatcher {
 public:
  /// Throws `Error` at `place` for a field that has gone, if `gone` says so.
  RowMatcher(std::vector<Field> expected, std::vector<Field> actual, const std::string& place,
             GoneFields gone = GoneFields::kRefuse);

  /// Both spans start at `first_tick`. Rows that only one of them has are not compared.
  [[nodiscard]] std::optional<Divergence> compare(std::uint64_t first_tick,
                                                  std::span<const double> expected,
                                                  std::span<const double> actual) const;

 private:
  struct Pair {
    std::size_t expected = 0;
    std::size_t actual = 0;
    /// Equal values have equal bits.
    bool same_coding = true;
  };

  [[nodiscard]] bool agree(const Pair& pair, double expected, double actual) const;

  std::vector<Field> expected_;
  std::vector<Field> actual_;
  std::vector<Pair> pairs_;
  bool same_layout_;
};

[[nodiscard]] std::optional<NanField> first_nan(std::span<const Field> fields,
                                                std::uint64_t first_tick,
                                                std::span<const double> rows);

}  // namespace surefoot
