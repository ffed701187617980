#include "harness/report/svg_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/report/markup.hpp"

namespace surefoot {
namespace {

constexpr double kFarthest = 1e12;
constexpr double kLetterWidth = 7.5;
/// XML readers refuse an attribute of many megabytes.
constexpr std::size_t kLongestPath = 100'000;

/// In the order of `Look`.
constexpr std::array<std::string_view, 11> kClasses{"solid",     "one-way", "ice",      "ladder",
                                                    "hazard",    "goal",    "platform", "prop",
                                                    "character", "attack",  "guide"};
static_assert(kClasses.size() == static_cast<std::size_t>(Look::kGuide) + 1);

}  // namespace

bool is_drawable(Vec2 point) {
  return std::abs(point.x) < kFarthest && std::abs(point.y) < kFarthest;
}

bool is_drawable(const Figure& figure) {
  return !figure.points.empty() &&
         std::ranges::all_of(figure.points, [](Vec2 point) { return is_drawable(point); });
}

std::string coordinate(double value) {
  return fmt::format("{}", std::round(value * 10) / 10 + 0.0);  // Adding 0 turns -0 into 0.
}

std::string coordinates(Vec2 point) { return coordinate(point.x) + ' ' + coordinate(point.y); }

std::string line_data(std::span<const Vec2> points, const Projection& project) {
  std::string data;
  Vec2 last;
  for (const Vec2 point : points) {
    // Steps between whole tenths are short to write, and add up without drift.
    const Vec2 exact = project(point) * 10;
    const Vec2 tenths{std::round(exact.x), std::round(exact.y)};
    const Vec2 step = (tenths - last) * 0.1;
    if (data.empty() || (step.x != 0 && step.y != 0)) {
      data += (data.empty() ? 'M' : 'l') + coordinates(step);
    } else if (step != Vec2{}) {
      data += step.y == 0 ? 'h' + coordinate(step.x) : 'v' + coordinate(step.y);
    }
    last = tenths;
  }
  return data;
}

std::string figure_data(const Figure& figure, const Projection& project) {
  if (!figure.closed) return line_data(figure.points, project);
  // Polygons of one path must wind the same way, or their overlaps become holes.
  std::vector<Vec2> points = figure.points;
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    area += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  if (area < 0) std::ranges::reverse(points);
  return line_data(points, project) + 'z';
}

std::vector<FigureRun> figure_runs(std::span<const Figure> figures, const Projection& project) {
  std::vector<FigureRun> runs;
  for (const Figure& figure : figures) {
    if (!is_drawable(figure)) continue;
    if (runs.empty() || runs.back().look != figure.look || runs.back().closed != figure.closed ||
        runs.back().data.size() >= kLongestPath) {
      runs.push_back({figure.look, figure.closed});
    }
    runs.back().data += figure_data(figure, project);
  }
  return runs;
}

std::string_view css_class(Look look) { return kClasses.at(static_cast<std::size_t>(look)); }

std::string_view legend_label(Look look) {
  return look == Look::kPlatform ? "moving platform" : css_class(look);
}

double text_width(std::string_view text) { return kLetterWidth * static_cast<double>(text.size()); }

std::string text_at(Vec2 at, std::string_view attributes, std::string_view text) {
  return fmt::format("<text x=\"{}\" y=\"{}\"{}{}>{}</text>\n", coordinate(at.x), coordinate(at.y),
                     attributes.empty() ? "" : " ", attributes, escape_xml(text));
}

std::string svg_document(std::string_view name, Vec2 size, std::string_view title,
                         std::string_view body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="{0}" role="img" width="{1}" height="{2}" viewBox="0 0 {1} {2}">
<title>{3}</title>
<rect class="paper" width="{1}" height="{2}"/>
{4}</svg>
)",
      name, std::ceil(size.x), std::ceil(size.y), escape_xml(title), body);
}

}  // namespace surefoot
