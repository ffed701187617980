#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/report/command_reports.hpp"
#include "harness/report/svg_parts.hpp"

namespace surefoot {
namespace {

constexpr double kWidth = 960;
constexpr double kPlotHeight = 280;
constexpr std::size_t kMostPoints = 500;

/// Tunings differ in dashes and in the mark at the end of a curve, as well as in colour. The counts
/// of pens and marks have no common factor, so the pairs repeat only after 30.
struct Pen {
  std::string_view light;
  std::string_view dark;
  std::string_view dashes;
};

constexpr std::array<Pen, 6> kPens{{{"#0969da", "#58a6ff", "none"},
                                    {"#bc4c00", "#ffa657", "8 4"},
                                    {"#1a7f37", "#56d364", "2 3"},
                                    {"#8250df", "#c297ff", "10 3 2 3"},
                                    {"#bf3989", "#ff9bce", "4 4"},
                                    {"#566070", "#9ea7b3", "14 4"}}};
constexpr std::array<std::string_view, 5> kEndMarks{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
                                                    "m-4-4h8v8h-8z", "m0-5l5 9h-10z",
                                                    "m0-6l5 6-5 6-5-6z", "m0 5l5-9h-10z"};

SvgStyle feel_style() {
  SvgStyle style{"surefoot-feel", R"(.surefoot-feel text{font-size:12px}
.surefoot-feel .heading{font:bold 14px sans-serif}
.surefoot-feel .note{opacity:.75}
.surefoot-feel .grid{stroke:currentColor;opacity:.14}
.surefoot-feel .zero{stroke:currentColor;opacity:.6}
.surefoot-feel .curve{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}
.surefoot-feel .mark{fill:currentColor}
)"};
  for (std::size_t i = 0; i < kPens.size(); ++i) {
    style.colours.push_back(
        {fmt::format(".surefoot-feel .pen{}", i), kPens[i].light, kPens[i].dark});
  }
  return style;
}

/// `points` are in the picture.
std::string stroke(std::size_t tuning, std::span<const Vec2> points) {
  const std::size_t pen = tuning % kPens.size();
  return fmt::format(R"(<g class="pen{}"><path class="curve" stroke-dasharray="{}" d="{}"/>)"
                     R"(<path class="mark" d="M{}{}"/></g>)"
                     "\n",
                     pen, kPens[pen].dashes, line_data(points), coordinates(points.back()),
                     kEndMarks[tuning % kEndMarks.size()]);
}

std::string label(Vec2 at, std::string_view style, std::string_view anchor, std::string_view text) {
  return text_at(at, fmt::format(R"(class="{}" text-anchor="{}")", style, anchor), text);
}

/// From `first` to `last` steps of a round size, around the values and 0.
struct Axis {
  double step = 1;
  int first = 0;
  int last = 1;

