#include "harness/search/repair/outcomes.hpp"

#include <algorithm>

#include "harness/search/lasting_fields.hpp"

namespace surefoot::repairing {
namespace {

/// How much later than in the recorded run a gain may come.
constexpr std::size_t kGainGrace = 45;

std::size_t first_tick_of(const Plan& part) { return part.segments.front().origin; }

std::size_t last_tick_of(const Plan& part) { return end_of(part.segments.back()); }

}  // namespace

Outcomes::Outcomes(const RepairTask& task, const Trace* recorded)
    : roles_(task.game.info.roles), recorded_(recorded) {
  if (recorded == nullptr) return;
  for (const std::size_t column : lasting_columns(roles_, *recorded)) {
    const auto now = find_column(task.cursor.fields(), recorded->fields[column].name);
    if (now) lasting_.push_back({column, *now});
  }
}

std::vector<HeldField> Outcomes::gains(const Plan& part, Row start) const {
  std::vector<HeldField> fields;
  for (HeldField field : lasting_) {
    const double first = recorded_->at(first_tick_of(part), field.recorded_column);
    field.offset = start[field.column] - first;
    if (recorded_->at(last_tick_of(part), field.recorded_column) > first) fields.push_back(field);
  }
  return fields;
}

std::vector<HeldField> Outcomes::losses(const Plan& part, const Trace& played) const {
  std::vector<HeldField> fields;
  for (HeldField field : lasting_) {
    const double first = recorded_->at(first_tick_of(part), field.recorded_column);
    const double last = recorded_->at(last_tick_of(part), field.recorded_column);
    field.offset = played.at(0, field.column) - first;
    const double now = played.at(played.rows() - 1, field.column) - field.offset;
    if (now < last || now > std::max(first, last)) fields.push_back(field);
  }
  if (fields.empty()) return fields;
  const std::vector<std::size_t> still_lasting = lasting_columns(roles_, played);
  std::erase_if(fields, [&](const HeldField& field) {
    return std::ranges::count(still_lasting, field.column) == 0;
  });
  return fields;
}

void Outcomes::hold(const HeldField& field, RepairTask& task, Plan& part) const {
  const auto recorded = [&](std::size_t tick) {
    return recorded_->at(tick, field.recorded_column) + field.offset;
  };
  const std::size_t first = first_tick_of(part);
  double lowest = recorded(first);
  double highest = lowest;
  for (std::size_t tick = first; tick <= last_tick_of(part); ++tick) {
    lowest = std::min(lowest, recorded(tick));
    highest = std::max(highest, recorded(tick));
  }
  task.goal.forbid({field.column, Comparison::kLess, lowest});
  task.goal.forbid({field.column, Comparison::kGreater, highest});
  if (std::ranges::count(task.columns, field.column) == 0) task.columns.push_back(field.column);
  for (Segment& segment : part.segments) {
    const std::size_t end = end_of(segment);
    const bool is_last = &segment == &part.segments.back();
    const std::size_t earlier = is_last ? end : std::max(first + kGainGrace, end) - kGainGrace;
    segment.required.kept.push_back(
        {field.column, Comparison::kGreaterOrEqual, std::min(recorded(earlier), recorded(end))});
  }
}

}  // namespace surefoot::repairing
