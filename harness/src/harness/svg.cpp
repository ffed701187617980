#include "harness/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "harness/markup.hpp"

namespace surefoot {
namespace {

constexpr double kMargin = 20;
constexpr double kHeading = 44;
constexpr double kLeastWidth = 480;
constexpr double kLegendRow = 22;
constexpr double kLetterWidth = 7.5;
/// XML readers refuse an attribute of many megabytes.
constexpr std::size_t kLongestPath = 100'000;
/// From its tip at the feet.
constexpr std::string_view kSpawnMarker = "l-6-13h12z";

struct Style {
  std::string_view name;
  std::string_view label;
  std::string_view light;
  std::string_view dark;
  /// Strokes on a tile of 8 by 8, or empty for a plain fill.
  std::string_view pattern;
  std::string_view more_css;
};

/// In the order of `Look`.
constexpr std::array<Style, 11> kStyles{{
    {"solid", "solid", "#566070", "#8d98a9", "", ""},
    {"one-way", "one-way", "#9a6700", "#e3b341", "M2 0v8M6 0v8", "stroke-dasharray:5 2"},
    {"ice", "ice", "#0b84b5", "#79d0f2", "M0 8l8-8", ""},
    {"ladder", "ladder", "#a2541a", "#e09b62", "M0 2h8M0 6h8", ""},
    {"hazard", "hazard", "#cf222e", "#ff7b72", "M0 0l8 8M0 8l8-8", ""},
    {"goal", "goal", "#1a7f37", "#56d364", "M0 4h8M4 0v8", "stroke-width:2"},
    {"platform", "moving platform", "#8250df", "#c297ff", "M2 1l4 3-4 3", ""},
    {"prop", "prop", "#6e7781", "#9ea7b3", "M3 4h2", ""},
    {"character", "character", "#0969da", "#58a6ff", "", "fill-opacity:.3;stroke-width:2"},
    {"attack", "attack", "#bf3989", "#ff9bce", "M0 0l8 8", ""},
    {"guide", "guide", "#6e7781", "#9ea7b3", "", "fill:none;stroke-dasharray:2 3"},
}};
static_assert(kStyles.size() == static_cast<std::size_t>(Look::kGuide) + 1);

std::string colours(bool dark) {
  std::string css =
      fmt::format(".surefoot .paper{{fill:{}}}.surefoot text,.surefoot .spawn{{fill:{}}}\n",
                  dark ? "#0d1117" : "#fff", dark ? "#e6edf3" : "#1f2328");
  for (const Style& style : kStyles) {
    const std::string_view colour = dark ? style.dark : style.light;
    css += fmt::format(".surefoot .{0},#surefoot-{0}{{color:{1}}}", style.name, colour);
  }
  return css;
}

std::string styles_and_patterns() {
  std::string css = ".surefoot text{font:13px sans-serif}.surefoot .title{font-weight:bold}\n";
  std::string patterns;
  for (const Style& style : kStyles) {
    const std::string fill =
        style.pattern.empty() ? "currentColor" : fmt::format("url(#surefoot-{})", style.name);
    css += fmt::format(".surefoot .{}{{stroke:currentColor;fill:{};{}}}\n", style.name, fill,
                       style.more_css);
    if (style.pattern.empty()) continue;
    patterns += fmt::format(
        R"(<pattern id="surefoot-{}" width="8" height="8" patternUnits="userSpaceOnUse">)"
        R"(<rect width="8" height="8" fill="currentColor" opacity=".2"/>)"
        R"(<path d="{}" fill="none" stroke="currentColor"/></pattern>)",
        style.name, style.pattern);
  }
  return fmt::format(
      "<style>\n{}.surefoot path{{stroke-linejoin:round}}.surefoot "
      ".line{{fill:none;stroke-width:2}}\n"
      "{}\n@media(prefers-color-scheme:dark){{{}}}\n</style>\n<defs>{}</defs>\n",
      css, colours(false), colours(true), patterns);
}

/// Fits a screen, unless that would make a tile too small to see.
double scale_for(const Rect& view) {
  const double width = std::max(view.width(), 1.0);
  const double height = std::max(view.height(), 1.0);
  const double on_a_screen = std::min({1200 / width, 800 / height, 3.0});
  return std::max(on_a_screen, std::min(0.25, 4000 / std::max(width, height)));
}

/// Polygons of one path must wind the same way, or their overlaps become holes.
std::vector<Vec2> clockwise(std::vector<Vec2> points) {
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    area += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  if (area < 0) std::reverse(points.begin(), points.end());
  return points;
}

}  // namespace

Rect bounds_of(const Drawing& drawing, std::span<const Vec2> points) {
  std::optional<Rect> bounds;
  const auto include = [&](std::span<const Vec2> more) {
    for (const Vec2 point : more) {
      const Rect spot = Rect::spanning(point, point);
      bounds = united(bounds.value_or(spot), spot);
    }
  };
  include(points);
  for (const Figure& figure : drawing.figures) include(figure.points);
  return bounds.value_or(Rect{});
}

SvgPicture::SvgPicture(const Rect& view) : view_(view), scale_(scale_for(view)) {}

Vec2 SvgPicture::to_picture(Vec2 point) const {
  return (point - Vec2{view_.left, view_.top}) * scale_ + Vec2{kMargin, kHeading + kMargin};
}

std::string SvgPicture::path_data(std::span<const Vec2> points, bool closed) const {
  std::string data;
  Vec2 last;
  for (const Vec2 point : points) {
    // Steps between whole tenths are short to write, and add up without drift.
    const Vec2 exact = to_picture(point) * 10;
    const Vec2 tenths{std::round(exact.x), std::round(exact.y)};
    const Vec2 step{(tenths.x - last.x) / 10, (tenths.y - last.y) / 10};
    if (data.empty() || (step.x != 0 && step.y != 0)) {
      data += fmt::format("{}{} {}", data.empty() ? 'M' : 'l', step.x, step.y);
    } else if (step != Vec2{}) {
      data += step.y == 0 ? fmt::format("h{}", step.x) : fmt::format("v{}", step.y);
    }
    last = tenths;
  }
  if (closed && !data.empty()) data += 'z';
  return data;
}

void SvgPicture::draw(const Drawing& drawing) {
  // Neighbours that look alike share one element.
  const std::vector<Figure>& figures = drawing.figures;
  for (auto next = figures.begin(); next != figures.end();) {
    const Figure& first = *next;
    std::string data;
    for (; next != figures.end() && next->look == first.look && next->closed == first.closed &&
           data.size() < kLongestPath;
         ++next) {
      data += path_data(next->closed ? clockwise(next->points) : next->points, next->closed);
    }
    const Style& style = kStyles.at(static_cast<std::size_t>(first.look));
    const auto path = [&](std::string_view outline) {
      return fmt::format(R"(<path class="{}{}" d="{}"/>)", style.name, first.closed ? "" : " line",
                         outline);
    };
    add_markup(path(data));
    add_to_legend(style.label, path(first.closed ? "M0 0h24v14H0z" : "M0 7h24"));
  }
}

void SvgPicture::mark_spawn(Vec2 feet) {
  const auto marker = [](std::string_view tip) {
    return fmt::format(R"(<path class="spawn" d="{}{}"/>)", tip, kSpawnMarker);
  };
  add_markup(marker(path_data({&feet, 1}, false)));
  add_to_legend("spawn", marker("M16 14"));
}

void SvgPicture::add_markup(std::string_view markup) { body_.append(markup).push_back('\n'); }

void SvgPicture::add_to_legend(std::string_view label, std::string_view sample) {
  const auto same = [&](const LegendEntry& entry) { return entry.label == label; };
  if (std::any_of(legend_.begin(), legend_.end(), same)) return;
  legend_.push_back({std::string(label), std::string(sample)});
}

std::string SvgPicture::finish(std::string_view title) const {
  const auto width_of = [](std::string_view text) {
    return kLetterWidth * static_cast<double>(text.size());
  };
  const Vec2 corner = to_picture({view_.right, view_.bottom});
  const double width =
      std::ceil(std::max({corner.x, kLeastWidth, kMargin + width_of(title)}) + kMargin);

  std::string legend;
  Vec2 at{kMargin, std::ceil(corner.y) + kMargin};
  for (const LegendEntry& entry : legend_) {
    const double room = 50 + width_of(entry.label);
    if (at.x > kMargin && at.x + room > width) at = {kMargin, at.y + kLegendRow};
    legend +=
        fmt::format("<g transform=\"translate({} {})\">{}<text x=\"30\" y=\"12\">{}</text></g>\n",
                    at.x, at.y, entry.sample, escape_xml(entry.label));
    at.x += room;
  }

  const std::string extent = fmt::format("x {:.0f} to {:.0f}, y {:.0f} to {:.0f}", view_.left,
                                         view_.right, view_.top, view_.bottom);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="surefoot" role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<title>{2}</title>
{3}<rect class="paper" width="{0}" height="{1}"/>
<text class="title" x="{4}" y="24">{2}</text><text x="{4}" y="42">{5}</text>
{6}{7}</svg>
)",
      width, at.y + kLegendRow + 10, escape_xml(title), styles_and_patterns(), kMargin, extent,
      body_, legend);
}

}  // namespace surefoot
