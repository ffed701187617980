// Levels, and runs over them, as SVG.

#include "harness/report/scene_svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/report/command_reports.hpp"

namespace surefoot {
namespace {

constexpr double kHeading = 44;
constexpr double kLeastWidth = 480;

/// Each look has a pattern as well as a colour.
struct LookStyle {
  std::string_view light;
  std::string_view dark;
  /// Strokes on a tile of 8 by 8, or empty for a plain fill.
  std::string_view pattern;
  std::string_view more_css;
};

/// In the order of `Look`.
constexpr std::array<LookStyle, 11> kLookStyles{{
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
static_assert(kLookStyles.size() == static_cast<std::size_t>(Look::kGuide) + 1);

/// Readable on white and on black. There are more dashes than colours, so pairs seldom repeat.
constexpr std::array kPathColours{"#2f81f7", "#e8710a", "#b05fe6", "#12a594"};
constexpr std::array kPathDashes{"none", "8 4", "2 4", "10 3 2 3", "14 6"};

SvgStyle scene_style() {
  SvgStyle style{"surefoot"};
  for (std::size_t i = 0; i < kLookStyles.size(); ++i) {
    const LookStyle& look = kLookStyles[i];
    const std::string_view name = css_class(static_cast<Look>(i));
    const std::string fill =
        look.pattern.empty() ? "currentColor" : fmt::format("url(#surefoot-{})", name);
    style.css +=
        fmt::format(".surefoot .{}{{stroke:currentColor;fill:{};{}}}\n", name, fill, look.more_css);
    style.colours.push_back(
        {fmt::format(".surefoot .{0},#surefoot-{0}", name), look.light, look.dark});
    if (look.pattern.empty()) continue;
    style.patterns += fmt::format(
        R"(<pattern id="surefoot-{}" width="8" height="8" patternUnits="userSpaceOnUse">)"
        R"(<rect width="8" height="8" fill="currentColor" opacity=".2"/>)"
        R"(<path d="{}" fill="none" stroke="currentColor"/></pattern>)",
        name, look.pattern);
  }
  style.css +=
      ".surefoot path{stroke-linejoin:round}.surefoot .line{fill:none;stroke-width:2}"
      ".surefoot .spawn{fill:currentColor}\n";
  return style;
}

/// Puts the view under the heading. It fits a screen, unless a tile would be too small to see, or
/// a tall level would be a strip. That one is scrolled, as far as browsers draw an image.
Camera camera_for(const Rect& view) {
  const double width = std::max(view.width(), 1.0);
  const double height = std::max(view.height(), 1.0);
  const double on_a_screen = std::min({1200 / width, 800 / height, 3.0});
  const double tiles_show = std::min(0.25, 4000 / std::max(width, height));
  const double not_a_strip = std::min({400 / width, 2.0, 30'000 / height});
  const double scale = std::max({on_a_screen, tiles_show, not_a_strip});
  return {Vec2{view.left, view.top} - Vec2{kSvgMargin, kHeading + kSvgMargin} * (1 / scale), scale};
}

/// Drawn from where the run ends.
const char* end_mark(const Fate& fate) {
  if (fate.died) return "m-6-6l12 12m0-12l-12 12";
  return fate.finished ? "v-18l11 4-11 4" : "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
}

}  // namespace

SceneSvg::SceneSvg(std::string_view title, const Rect& view, const Drawing& drawing,
                   std::optional<Vec2> spawn)
    : camera(camera_for(view)), style(scene_style()), title_(title) {
  const Vec2 corner = camera({view.right, view.bottom});
  const double width =
      std::ceil(std::max({corner.x, kLeastWidth, kSvgMargin + text_width(title)}) + kSvgMargin);
  body_ = text_at({kSvgMargin, 24}, R"(class="title")", title) +
          text_at({kSvgMargin, 42}, "",
                  fmt::format("x {:.0f} to {:.0f}, y {:.0f} to {:.0f}", view.left, view.right,
                              view.top, view.bottom));
  legend_ = {{kSvgMargin, std::ceil(corner.y) + kSvgMargin}, width};
  for (const FigureGroup& group : figure_groups(drawing.figures, camera)) {
    const auto path = [&](std::string_view data) {
      return fmt::format(R"(<path class="{}{}" d="{}"/>)", css_class(group.look),
                         group.closed ? "" : " line", data);
    };
    add(path(group.data), path(group.closed ? "M0 0h24v14H0z" : "M0 7h24"),
        legend_label(group.look));
  }
  if (spawn) {
    constexpr std::string_view kMarker = R"(<path class="spawn" d="{}l-6-13h12z"/>)";
    add(fmt::format(kMarker, line_data({&*spawn, 1}, camera)), fmt::format(kMarker, "M16 14"),
        "spawn");
  }
}

void SceneSvg::add(const std::string& shape, const std::string& sample, std::string_view label) {
  body_ += shape + '\n';
  if (labels_.emplace(label).second) legend_.add(sample, label);
}

std::string SceneSvg::document() const {
  return svg_document(style, {legend_.right, legend_.at.y + legend_.row + 10}, title_,
                      body_ + legend_.markup);
}

std::string level_svg(const LevelDescription& level, std::string_view title) {
  std::vector<Vec2> marks;
  if (level.spawn) marks.push_back(*level.spawn);
  return SceneSvg(title, bounds_of(level.drawing, marks), level.drawing, level.spawn).document();
}

std::string runs_svg(std::span<const capture::Run> runs) {
  Drawing drawing = *runs.front().level;
  const std::vector<Figure>& opening = runs.front().frames.front().drawing.figures;
  drawing.figures.insert(drawing.figures.end(), opening.begin(), opening.end());
  SceneSvg svg(runs.front().name, bounds_of(drawing, runs), drawing, std::nullopt);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto stroke = [&](const std::string& data, const char* dashes) {
      return fmt::format(
          R"(<path d="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)", data,
          kPathColours.at(i % kPathColours.size()), dashes);
    };
    const char* dashes = kPathDashes.at(i % kPathDashes.size());
    const std::vector<Vec2> path = positions_during(runs[i].track);
    svg.add(stroke(line_data(path, svg.camera), dashes) + '\n' +
                stroke(line_data({&path.back(), 1}, svg.camera) + end_mark(runs[i].fate), "none"),
            stroke("M0 7h24", dashes), caption(runs[i], runs[i].frames.back().tick));
  }
  return svg.document();
}

std::string caption(const capture::Run& run, std::uint64_t tick) {
  if (run.fate.died && *run.fate.died <= tick) {
    return fmt::format("{}: died at tick {}", run.name, *run.fate.died);
  }
  if (run.fate.finished && *run.fate.finished <= tick) {
    return fmt::format("{}: finished at tick {}", run.name, *run.fate.finished);
  }
  return run.name;
}

}  // namespace surefoot
