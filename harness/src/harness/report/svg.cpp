#include "harness/report/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace surefoot {
namespace {

constexpr double kMargin = 20;
constexpr double kHeading = 44;
constexpr double kLeastWidth = 480;
constexpr double kLegendRow = 22;
/// From its tip at the feet.
constexpr std::string_view kSpawnMarker = "l-6-13h12z";

struct Style {
  std::string_view light;
  std::string_view dark;
  /// Strokes on a tile of 8 by 8, or empty for a plain fill.
  std::string_view pattern;
  std::string_view more_css;
};

/// In the order of `Look`.
constexpr std::array<Style, 11> kStyles{{
    {"#566070", "#8d98a9", "", ""},
    {"#9a6700", "#e3b341", "M2 0v8M6 0v8", "stroke-dasharray:5 2"},
    {"#0b84b5", "#79d0f2", "M0 8l8-8", ""},
    {"#a2541a", "#e09b62", "M0 2h8M0 6h8", ""},
    {"#cf222e", "#ff7b72", "M0 0l8 8M0 8l8-8", ""},
    {"#1a7f37", "#56d364", "M0 4h8M4 0v8", "stroke-width:2"},
    {"#8250df", "#c297ff", "M2 1l4 3-4 3", ""},
    {"#6e7781", "#9ea7b3", "M3 4h2", ""},
    {"#0969da", "#58a6ff", "", "fill-opacity:.3;stroke-width:2"},
    {"#bf3989", "#ff9bce", "M0 0l8 8", ""},
    {"#6e7781", "#9ea7b3", "", "fill:none;stroke-dasharray:2 3"},
}};
static_assert(kStyles.size() == static_cast<std::size_t>(Look::kGuide) + 1);

std::string colours(bool dark) {
  std::string css =
      fmt::format(".surefoot .paper{{fill:{}}}.surefoot text,.surefoot .spawn{{fill:{}}}\n",
                  dark ? "#0d1117" : "#fff", dark ? "#e6edf3" : "#1f2328");
  for (std::size_t look = 0; look < kStyles.size(); ++look) {
    css +=
        fmt::format(".surefoot .{0},#surefoot-{0}{{color:{1}}}", css_class(static_cast<Look>(look)),
                    dark ? kStyles[look].dark : kStyles[look].light);
  }
  return css;
}

std::string styles_and_patterns() {
  std::string css = ".surefoot text{font:13px sans-serif}.surefoot .title{font-weight:bold}\n";
  std::string patterns;
  for (std::size_t look = 0; look < kStyles.size(); ++look) {
    const Style& style = kStyles[look];
    const std::string_view name = css_class(static_cast<Look>(look));
    const std::string fill =
        style.pattern.empty() ? "currentColor" : fmt::format("url(#surefoot-{})", name);
    css += fmt::format(".surefoot .{}{{stroke:currentColor;fill:{};{}}}\n", name, fill,
                       style.more_css);
    if (style.pattern.empty()) continue;
    patterns += fmt::format(
        R"(<pattern id="surefoot-{}" width="8" height="8" patternUnits="userSpaceOnUse">)"
        R"(<rect width="8" height="8" fill="currentColor" opacity=".2"/>)"
        R"(<path d="{}" fill="none" stroke="currentColor"/></pattern>)",
        name, style.pattern);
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

/// Puts the view's corner under the heading.
Projection projection_for(const Rect& view) {
  const double scale = scale_for(view);
  return {Vec2{view.left, view.top} - Vec2{kMargin, kHeading + kMargin} * (1 / scale), scale};
}

}  // namespace

Rect bounds_of(const Drawing& drawing, std::span<const Vec2> points) {
  std::optional<Rect> bounds;
  const auto include = [&](std::span<const Vec2> more) {
    for (const Vec2 point : more) {
      if (!is_drawable(point)) continue;
      const Rect spot = Rect::spanning(point, point);
      bounds = united(bounds.value_or(spot), spot);
    }
  };
  include(points);
  for (const Figure& figure : drawing.figures) include(figure.points);
  return bounds.value_or(Rect{});
}

SvgPicture::SvgPicture(const Rect& view) : view_(view), project_(projection_for(view)) {}

std::string SvgPicture::path_data(std::span<const Vec2> points) const {
  return line_data(points, project_);
}

void SvgPicture::draw(const Drawing& drawing) {
  for (const FigureRun& run : figure_runs(drawing.figures, project_)) {
    const auto path = [&](std::string_view outline) {
      return fmt::format(R"(<path class="{}{}" d="{}"/>)", css_class(run.look),
                         run.closed ? "" : " line", outline);
    };
    add_markup(path(run.data));
    add_to_legend(legend_label(run.look), path(run.closed ? "M0 0h24v14H0z" : "M0 7h24"));
  }
}

void SvgPicture::mark_spawn(Vec2 feet) {
  const auto marker = [](std::string_view tip) {
    return fmt::format(R"(<path class="spawn" d="{}{}"/>)", tip, kSpawnMarker);
  };
  add_markup(marker(path_data({&feet, 1})));
  add_to_legend("spawn", marker("M16 14"));
}

void SvgPicture::add_markup(std::string_view markup) { body_.append(markup).push_back('\n'); }

void SvgPicture::add_to_legend(std::string_view label, std::string_view sample) {
  const auto same = [&](const LegendEntry& entry) { return entry.label == label; };
  if (std::any_of(legend_.begin(), legend_.end(), same)) return;
  legend_.push_back({std::string(label), std::string(sample)});
}

std::string SvgPicture::finish(std::string_view title) const {
  const Vec2 corner = project_({view_.right, view_.bottom});
  const double width =
      std::ceil(std::max({corner.x, kLeastWidth, kMargin + text_width(title)}) + kMargin);

  std::string legend;
  Vec2 at{kMargin, std::ceil(corner.y) + kMargin};
  for (const LegendEntry& entry : legend_) {
    const double room = 50 + text_width(entry.label);
    if (at.x > kMargin && at.x + room > width) at = {kMargin, at.y + kLegendRow};
    legend += fmt::format("<g transform=\"translate({})\">{}{}</g>\n", coordinates(at),
                          entry.sample, text_at({30, 12}, "", entry.label));
    at.x += room;
  }

  const std::string extent = fmt::format("x {:.0f} to {:.0f}, y {:.0f} to {:.0f}", view_.left,
                                         view_.right, view_.top, view_.bottom);
  return svg_document("surefoot", {width, at.y + kLegendRow + 10}, title,
                      styles_and_patterns() + text_at({kMargin, 24}, R"(class="title")", title) +
                          text_at({kMargin, 42}, "", extent) + body_ + legend);
}

}  // namespace surefoot
