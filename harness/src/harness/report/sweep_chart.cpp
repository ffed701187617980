// `sweep_svg`: a sweep as a chart.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/report/markup.hpp"
#include "harness/report/svg_parts.hpp"
#include "surefoot/harness/sweep.hpp"

namespace surefoot {
namespace {

constexpr double kTop = 48;
constexpr double kPlotWidth = 720;
constexpr double kLane = 22;
constexpr std::size_t kMostLanes = 200;

constexpr const char* kCss = R"(.total{font-weight:bold}
.holds{fill:#2da44e}.repaired{fill:url(#repaired)}.broken{fill:url(#broken)}.unrun{fill:#8883}
.rerouted{fill:url(#rerouted)}
)";
constexpr const char* kPatterns = R"(
<pattern id="repaired" width="6" height="6" patternUnits="userSpaceOnUse">
<path d="M0 0h6v6H0z" fill="#e3b341"/><path d="M3 0v6" stroke="#9a6700"/></pattern>
<pattern id="rerouted" width="6" height="6" patternUnits="userSpaceOnUse">
<path d="M0 0h6v6H0z" fill="#f0883e"/><path d="M0 3h6" stroke="#953800"/></pattern>
<pattern id="broken" width="8" height="8" patternUnits="userSpaceOnUse">
<path d="M0 0h8v8H0z" fill="#cf222e22"/><path d="M0 0l8 8M0 8l8-8" stroke="#e5534b"/></pattern>
)";

/// A row of the chart: a CSS class for each value of the first axis.
struct Lane {
  std::string label;
  std::vector<std::string_view> cells;
  bool total = false;
};

std::string_view class_of(Verdict verdict, bool rerouted) {
  if (verdict >= Verdict::kBroken) return "broken";
  if (rerouted) return "rerouted";
  return verdict == Verdict::kRepaired ? "repaired" : "holds";
}

/// Of its worst test.
std::string_view class_of(const SweepRow& row) {
  return class_of(row.verdicts.empty() ? Verdict::kIdentical : std::ranges::max(row.verdicts),
                  !row.rerouted.empty());
}

/// All tests together and then each, those that break most often first.
std::vector<Lane> lanes_by_test(const Sweep& sweep) {
  const std::vector<std::string_view> unrun(sweep.grid.size(), "unrun");
  std::vector<Lane> lanes{{"every test", unrun, true}};
  for (const std::string& test : sweep.tests) lanes.push_back({test, unrun});
  for (const SweepRow& row : sweep.rows) {
    lanes.front().cells[row.index] = class_of(row);
    for (std::size_t i = 0; i < row.verdicts.size(); ++i) {
      lanes[i + 1].cells[row.index] =
          class_of(row.verdicts[i], std::ranges::binary_search(row.rerouted, i));
    }
  }
  std::ranges::stable_sort(lanes.begin() + 1, lanes.end(), {}, [](const Lane& lane) {
    return std::ranges::count(lane.cells, "holds");
  });
  return lanes;
}

/// All tests together, for each combination of the other axes.
std::vector<Lane> lanes_by_value(const Sweep& sweep) {
  const SweepGrid& grid = sweep.grid;
  std::vector<Lane> lanes(grid.stride(0), {"", {grid.axes.front().values.size(), "unrun"}});
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    for (std::size_t axis = 1; axis < grid.axes.size(); ++axis) {
      const ParamInfo& param = grid.axes[axis].param;
      lanes[i].label += fmt::format("{}{} = {}", axis > 1 ? ", " : "", param.key,
                                    format_param(param, grid.value(i, axis)));
    }
  }
  for (const SweepRow& row : sweep.rows) {
    lanes[row.index % lanes.size()].cells[grid.position(row.index, 0)] = class_of(row);
  }
  return lanes;
}

/// Neighbours that are alike share one bar, which says what it spans.
std::string draw_lane(const Lane& lane, const SweepAxis& axis, Vec2 corner) {
  const double cell = kPlotWidth / static_cast<double>(lane.cells.size());
  std::string svg = text_at(
      corner + Vec2{-8, 14},
      lane.total ? R"(text-anchor="end" class="total")" : R"(text-anchor="end")", lane.label);
  for (std::size_t first = 0, end = 0; first < lane.cells.size(); first = end) {
    while (end < lane.cells.size() && lane.cells[end] == lane.cells[first]) ++end;
    svg += fmt::format(
        "<rect class=\"{0}\" x=\"{1:.2f}\" y=\"{2}\" width=\"{3:.2f}\" height=\"{4}\">"
        "<title>{0}: {5} to {6}</title></rect>\n",
        lane.cells[first], corner.x + cell * static_cast<double>(first), corner.y,
        cell * static_cast<double>(end - first), kLane - 3,
        escape_xml(format_param(axis.param, axis.values[first])),
        escape_xml(format_param(axis.param, axis.values[end - 1])));
  }
  return svg;
}

/// As many values as fit.
std::string draw_scale(const SweepAxis& axis, Vec2 corner) {
  double widest = 0;
  for (const double value : axis.values) {
    widest = std::max(widest, text_width(format_param(axis.param, value) + ' '));
  }
  const double cell = kPlotWidth / static_cast<double>(axis.values.size());
  const auto every = 1 + static_cast<std::size_t>(widest / cell);
  std::string svg;
  for (std::size_t i = 0; i < axis.values.size(); i += every) {
    svg += text_at({corner.x + cell * (static_cast<double>(i) + 0.5), corner.y},
                   R"(text-anchor="middle")", format_param(axis.param, axis.values[i]));
  }
  return svg;
}

/// Of what the lanes show.
std::string draw_legend(Vec2 at, const std::vector<Lane>& lanes) {
  Legend legend{at, HUGE_VAL};
  const auto entry = [&](std::string_view name, std::string_view label) {
    const auto shows = [&](const Lane& lane) { return std::ranges::count(lane.cells, name) > 0; };
    if (std::ranges::none_of(lanes, shows)) return;
    legend.add(fmt::format(R"(<rect class="{}" width="24" height="14"/>)", name), label);
  };
  entry("holds", "the intent holds");
  entry("repaired", "holds after a repair");
  entry("rerouted", "holds by a new route");
  entry("broken", "broken, or an error");
  entry("unrun", "another shard's");
  return legend.markup;
}

}  // namespace

std::string sweep_svg(const Sweep& sweep) {
  const SweepAxis& axis = sweep.grid.axes.front();
  std::vector<Lane> lanes =
      sweep.grid.axes.size() == 1 ? lanes_by_test(sweep) : lanes_by_value(sweep);
  std::string title = fmt::format("Safe values of {}", axis.param.key);
  if (!axis.param.unit.empty()) title += fmt::format(" ({})", axis.param.unit);
  if (lanes.size() > kMostLanes) {
    title += fmt::format(", in the first {} of {} rows", kMostLanes, lanes.size());
    lanes.resize(kMostLanes);
  }
  double widest = 0;
  for (const Lane& lane : lanes) widest = std::max(widest, text_width(lane.label));

  Vec2 at{kSvgMargin + 8 + widest, kTop};
  std::string body = draw_scale(axis, at + Vec2{0, 4});
  at.y += 12;
  for (const Lane& lane : lanes) {
    body += draw_lane(lane, axis, at);
    at.y += lane.total ? kLane + 8 : kLane;
  }
  body += draw_legend({kSvgMargin, at.y + 12}, lanes);
  return svg_document({"surefoot-sweep", kCss, {}, kPatterns},
                      {at.x + kPlotWidth + kSvgMargin, at.y + 42}, title,
                      text_at({kSvgMargin, 26}, R"(class="title")", title) + body);
}

}  // namespace surefoot
