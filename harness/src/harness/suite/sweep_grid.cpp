// From `--vary` to a grid of values.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "surefoot/core/text.hpp"
#include "surefoot/harness/sweep.hpp"

namespace surefoot {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

const ParamInfo& param_named(const GameInfo& game, const Setting& setting) {
  if (const ParamInfo* param = find_param(game, setting.key)) return *param;
  if (game.params.empty()) {
    throw Error(setting.place, fmt::format("the game '{}' has no parameters to vary; declare them "
                                           "in GameInfo::params",
                                           game.name));
  }
  std::vector<std::string> keys;
  keys.reserve(game.params.size());
  for (const ParamInfo& param : game.params) keys.emplace_back(param.key);
  throw Error(setting.place,
              fmt::format("unknown tuning key '{}'; {}", setting.key, suggest(setting.key, keys)));
}

/// The least power of ten that makes all three whole numbers, small enough to add exactly.
std::optional<double> decimal_scale(double from, double to, double step) {
  constexpr double kLargestExactPowerOfTen = 1e22;
  constexpr double kLargestExactTerm = 0x1p51;
  double scale = 1;
  const auto is_whole = [&](double number) {
    const double whole = std::round(number * scale);
    return std::abs(whole) <= kLargestExactTerm && whole / scale == number;
  };
  for (; scale <= kLargestExactPowerOfTen; scale *= 10) {
    if (is_whole(from) && is_whole(to) && is_whole(step)) return scale;
  }
  return std::nullopt;
}

/// Counts in units of the last decimal, so that 0.1 + 2 * 0.1 is the 0.3 that one would type.
std::vector<double> steps_between(double from, double to, double step, const std::string& place) {
  // With a step of 0.3333333333333333, the third has reached 1.
  constexpr double kRoundingInSteps = 1e-9;
  const double steps = std::ceil((to - from) / step - kRoundingInSteps);
  if (steps >= kMaxSweepRows) {
    throw Error(place, fmt::format("makes more values than the limit of {}; take a larger step",
                                   kMaxSweepRows));
  }
  const std::optional<double> scale = decimal_scale(from, to, step);
  std::vector<double> values{from};
  for (int taken = 1; taken < steps; ++taken) {
    values.push_back(scale
                         ? (std::round(from * *scale) + taken * std::round(step * *scale)) / *scale
                         : from + taken * step);
  }
  values.push_back(to);
  // FROM may be TO, and a step may be finer than a double.
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::vector<double> read_range(const SweepAxis& axis, const Setting& setting) {
  const std::string& place = setting.place;
  if (axis.param.kind == ParamKind::kChoice) {
    throw Error(place, fmt::format("{} is {}, which make no range; list them, with commas between",
                                   axis.param.key, format_range(axis.param)));
  }
  const std::vector<std::string_view> parts = split(setting.value, ':');
  if (parts.size() != 3 || std::ranges::any_of(parts, &std::string_view::empty)) {
    throw Error(place, "a range has three numbers; write KEY=FROM:TO:STEP");
  }
  const double from = parse_param(axis.param, parts[0], place);
  const double to = parse_param(axis.param, parts[1], place);
  const double step = parse_number(trim(parts[2]), place);
  if (step == 0) throw Error(place, "the step is 0; give the distance from one value to the next");
  if (step < 0 && from < to) {
    throw Error(place, "the step is negative, and TO is above FROM; drop the minus sign");
  }
  if (axis.param.kind != ParamKind::kNumber && step != std::trunc(step)) {
    throw Error(place, fmt::format("{} is a whole number; make the step one too", axis.param.key));
  }
  return steps_between(from, to, std::copysign(step, to - from), place);
}

std::vector<double> read_list(const SweepAxis& axis, const Setting& setting) {
  std::vector<double> values;
  for (const std::string_view part : split(setting.value, ',')) {
    values.push_back(parse_param(axis.param, part, setting.place));
  }
  std::vector<double> rising = values;
  std::ranges::sort(rising);
  if (const auto twice = std::ranges::adjacent_find(rising); twice != rising.end()) {
    throw Error(setting.place, fmt::format("{} is listed twice; give each value once",
                                           format_param(axis.param, *twice)));
  }
  return !axis.is_ordered() || std::ranges::is_sorted(values, std::greater()) ? values : rising;
}

SweepAxis parse_axis(const GameInfo& game, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw Error("--vary",
                fmt::format("'{}' has no values; write KEY=FROM:TO:STEP or KEY=A,B,C", text));
  }
  const Setting setting = parse_setting(text, "--vary " + text);
  SweepAxis axis{.param = param_named(game, setting)};
  const bool is_range = setting.value.find(':') != std::string::npos;
  axis.values = is_range ? read_range(axis, setting) : read_list(axis, setting);
  return axis;
}

}  // namespace

std::size_t SweepGrid::size() const {
  return axes.empty() ? 1 : axes.front().values.size() * stride(0);
}

std::size_t SweepGrid::stride(std::size_t axis) const {
  std::size_t rows = 1;
  for (++axis; axis < axes.size(); ++axis) rows *= axes[axis].values.size();
  return rows;
}

std::size_t SweepGrid::position(std::size_t row, std::size_t axis) const {
  return row / stride(axis) % axes[axis].values.size();
}

double SweepGrid::value(std::size_t row, std::size_t axis) const {
  return axes[axis].values[position(row, axis)];
}

Layer SweepGrid::settings(std::size_t row) const {
  Layer layer;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const ParamInfo& param = axes[axis].param;
    layer.push_back({std::string(param.key), format_param(param, value(row, axis)), "--vary"});
  }
  return layer;
}

SweepGrid parse_sweep_grid(const GameInfo& game, std::span<const std::string> axes) {
  SweepGrid grid;
  for (const std::string& text : axes) {
    SweepAxis axis = parse_axis(game, text);
    for (const SweepAxis& earlier : grid.axes) {
      if (earlier.param.key != axis.param.key) continue;
      throw Error("--vary", fmt::format("{} is varied twice; give all its values in one --vary",
                                        axis.param.key));
    }
    grid.axes.push_back(std::move(axis));
    if (grid.size() > kMaxSweepRows) {
      throw Error("--vary " + text,
                  fmt::format("brings the grid to {} rows, and the limit is {}; take larger steps, "
                              "or vary fewer keys",
                              grid.size(), kMaxSweepRows));
    }
  }
  return grid;
}

}  // namespace surefoot
