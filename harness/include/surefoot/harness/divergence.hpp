#pragma once

// Where two runs first differ.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/replays/trace.hpp"

namespace surefoot {

/// A field's value that can be shown without the field's description.
struct Reading {
  /// As traces print it, or "NaN".
  std::string text{};
  /// For a number or a flag.
  std::optional<double> number{};
};

[[nodiscard]] Reading reading_of(const Field& field, double value);

struct FieldDifference {
  std::string field{};
  Reading expected{};
  Reading actual{};
};

struct Divergence {
  std::uint64_t tick = 0;
  /// Never empty. In the order of the expected run's columns.
  std::vector<FieldDifference> fields{};
  /// One run ended just before `tick`. `fields` then holds only "length", in ticks.
  bool only_length = false;
  /// The input that led to `tick`, as a script spells it. Absent if it isn't known or has none.
  std::optional<std::string> held{};
};

/// Runs that agree for as long as both last.
[[nodiscard]] Divergence length_divergence(std::uint64_t expected_ticks,
                                           std::uint64_t actual_ticks);

/// What to do about an expected field that the actual run lacks.
enum class GoneFields : std::uint8_t { kRefuse, kIgnore };

/// Compares the rows of two runs. Fields match by name, and so do the members of choices and sets;
/// fields and set members that only the actual run knows are ignored. Numbers compare by bits, so
/// 0.0 differs from -0.0. Look for NaN with `first_nan`.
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

/// The earliest tick on which `actual` differs from `expected`, as `RowMatcher` compares them, or
/// on which only one of them goes on.
[[nodiscard]] std::optional<Divergence> first_divergence(const Trace& expected,
                                                         const Trace& actual);

/// A field that isn't a number. Its bits differ between machines, so a run with one never passes.
struct NanField {
  std::uint64_t tick = 0;
  std::string field{};
};

[[nodiscard]] std::optional<NanField> first_nan(std::span<const Field> fields,
                                                std::uint64_t first_tick,
                                                std::span<const double> rows);

}  // namespace surefoot
