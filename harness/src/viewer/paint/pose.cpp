#include "viewer/paint/pose.hpp"

#include <cmath>
#include <utility>

#include "surefoot/replays/trace.hpp"

namespace surefoot::viewer {

PoseReader::PoseReader(const Roles& roles, std::vector<Field> fields, int tick_rate)
    : roles_(roles), fields_(std::move(fields)), tick_rate_(tick_rate) {}

Pose PoseReader::read(std::uint64_t tick, Row row, Row before) const {
  Pose pose{.tick = tick,
            .feet = point(row, roles_.x, roles_.y),
            .velocity = point(row, "vx", "vy"),
            .health = value(row, "health"),
            .on_floor = flag(row, roles_.on_floor),
            .on_wall = flag(row, "on_wall"),
            .on_ceiling = flag(row, "on_ceiling"),
            .dead = flag(row, roles_.dead),
            .finished = flag(row, roles_.finished)};
  const std::optional<Vec2> last = point(before, roles_.x, roles_.y);
  if (!pose.velocity && pose.feet && last) pose.velocity = (*pose.feet - *last) * tick_rate_;

  if (const auto column = find_column(fields_, "animation")) {
    pose.animation = format_value(fields_[*column], row[*column]);
  }
  double heading = pose.velocity.value_or(Vec2{}).x;
  if (const auto column = find_column(fields_, "facing")) {
    const std::string word = format_value(fields_[*column], row[*column]);
    heading = word == "left" ? -1 : word == "right" ? 1 : row[*column];
  }
  pose.facing = static_cast<int>(heading > 0) - static_cast<int>(heading < 0);
  pose.events = events(pose, row, before);
  return pose;
}

std::optional<double> PoseReader::value(Row row, const std::string& field) const {
  const std::optional<std::size_t> column = find_column(fields_, field);
  if (!column || row.empty() || !std::isfinite(row[*column])) return std::nullopt;
  return row[*column];
}

bool PoseReader::flag(Row row, const std::string& field) const {
  return value(row, field).value_or(0) != 0;
}

std::optional<Vec2> PoseReader::point(Row row, const std::string& x, const std::string& y) const {
  const std::optional<double> across = value(row, x);
  const std::optional<double> down = value(row, y);
  if (!across || !down) return std::nullopt;
  return Vec2{*across, *down};
}

std::vector<std::string> PoseReader::events(const Pose& pose, Row row, Row before) const {
  std::vector<std::string> events;
  const std::optional<std::size_t> column = find_column(fields_, "events");
  if (column && fields_[*column].kind == FieldKind::kSet) {
    const std::vector<std::string>& names = fields_[*column].names;
    const auto mask = static_cast<std::uint32_t>(row[*column]);
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
      if ((mask >> bit & 1U) != 0) events.push_back(names[bit]);
    }
  } else if (!before.empty()) {
    const bool was_on_floor = flag(before, roles_.on_floor);
    const bool rising = pose.velocity.value_or(Vec2{}).y < 0;
    if (was_on_floor && !pose.on_floor && rising) events.emplace_back("jump");
    if (!was_on_floor && pose.on_floor) events.emplace_back("land");
    if (pose.dead && !flag(before, roles_.dead)) events.emplace_back("death");
    if (pose.finished && !flag(before, roles_.finished)) events.emplace_back("finish");
  }
  return events;
}

}  // namespace surefoot::viewer
