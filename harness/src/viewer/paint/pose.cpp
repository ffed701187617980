#include "viewer/paint/pose.hpp"

#include <cmath>

#include "surefoot/replays/trace.hpp"

namespace surefoot::viewer {

std::vector<double> present_row(const Instance& game) {
  std::vector<double> row(game.fields().size());
  game.observe(row);
  return row;
}

Pose read_pose(const Roles& roles, std::span<const Field> fields, int tick_rate, std::uint64_t tick,
               Row row, Row before) {
  const auto value = [&](Row of, std::string_view field) -> std::optional<double> {
    const std::optional<std::size_t> column = find_column(fields, field);
    if (!column || of.empty() || !std::isfinite(of[*column])) return std::nullopt;
    return of[*column];
  };
  const auto flag = [&](Row of, std::string_view field) {
    return value(of, field).value_or(0) != 0;
  };
  const auto point = [&](Row of, std::string_view x, std::string_view y) -> std::optional<Vec2> {
    if (!value(of, x) || !value(of, y)) return std::nullopt;
    return Vec2{*value(of, x), *value(of, y)};
  };
  Pose pose{.tick = tick,
            .feet = point(row, roles.x, roles.y),
            .velocity = point(row, "vx", "vy"),
            .health = value(row, "health"),
            .on_floor = flag(row, roles.on_floor),
            .on_wall = flag(row, "on_wall"),
            .on_ceiling = flag(row, "on_ceiling"),
            .dead = flag(row, roles.dead),
            .finished = flag(row, roles.finished)};
  const std::optional<Vec2> last = point(before, roles.x, roles.y);
  if (!pose.velocity && pose.feet && last) pose.velocity = (*pose.feet - *last) * tick_rate;

  if (const auto column = find_column(fields, "animation")) {
    pose.animation = format_value(fields[*column], row[*column]);
  }
  double heading = pose.velocity.value_or(Vec2{}).x;
  if (const auto column = find_column(fields, "facing")) {
    const std::string word = format_value(fields[*column], row[*column]);
    heading = word == "left" ? -1 : word == "right" ? 1 : row[*column];
  }
  pose.facing = static_cast<int>(heading > 0) - static_cast<int>(heading < 0);

  const std::optional<std::size_t> events = find_column(fields, "events");
  if (events && fields[*events].kind == FieldKind::kSet) {
    const std::vector<std::string>& names = fields[*events].names;
    const auto mask = static_cast<std::uint32_t>(row[*events]);
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
      if ((mask >> bit & 1U) != 0) pose.events.push_back(names[bit]);
    }
  } else if (!before.empty()) {
    const bool was_on_floor = flag(before, roles.on_floor);
    const bool rising = pose.velocity.value_or(Vec2{}).y < 0;
    if (was_on_floor && !pose.on_floor && rising) pose.events.emplace_back("jump");
    if (!was_on_floor && pose.on_floor) pose.events.emplace_back("land");
    if (pose.dead && !flag(before, roles.dead)) pose.events.emplace_back("death");
    if (pose.finished && !flag(before, roles.finished)) pose.events.emplace_back("finish");
  }
  return pose;
}

}  // namespace surefoot::viewer
