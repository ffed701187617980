#include "harness/run/compare/comparer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>
#include "harness/run/compare/row_matcher.hpp"

namespace surefoot {
namespace {

void add_missing(std::vector<std::string>& names, std::span<const Field> fields,
                 std::span<const Field> others) {
  for (const Field& field : fields) {
    if (!find_column(others, field.name)) names.push_back(field.name);
  }
}

/// Compares by name, for runs whose controls are numbered differently.
bool same_input(Input a, const Controls& a_controls, Input b, const Controls& b_controls) {
  try {
    translate_inputs({&a, 1}, a_controls, b_controls, "");
  } catch (const Error&) {
    return false;  // `a` holds a control that `b` can't.
  }
  return a == b;
}

bool same_bytes(std::span<const Input> a, std::span<const Input> b) {
  static_assert(std::has_unique_object_representations_v<Input>);
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

}  // namespace

void summarise(RunSummary& summary, const Roles& roles, std::span<const Field> fields,
               const Batch& batch) {
  summary.ticks += batch.inputs.size();
  if (batch.rows.empty()) return;
  follow_fate(summary.fate, roles, fields, batch.first_tick, batch.rows);
  const auto x = find_column(fields, roles.x);
  const auto y = find_column(fields, roles.y);
  const auto last = batch.rows.last(fields.size());
  if (x && y) summary.end = Vec2{last[*x], last[*y]};
  if (!summary.nan) summary.nan = first_nan(fields, batch.first_tick, batch.rows);
}

Comparer::Comparer(const GameInfo& game, const ReplayReader& expected, const ReplayHeader& actual,
                   const std::vector<Field>& actual_fields, const std::string& place,
                   GoneFields gone)
    : roles_(game.roles),
      expected_(expected),
      actual_build_(actual.build),
      actual_controls_(actual.controls),
      actual_fields_(actual_fields),
      matcher_(expected.fields(), actual_fields, place, gone) {
  twins_ = expected.fields() == actual_fields;
  diff_.changes = setup_changes(game, expected.header().setup, actual.setup);
  // Where the rate is a parameter, it is among those changes already.
  if (expected.header().tick_rate != actual.tick_rate && game.roles.tick_rate.empty()) {
    diff_.changes.tuning.push_back({"tick rate", std::to_string(expected.header().tick_rate),
                                    std::to_string(actual.tick_rate)});
  }
  add_missing(diff_.uncompared, expected.fields(), actual_fields);
  add_missing(diff_.uncompared, actual_fields, expected.fields());
}

void Comparer::compare(const Batch& expected, const Batch& actual) {
  if (!diff_.inputs_differ_at) compare_inputs(expected, actual);
  if (!diff_.divergence) {
    diff_.divergence = matcher_.compare(actual.first_tick, expected.rows, actual.rows);
    if (diff_.divergence && !actual.inputs.empty()) {
      const Input held = actual.inputs[diff_.divergence->tick - actual.first_tick];
      diff_.divergence->held = format_input(held, actual_controls_);
    }
  }
  summarise(diff_.actual, roles_, actual_fields_, actual);
  twins_ = twins_ && !diff_.divergence && expected.inputs.size() == actual.inputs.size();
  if (twins_) {
    diff_.expected = diff_.actual;
  } else {
    summarise(diff_.expected, roles_, expected_.fields(), expected);
  }
}

void Comparer::compare_inputs(const Batch& expected, const Batch& actual) {
  const Controls& recorded = expected_.header().controls;
  const bool same_controls = recorded == actual_controls_;
  if (same_controls && same_bytes(expected.inputs, actual.inputs)) return;
  const auto [left, right] =
      std::mismatch(expected.inputs.begin(), expected.inputs.end(), actual.inputs.begin(),
                    actual.inputs.end(), [&](const Input& a, const Input& b) {
                      return same_controls ? a == b : same_input(a, recorded, b, actual_controls_);
                    });
  if (left == expected.inputs.end() && right == actual.inputs.end()) return;
  const std::uint64_t first_tick =
      expected.inputs.empty() ? actual.first_tick : expected.first_tick;
  diff_.inputs_differ_at = first_tick + (left - expected.inputs.begin());
}

RunDiff Comparer::finish() {
  diff_.expected.build = expected_.header().build;
  diff_.actual.build = actual_build_;
  if (!diff_.divergence && diff_.expected.ticks != diff_.actual.ticks) {
    diff_.divergence = length_divergence(diff_.expected.ticks, diff_.actual.ticks);
  }
  return std::move(diff_);
}

}  // namespace surefoot
