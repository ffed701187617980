#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

/// Parameter values by key. A flag is 0 or 1, and a choice is its index.
using Params = std::map<std::string, double, std::less<>>;

enum class ParamKind : std::uint8_t { kNumber, kInteger, kFlag, kChoice };

/// A parameter, described once for parsing, checks, sliders, sweeps, docs and storage. It
/// copies no text and no choices, so give it literals and constants.
struct ParamInfo {
  /// Lower case, with dots between groups: `jump.speed`.
  std::string_view key{};
  ParamKind kind = ParamKind::kNumber;
  std::string_view unit{};
  double initial = 0;
  /// Inclusive. Flags and choices need no range.
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
  /// What a replay older than this parameter implies; without it, `initial`.
  std::optional<double> absent{};
  /// Replays store the index, so add new choices at the end.
  std::span<const std::string_view> choices{};
  /// Makes this a design goal: unless it is 0, `GameInfo::derive` computes that key from it.
  std::string_view derives{};
  /// `key=choice`: the parameter exists only in tunings that make that choice.
  std::string_view only_when{};
  std::string_view doc{};
  /// The "file:line" that sets it, for a game whose tuning is in its own sources.
  std::string_view place{};
};

/// A row of a game's parameter table.
template <class Tuning>
struct Param {
  double Tuning::*member;
  ParamInfo info;
};

/// The descriptions in a table of `Param`, for `GameInfo::params`.
template <class Table>
[[nodiscard]] std::vector<ParamInfo> describe_params(const Table& table) {
  std::vector<ParamInfo> descriptions;
  descriptions.reserve(std::size(table));
  for (const auto& row : table) descriptions.push_back(row.info);
  return descriptions;
}

/// Whether `value` is of the parameter's kind and within its range.
[[nodiscard]] bool is_valid(const ParamInfo& param, double value);

/// The value in `params`, or what its absence implies. Throws `Error` if it is out of range.
[[nodiscard]] double param_value(const ParamInfo& param, const Params& params);

/// Fills a game's tuning struct through its table.
template <class Tuning, class Table>
[[nodiscard]] Tuning read_params(const Table& table, const Params& params) {
  Tuning tuning{};
  for (const Param<Tuning>& row : table) tuning.*row.member = param_value(row.info, params);
  return tuning;
}

/// A value as a user types it: `420`, `true`, `capsule`.
[[nodiscard]] std::string format_param(const ParamInfo& param, double value);

/// The valid values, in words: `0 to 30`, `box or capsule`.
[[nodiscard]] std::string format_range(const ParamInfo& param);

/// Reads what `format_param` writes. Throws `Error` at `place` for a value that isn't valid.
[[nodiscard]] double parse_param(const ParamInfo& param, std::string_view text,
                                 const std::string& place);

}  // namespace surefoot