  [[nodiscard]] double share(double value) const { return (value / step - first) / (last - first); }
};

Axis axis_for(double low, double high) {
  constexpr double kMostSteps = 5;
  constexpr double kRounding = 1e-3;
  if (high - low < kRounding) return {};
  const double decade = std::pow(10, std::floor(std::log10((high - low) / kMostSteps)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1}) {
    if (factor * decade * kMostSteps >= high - low - kRounding * decade) step = factor * decade;
  }
  return {step, static_cast<int>(std::floor(low / step + kRounding)),
          static_cast<int>(std::ceil(high / step - kRounding))};
}

struct Plot {
  std::string_view heading;
  std::string_view x_label;
  std::string_view y_label;
  /// One for each tuning, with y upwards; empty if it has none.
  std::vector<std::vector<Vec2>> curves{};
};

/// Around every point and the origin; `top` is the least y.
Rect extent_of(std::span<const Plot> plots) {
  Rect extent;
  for (const Plot& plot : plots) {
    for (const std::vector<Vec2>& curve : plot.curves) {
      for (const Vec2 point : curve) extent = united(extent, Rect::spanning(point, point));
    }
  }
  return extent;
}

std::string draw(const Plot& plot, const Rect& extent, const Rect& cell) {
  const Rect area{cell.left + 48, cell.top + 52, cell.right - 20, cell.bottom - 52};
  const Axis across = axis_for(extent.left, extent.right);
  const Axis up = axis_for(extent.top, extent.bottom);
  const auto place = [&](Vec2 point) {
    return Vec2{area.left + across.share(point.x) * area.width(),
                area.bottom - up.share(point.y) * area.height()};
  };
  std::string svg = label({cell.left, cell.top + 16}, "heading", "start", plot.heading) +
                    label({cell.left, cell.top + 36}, "note", "start", plot.y_label) +
                    label({area.centre().x, area.bottom + 36}, "note", "middle", plot.x_label);
  const auto rule = [&](int step, Vec2 from, Vec2 to) {
    svg += fmt::format("<path class=\"{}\" d=\"{}\"/>\n", step == 0 ? "zero" : "grid",
                       line_data(std::array{from, to}));
  };
  for (int i = across.first; i <= across.last; ++i) {
    const double x = place({i * across.step, 0}).x;
    rule(i, {x, area.top}, {x, area.bottom});
    svg += label({x, area.bottom + 19}, "note", "middle", fmt::format("{:g}", i * across.step));
  }
  for (int i = up.first; i <= up.last; ++i) {
    const double y = place({0, i * up.step}).y;
    rule(i, {area.left, y}, {area.right, y});
    svg += label({area.left - 7, y + 4}, "note", "end", fmt::format("{:g}", i * up.step));
  }
  for (std::size_t tuning = 0; tuning < plot.curves.size(); ++tuning) {
    const std::vector<Vec2>& curve = plot.curves[tuning];
    if (curve.empty()) continue;
    std::vector<Vec2> points;
    for (std::size_t i = 0; i + 1 < curve.size(); i += 1 + curve.size() / kMostPoints) {
      points.push_back(place(curve[i]));
    }
    points.push_back(place(curve.back()));
    svg += stroke(tuning, points);
  }
  return svg;
}

Plot arcs(std::string_view heading, std::span<const TuningFeel> tunings,
          std::vector<Vec2> FeelCurves::*curve) {
  Plot plot{heading, "distance, px", "height, px"};
  for (const TuningFeel& tuning : tunings) plot.curves.push_back(tuning.feel.curves.*curve);
  return plot;
}

Plot speeds(std::string_view heading, std::span<const TuningFeel> tunings,
            std::vector<double> FeelCurves::*curve) {
  Plot plot{heading, "time, s", "speed, px/s"};
  for (const TuningFeel& tuning : tunings) {
    std::vector<Vec2>& points = plot.curves.emplace_back();
    for (const double speed : tuning.feel.curves.*curve) {
      points.push_back({static_cast<double>(points.size()) / tuning.feel.tick_rate, speed});
    }
  }
  return plot;
}

Rect cell_of(std::size_t column, std::size_t columns, double top) {
  const double width = (kWidth - 2 * kSvgMargin) / static_cast<double>(columns);
  return Rect::sized(kSvgMargin + static_cast<double>(column) * width, top, width, kPlotHeight);
}

}  // namespace

std::string feel_svg(std::span<const TuningFeel> tunings) {
  double width = kWidth;
  Legend legend{{kSvgMargin, kSvgMargin - 2}, kWidth, 52, 32, 24};
  for (std::size_t i = 0; i < tunings.size(); ++i) {
    legend.add(stroke(i, std::array{Vec2{0, 8}, Vec2{40, 8}}), tunings[i].name);
    width = std::max(width, legend.at.x);
  }

  std::string body = legend.markup;
  double top = legend.at.y + legend.row + 8;
  const std::array jumps{arcs("Running jump", tunings, &FeelCurves::jump),
                         arcs("Running jump, tapped", tunings, &FeelCurves::tap)};
  if (const Rect extent = extent_of(jumps); extent != Rect{}) {
    for (std::size_t i = 0; i < jumps.size(); ++i) {
      body += draw(jumps[i], extent, cell_of(i, jumps.size(), top));
    }
    top += kPlotHeight;
  }
  const std::array runs{speeds("Starting", tunings, &FeelCurves::start),
                        speeds("Stopping", tunings, &FeelCurves::stop),
                        speeds("Turning", tunings, &FeelCurves::turn)};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    body += draw(runs[i], extent_of({&runs[i], 1}), cell_of(i, runs.size(), top));
  }
  return svg_document(feel_style(), {width, top + kPlotHeight}, "Measured feel", body);
}

}  // namespace surefoot
