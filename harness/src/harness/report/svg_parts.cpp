#include "harness/report/svg_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/report/markup.hpp"

namespace surefoot {
namespace {

constexpr double kLetterWidth = 7.5;
/// XML readers refuse an attribute of many megabytes.
constexpr std::size_t kLongestPath = 100'000;

/// In the order of `Look`.
constexpr std::array<std::string_view, 11> kClasses{"solid",     "one-way", "ice",      "ladder",
                                                    "hazard",    "goal",    "platform", "prop",
                                                    "character", "attack",  "guide"};
static_assert(kClasses.size() == static_cast<std::size_t>(Look::kGuide) + 1);

}  // namespace

std::string coordinate(double value) {
  return fmt::format("{}", std::round(value * 10) / 10 + 0.0);  // Adding 0 turns -0 into 0.
}

std::string coordinates(Vec2 point) { return coordinate(point.x) + ' ' + coordinate(point.y); }

std::string line_data(std::span<const Vec2> points, const Camera& camera) {
  std::string data;
  Vec2 last;
  for (const Vec2 point : points) {
    // Steps between whole tenths are short to write, and add up without drift.
    const Vec2 exact = camera(point) * 10;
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

std::string figure_data(const Figure& figure, const Camera& camera) {
  if (!figure.closed) return line_data(figure.points, camera);
  // Polygons of one path must wind the same way, or their overlaps become holes.
  std::vector<Vec2> points = figure.points;
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    area += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  if (area < 0) std::ranges::reverse(points);
  return line_data(points, camera) + 'z';
}

std::vector<FigureGroup> figure_groups(std::span<const Figure> figures, const Camera& camera) {
  std::vector<FigureGroup> groups;
  for (const Figure& figure : figures) {
    if (!capture::is_drawable(figure)) continue;
    if (groups.empty() || groups.back().look != figure.look ||
        groups.back().closed != figure.closed || groups.back().data.size() >= kLongestPath) {
      groups.push_back({figure.look, figure.closed});
    }
    groups.back().data += figure_data(figure, camera);
  }
  return groups;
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

void Legend::add(std::string_view sample, std::string_view label) {
  const double room = indent + text_width(label) + gap;
  if (at.x > kSvgMargin && at.x + room > right) at = {kSvgMargin, at.y + row};
  markup += fmt::format("<g transform=\"translate({})\">{}{}</g>\n", coordinates(at), sample,
                        text_at({indent, 12}, "", label));
  at.x += room;
}

std::string svg_document(const SvgStyle& style, Vec2 size, std::string_view title,
                         std::string_view body) {
  std::string light;
  std::string dark;
  for (const SchemeColour& colour : style.colours) {
    light += fmt::format("{}{{color:{}}}", colour.selector, colour.light);
    dark += fmt::format("{}{{color:{}}}", colour.selector, colour.dark);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="{0}" role="img" width="{1}" height="{2}" viewBox="0 0 {1} {2}">
<title>{3}</title>
<rect class="paper" width="{1}" height="{2}"/>
<style>
.{0} text{{font:13px sans-serif;fill:currentColor}}.{0} .title{{font-weight:bold}}
{4}.{0}{{color:#1f2328}}.{0} .paper{{fill:#fff}}{5}
@media(prefers-color-scheme:dark){{.{0}{{color:#e6edf3}}.{0} .paper{{fill:#0d1117}}{6}}}
</style>
<defs>{7}</defs>
{8}</svg>
)",
      style.name, std::ceil(size.x), std::ceil(size.y), escape_xml(title), style.css, light, dark,
      style.patterns, body);
}

}  // namespace surefoot
