#include "harness/run/compare/row_matcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

bool is_numeric(const Field& field) {
  return field.kind == FieldKind::kNumber || field.kind == FieldKind::kFlag;
}

bool has_member(const Field& set, double mask, const std::string& name) {
  const auto member = std::find(set.names.begin(), set.names.end(), name);
  return member != set.names.end() &&
         ((static_cast<std::uint64_t>(mask) >> (member - set.names.begin())) & 1U) != 0;
}

Reading reading_of_count(std::uint64_t count) {
  return {std::to_string(count), static_cast<double>(count)};
}

}  // namespace

Reading reading_of(const Field& field, double value) {
  Reading reading{.text = std::isnan(value) ? "NaN" : format_value(field, value)};
  if (is_numeric(field)) reading.number = value;
  return reading;
}

Divergence length_divergence(std::uint64_t expected_ticks, std::uint64_t actual_ticks) {
  return {.tick = std::min(expected_ticks, actual_ticks) + 1,
          .fields = {{"length", reading_of_count(expected_ticks), reading_of_count(actual_ticks)}},
          .only_length = true};
}

RowMatcher::RowMatcher(std::vector<Field> expected, std::vector<Field> actual,
                       const std::string& place, GoneFields gone)
    : expected_(std::move(expected)),
      actual_(std::move(actual)),
      same_layout_(expected_ == actual_) {
  for (std::size_t column = 0; column < expected_.size(); ++column) {
    const Field& field = expected_[column];
    if (const auto other = find_column(actual_, field.name)) {
      const Field& twin = actual_[*other];
      pairs_.push_back({column, *other, field == twin || (is_numeric(field) && is_numeric(twin))});
    } else if (gone == GoneFields::kRefuse) {
      throw Error(place, fmt::format("the recorded field '{}' has gone from the game; report it "
                                     "again, or delete this replay and record the run anew",
                                     field.name));
    }
  }
}

bool RowMatcher::agree(const Pair& pair, double expected, double actual) const {
  if (pair.same_coding) {
    return std::bit_cast<std::uint64_t>(expected) == std::bit_cast<std::uint64_t>(actual);
  }
  const Field& before = expected_[pair.expected];
  const Field& after = actual_[pair.actual];
  if (before.kind == FieldKind::kSet && after.kind == FieldKind::kSet) {
    return std::all_of(before.names.begin(), before.names.end(), [&](const std::string& name) {
      return has_member(before, expected, name) == has_member(after, actual, name);
    });
  }
  return format_value(before, expected) == format_value(after, actual);
}

std::optional<Divergence> RowMatcher::compare(std::uint64_t first_tick,
                                              std::span<const double> expected,
                                              std::span<const double> actual) const {
  if (pairs_.empty()) return std::nullopt;
  const std::size_t rows =
      std::min(expected.size() / expected_.size(), actual.size() / actual_.size());
  if (rows == 0) return std::nullopt;
  if (same_layout_ &&
      std::memcmp(expected.data(), actual.data(), rows * actual_.size() * sizeof(double)) == 0) {
    return std::nullopt;
  }
  std::vector<FieldDifference> fields;
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Pair& pair : pairs_) {
      const double before = expected[row * expected_.size() + pair.expected];
      const double after = actual[row * actual_.size() + pair.actual];
      if (agree(pair, before, after)) continue;
      const Field& field = expected_[pair.expected];
      fields.push_back(
          {field.name, reading_of(field, before), reading_of(actual_[pair.actual], after)});
    }
    if (!fields.empty()) return Divergence{.tick = first_tick + row, .fields = std::move(fields)};
  }
  return std::nullopt;
}

std::optional<Divergence> first_divergence(const Trace& expected, const Trace& actual) {
  const RowMatcher matcher(expected.fields, actual.fields, "");
  if (auto divergence = matcher.compare(0, expected.cells, actual.cells)) return divergence;
  if (expected.rows() == actual.rows()) return std::nullopt;
  return length_divergence(expected.rows() - 1, actual.rows() - 1);
}

std::optional<NanField> first_nan(std::span<const Field> fields, std::uint64_t first_tick,
                                  std::span<const double> rows) {
  // Nearly always there is none, and a NaN anywhere makes a sum NaN. Several sums run side by side.
  std::array<double, 8> sums{};
  std::size_t summed = 0;
  for (; summed + sums.size() <= rows.size(); summed += sums.size()) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += rows[summed + i];
  }
  const auto is_nan = [](double x) { return std::isnan(x); };
  const auto unsure = rows.subspan(std::ranges::any_of(sums, is_nan) ? 0 : summed);
  const auto cell = std::ranges::find_if(unsure, is_nan);
  if (cell == unsure.end()) return std::nullopt;
  const auto index = static_cast<std::size_t>(&*cell - rows.data());
  return NanField{first_tick + index / fields.size(), fields[index % fields.size()].name};
}

}  // namespace surefoot
