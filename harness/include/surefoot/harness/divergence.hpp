// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// Where two runs first differ.

#include <cstdint>
#include <optional>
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

/// The earliest tick on which `actual` differs from `expected`, or on which only one of them goes
/// on. Fields match by name, and so do the members of choices and sets; fields and set members that
/// only `actual` knows are ignored. Numbers compare by bits, so 0.0 differs from -0.0. Throws
/// `Error` if `actual` lacks a field.
[[nodiscard]] std::optional<Divergence> first_divergence(const Trace& expected,
                                                         const Trace& actual);

/// A field that isn't a number. Its bits differ between machines, so a run with one never passes.
struct NanField {
  std::uint64_t tick = 0;
  std::string field{};
};

}  // namespace surefoot
