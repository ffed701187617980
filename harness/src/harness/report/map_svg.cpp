// What `explore` found, over a picture of the level.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/report/markup.hpp"
#include "harness/report/scene_svg.hpp"
#include "harness/report/search_report.hpp"

namespace surefoot {
namespace {

/// Past this many, routes hide the level and swell the file. Their ground is still marked.
constexpr std::size_t kMostRoutes = 40;
/// In pixels of the picture.
constexpr double kRouteTolerance = 0.5;
constexpr double kPauseSeconds = 1.5;

/// Each kind has a sign of its own as well as a colour.
struct KindStyle {
  std::string_view kind;
  std::string_view label;
  std::string_view light;
  std::string_view dark;
  /// Strokes around the middle of its marker.
  std::string_view sign;
};

constexpr std::array<KindStyle, 5> kKindStyles{{
    {"reached", "ground that can be reached", "#0969da", "#58a6ff", ""},
    {"gained", "gained", "#007a5e", "#3ddbb0", "m-4 0h8m-4-4v8"},
    {"lost", "lost", "#bc4c00", "#ffa657", "m-4 0h8"},
    {"trap", "trap", "#cf222e", "#ff7b72", "m-3-3l6 6m0-6l-6 6"},
    {"witness", "where it comes true", "#8250df", "#c297ff", "m0-4v5m0 2v1.5"},
}};

const KindStyle& style_of(std::string_view kind) {
  return *std::ranges::find(kKindStyles, kind, &KindStyle::kind);
}

std::string ground_marks(std::span<const Vec2> ground, double cell_size, const Camera& camera) {
  std::string data;
  for (const Vec2 position : ground) {
    if (!capture::is_drawable(position)) continue;
    const Vec2 left{std::floor(position.x / cell_size) * cell_size, position.y};
    data += fmt::format("M{}h{}", coordinates(camera(left)), coordinate(cell_size * camera.scale));
  }
  return fmt::format(R"(<path class="cells" d="{}"/>)", data);
}

std::string marker(const KindStyle& style, Vec2 at) {
  return fmt::format(R"(<circle class="pin" cx="{}" cy="{}" r="7"/><path class="sign" d="M{}{}"/>)",
                     coordinate(at.x), coordinate(at.y), coordinates(at), style.sign);
}

/// The line of a route, and a dot that runs along it in the game's own time.
std::string moving_route(const Finding& finding, const Camera& camera, int tick_rate) {
  capture::Track track;
  for (std::size_t tick = 0; tick < finding.path.size(); ++tick) {
    if (capture::is_drawable(finding.path[tick]))
      capture::extend(track, {tick, finding.path[tick]});
  }
  if (track.size() < 2) return "";
  track = capture::simplified(track, kRouteTolerance / camera.scale);
  track.front().tick = 0;
  const auto ticks = static_cast<double>(track.back().tick) + kPauseSeconds * tick_rate;
  std::string times;
  std::string places;
  for (const auto& [tick, position] : track) {
    times += fmt::format("{:.4f};", static_cast<double>(tick) / ticks);
    places += coordinates(camera(position)) + ';';
  }
  return fmt::format(
      R"(<path class="route" d="{}"/><circle class="runner" r="4"><animateTransform attributeName="transform" )"
      R"(type="translate" dur="{:.2f}s" repeatCount="indefinite" keyTimes="{}1" values="{}{}"/></circle>)",
      line_data(capture::positions_during(track), camera), ticks / tick_rate, times, places,
      coordinates(camera(track.back().position)));
}

}  // namespace

std::string exploration_svg(const Exploration& exploration, std::string_view title) {
  std::vector<NamedFinding> findings = named_findings(exploration);
  if (exploration.witness)
    findings.insert(findings.begin(), {"witness", "", &*exploration.witness});
  std::vector<Vec2> points = exploration.ground;
  points.push_back(exploration.start);
  for (const NamedFinding& named : findings) {
    points.insert(points.end(), named.finding->path.begin(), named.finding->path.end());
  }
  SceneSvg svg(std::string(title) + (exploration.is_complete() ? "" : " (an incomplete map)"),
               bounds_of(exploration.level, points), exploration.level, exploration.start);
  svg.style.css +=
      ".surefoot .cells{stroke:currentColor;stroke-width:3}.surefoot .finding "
      ".cells{stroke-width:6}"
      ".surefoot .route{fill:none;stroke:currentColor;opacity:.45}"
      ".surefoot .finding:hover .route{opacity:1;stroke-width:3}"
      ".surefoot .finding text{stroke:#fff;stroke-width:3;paint-order:stroke}"
      "@media(prefers-color-scheme:dark){.surefoot .finding text{stroke:#0d1117}}"
      ".surefoot .pin,.surefoot .runner{fill:currentColor}"
      ".surefoot .sign{fill:none;stroke:#fff;stroke-width:2}"
      "@media(prefers-color-scheme:dark){.surefoot .sign{stroke:#0d1117}}"
      "@media(prefers-reduced-motion){.surefoot .runner{display:none}}\n";
  for (const KindStyle& style : kKindStyles) {
    svg.style.colours.push_back(
        {fmt::format(".surefoot .{}", style.kind), style.light, style.dark});
  }
  const auto add = [&](const KindStyle& style, const std::string& shape,
                       const std::string& sample) {
    const std::string group =
        fmt::format(R"(<g class="{}{}">)", style.kind, style.sign.empty() ? "" : " finding");
    svg.add(group + shape + "</g>", group + sample + "</g>", style.label);
  };
  const double cell_size = exploration.coverage.cell_size;
  add(style_of("reached"), ground_marks(exploration.ground, cell_size, svg.camera),
      R"(<path class="cells" d="M0 7h24"/>)");
  // Last to first, so that traps lie on top.
  for (std::size_t i = findings.size(); i-- > 0;) {
    const auto& [kind, name, finding] = findings[i];
    std::string shape = fmt::format("<title>{} {}</title>", name, describe_place(*finding)) +
                        ground_marks(finding->ground, cell_size, svg.camera);
    if (i < kMostRoutes) shape += moving_route(*finding, svg.camera, exploration.tick_rate);
    if (capture::is_drawable(finding->position())) {
      const Vec2 at = svg.camera(finding->position()) + Vec2{0, kind == "trap" ? 12.0 : -12.0};
      shape += marker(style_of(kind), at) +
               text_at(at + Vec2{9, 4}, "", name.substr(name.find('-') + 1));
    }
    add(style_of(kind), shape, marker(style_of(kind), {12, 7}));
  }
  return svg.document();
}

}  // namespace surefoot
