#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "harness/engines/bounds.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/html/failures.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/html/ticks.hpp"

namespace surefoot::html {
namespace {

/// As in report.css.
constexpr double kAspect = 3;
constexpr double kTallAspect = 1.6;
/// In level pixels. A run that needs more is shown in part, and the view follows the character.
constexpr double kNarrowestView = 400;
constexpr double kWidestView = 2400;
/// The least that is shown around a character who is followed up or down.
constexpr double kClimbingView = 720;
/// Marks are drawn for a picture this many screen pixels wide.
constexpr double kScreenWidth = 1000;

using capture::Run;
using capture::Scene;
using capture::TickRange;
using capture::Track;
using capture::Waypoint;

std::uint64_t last_tick(std::span<const Run> runs) {
  std::uint64_t last = 0;
  for (const Run& run : runs) last = std::max(last, run.ticks);
  return last;
}

/// What the picture shows until it is scrubbed: the failure, or where the runs are furthest apart.
std::uint64_t opening_tick(const TestResult& result, const Scene& scene, const Run& now) {
  if (const auto failed = first_failing_tick(result)) {
    return std::min(*failed, now.fate.died.value_or(now.ticks));
  }
  std::uint64_t tick = result.diff.divergence ? result.diff.divergence->tick : 0;
  const Run* recorded = scene.find("recorded");
  if (!scene.exact.empty() || recorded == nullptr) return tick;
  double widest = 1;
  for (const Waypoint& waypoint : now.track) {
    const Vec2 gap = waypoint.position - position_at(recorded->track, waypoint.tick);
    if (dot(gap, gap) <= widest) continue;
    widest = dot(gap, gap);
    tick = waypoint.tick;
  }
  return tick;
}

/// All that the characters pass through, with room around it.
Rect extent_of(std::span<const Run> runs) {
  std::vector<Vec2> points;
  for (const Run& run : runs) {
    // Measured from the feet, and with them.
    const capture::Frame first = run.frames.empty() ? capture::Frame{} : run.frames.front();
    const Rect body = bounds_of(first.character(), std::span(&first.feet, 1)) + -first.feet;
    const Rect feet = bounds_around(positions_during(run.track));
    points.push_back({feet.left + body.left, feet.top + body.top});
    points.push_back({feet.right + body.right, feet.bottom + body.bottom});
  }
  const Rect tight = bounds_around(points);
  const double width = std::max(tight.width(), tight.height() * kAspect);
  return padded(tight, std::clamp(width, kNarrowestView, kWidestView) / 20);
}

/// A run that is tall for its width gets a taller picture. It is shown whole only if that leaves it
/// half of the picture's width, or its own size.
Vec2 view_size(const Rect& extent, bool is_tall) {
  const double aspect = is_tall ? kTallAspect : kAspect;
  const double needed = std::max(extent.width(), extent.height() * aspect);
  const bool is_strip = is_tall && needed > std::max(2 * extent.width(), kScreenWidth);
  const double width = is_strip ? std::clamp(extent.width(), kClimbingView, kWidestView / 2)
                                : view_width(needed, kNarrowestView, kWidestView);
  return {width, width / aspect};
}

std::string box(const Rect& rect) {
  return coordinates({rect.left, rect.top}) + ' ' + coordinates({rect.width(), rect.height()});
}

/// Draws in level pixels from `origin`, as things are on `tick`.
struct Painter {
  const TestResult& result;
  const Scene& scene;
  const Run& now;
  Symbols& symbols;
  Vec2 origin;
  std::uint64_t tick;
  /// Level pixels for each pixel of the screen.
  double scale;

  /// The attributes of something that the script moves: `tick x y` for each waypoint.
  [[nodiscard]] std::string moving(const Track& track) const {
    std::string data;
    for (const Waypoint& waypoint : track) {
      data += fmt::format("{}{} {}", data.empty() ? "" : " ", waypoint.tick,
                          coordinates(waypoint.position - origin));
    }
    return fmt::format(R"svg(transform="translate({})" data-track="{}")svg",
                       coordinates(position_at(track, tick) - origin), data);
  }

  [[nodiscard]] std::string pin(std::string_view kind, Vec2 at, std::string_view label = "") const {
    return fmt::format(
        R"svg(<g class="pin" transform="translate({}) scale({:.3g})"><g><use href="#{}"/>{}</g></g>)svg",
        coordinates(at - origin), scale, kind,
        label.empty() ? "" : fmt::format(R"(<text y="-18">{}</text>)", label));
  }

  [[nodiscard]] std::string old_level() const {
    const Run* recorded = scene.find("recorded");
    if (recorded == nullptr || !recorded->level || !now.level || recorded->level == now.level) {
      return "";
    }
    return symbols.use_level(*recorded->level, now.level.get(), origin);
  }

  [[nodiscard]] std::string actors() const {
    std::vector<Figure> stills;
    std::string markup;
    for (const capture::Actor& actor : scene.actors) {
      const Track& track = actor.track;
      if (!actor.vanishes && track.front().tick == 0 && track.size() <= 2 &&
          track.front().position == track.back().position) {
        stills.push_back(actor.figure);
        continue;
      }
      const bool absent = tick < track.front().tick || (actor.vanishes && tick > track.back().tick);
      markup += fmt::format(R"(<g class="actor{}{}" {}>{}</g>)", actor.vanishes ? " vanishes" : "",
                            absent ? " absent" : "", moving(track),
                            symbols.use({&actor.figure, 1}, track.front().position));
    }
    return symbols.use(stills, origin) + markup;
  }

  [[nodiscard]] std::string path(const Run& run) const {
    const auto during = [&](TickRange range) {
      return line_data(positions_during(run.track, range), {origin});
    };
    const auto element = [&](std::string_view style, const std::string& data) {
      return fmt::format(R"(<path class="{} {}" d="{}"/>)", run.name, style, data);
    };
    if (scene.exact.empty()) return element("path", during({}));
    std::string exact;
    for (const TickRange& range : scene.exact) exact += during(range);
    return element("sketch", during({})) + element("path", exact);
  }

  [[nodiscard]] std::string runner(const Run& run) const {
    const std::string body =
        run.frames.empty()
            ? ""
            : symbols.use(run.frames.front().character().figures, run.frames.front().feet);
    return fmt::format(R"(<g class="runner {0}" data-run="{0}" {1}>{2}</g>)", run.name,
                       moving(run.track), body.empty() ? pin("dot", origin) : body);
  }

  [[nodiscard]] std::string fate(const Run& run) const {
    std::string pins;
    if (run.fate.finished) pins += pin("finish", position_at(run.track, *run.fate.finished));
    if (run.fate.died) pins += pin("death", position_at(run.track, *run.fate.died));
    return pins.empty() ? "" : fmt::format(R"(<g class="{}">{}</g>)", run.name, pins);
  }

  [[nodiscard]] bool is_exact(std::uint64_t at) const {
    return scene.exact.empty() ||
           std::ranges::any_of(scene.exact, [&](TickRange range) { return range.holds(at); });
  }

  [[nodiscard]] std::string repair() const {
    if (!result.repair) return "";
    if (const auto& impasse = result.repair->impasse) {
      return capture::is_drawable(impasse->position) ? pin("impasse", impasse->position) : "";
    }
    const Run* repaired = scene.find("repaired");
    if (repaired == nullptr) return "";
    std::string pins;
    const std::vector<Edit>& edits = result.repair->edits;
    for (std::size_t i = 0; i < std::min(edits.size(), kMostRows); ++i) {
      const std::uint64_t at = repaired_tick_of(*result.repair, edits[i]);
      if (!is_exact(at)) continue;
      pins += pin("edit", position_at(repaired->track, at), std::to_string(i + 1));
    }
    return pins;
  }
};

std::string run_key(const Run& run) {
  std::string fate = counted(run.ticks, "tick");
  if (run.fate.finished) {
    fate = icon("finish") + "finishes at " + tick_link(*run.fate.finished);
  }
  if (run.fate.died) fate = icon("death") + "dies at " + tick_link(*run.fate.died);
  return fmt::format(
      R"(<li class="{0}" data-follow="{0}">{1} <span class="place" data-place="{0}"></span> <span>{2}</span></li>)",
      run.name, path_key(run.name), fate);
}

std::string keys(const TestResult& result, std::span<const Run> runs,
                 std::string_view divergence_mark, bool level_changed) {
  std::string items;
  for (const Run& run : runs) items += run_key(run);
  if (const auto& divergence = result.diff.divergence) {
    items += fmt::format("<li>{}<span>first difference at {}</span></li>", icon(divergence_mark),
                         tick_link(divergence->tick));
  }
  if (result.repair && result.repair->impasse) {
    items += fmt::format(
        "<li>{}<span>repair {} at {}</span></li>", icon("impasse"),
        result.repair->impasse->refusal == Refusal::kNone ? "stuck" : "refused",
        in_run(run_of(*result.repair->impasse, result), tick_link(result.repair->impasse->tick)));
  }
  if (level_changed) {
    items +=
        R"(<li><svg class="key old-level" aria-hidden="true"><path class="look" d="M1 2h24v14H1z"/></svg>)"
        "<span>the level as recorded</span></li>";
  }
  return R"(<ul class="keys">)" + items + "</ul>";
}

std::string sampling_note(const Scene& scene) {
  if (scene.exact.empty()) return "";
  return fmt::format(
      R"(<p class="note">A long run: away from its main moments, one tick in {} is drawn, and what lies between is a guess.</p>)",
      scene.stride);
}

std::string paths_on_level(const TestResult& result, const Scene& scene, Symbols& symbols) {
  if (scene.find("now") == nullptr) return "";
  const Run& now = *scene.find("now");
  const std::vector<Run>& runs = scene.runs;
  const std::uint64_t tick = std::min(opening_tick(result, scene, now), last_tick(runs));
  const Rect extent = extent_of(runs);
  const bool is_tall = extent.height() * kAspect > std::max(extent.width(), kWidestView / 2);
  const Rect view = view_around(position_at(now.track, tick), view_size(extent, is_tall), extent);
  const Vec2 origin{view.left, view.top};
  const Painter painter{result, scene, now, symbols, origin, tick, view.width() / kScreenWidth};

  std::string art;
  if (now.level) art = symbols.use_level(*now.level, nullptr, origin);
  const std::string old_level = painter.old_level();
  if (!old_level.empty()) art += R"(<g class="old-level">)" + old_level + "</g>";
  art += painter.actors();
  // The solid line goes under the broken ones, so that all show where they coincide.
  art += painter.path(now);
  for (const Run& run : runs) art += run.name == "now" ? "" : painter.path(run);
  for (const Run& run : runs) art += painter.runner(run);
  // Of pins that would cover each other, the script leaves the first in its place.
  art += painter.fate(now);
  if (const auto& divergence = result.diff.divergence) {
    art += painter.pin("divergence", position_at(now.track, divergence->tick));
  }
  for (const Run& run : runs) art += run.name == "now" ? "" : painter.fate(run);
  art += painter.repair();

  return fmt::format(
      R"(<figure class="scene{}" data-tick="{}" data-ticks="{}" data-rate="{}" data-origin="{}" data-extent="{}">)"
      R"(<svg class="stage" role="img" aria-label="The paths through the level" viewBox="{}">{}</svg>)"
      "<figcaption>{}{}</figcaption></figure>\n",
      is_tall ? " tall" : "", tick, last_tick(runs), now.tick_rate, coordinates(origin),
      box(extent + -origin), box(view + -origin), art,
      keys(result, runs, "divergence", !old_level.empty()), sampling_note(scene));
}

std::string field_chart(const TestResult& result, const Scene& scene) {
  constexpr Vec2 kSize{1000, 200};
  const std::vector<Run>& runs = scene.runs;
  if (runs.empty() || !result.diff.divergence) return "";
  std::vector<Vec2> values;
  for (const Run& run : runs) {
    for (const Waypoint& waypoint : run.track) values.push_back(waypoint.position);
  }
  const Rect range = bounds_around(values);
  const std::uint64_t ticks = std::max<std::uint64_t>(last_tick(runs), 1);
  const auto x_of = [&](std::uint64_t tick) {
    return kSize.x * static_cast<double>(std::min(tick, ticks)) / static_cast<double>(ticks);
  };
  // Halved, so that the span of two huge values is still finite.
  const double span = range.bottom / 2 - range.top / 2;
  const auto y_of = [&](double value) {
    return kSize.y * (span > 0 ? (range.bottom / 2 - value / 2) / span : 0.5);
  };

  std::string art = fmt::format(R"(<path class="moment" d="M{} -10v220"/>)",
                                coordinate(x_of(result.diff.divergence->tick)));
  for (const Run& run : runs) {
    std::vector<Vec2> points;
    for (const Waypoint& waypoint : run.track) {
      points.push_back({x_of(waypoint.tick), y_of(waypoint.position.y)});
    }
    art += fmt::format(R"(<path class="{} path" d="{}"/>)", run.name, line_data(points));
  }
  return fmt::format(
      R"(<figure class="chart" data-tick="{}" data-ticks="{}" data-rate="{}">)"
      R"(<p>{}, from {:.6g} at the bottom to {:.6g} at the top, over {}</p>)"
      R"(<svg class="stage" role="img" aria-label="The field over time" viewBox="-10 -10 1020 220" preserveAspectRatio="none">{}</svg>)"
      "<figcaption>{}{}</figcaption></figure>\n",
      first_failing_tick(result).value_or(result.diff.divergence->tick), ticks,
      runs.back().tick_rate, code(scene.field), range.top, range.bottom, counted(ticks, "tick"),
      art, keys(result, runs, "moment", false), sampling_note(scene));
}

}  // namespace

std::string picture(const TestResult& result, Symbols& symbols) {
  if (!result.footage) return "";
  const capture::TestScene& scene = *result.footage;
  if (!scene.problem.empty()) {
    return fmt::format(R"(<p class="note">There is no picture, as drawing it failed: {}</p>)",
                       code(scene.problem));
  }
  return scene.field.empty() ? paths_on_level(result, scene, symbols) : field_chart(result, scene);
}

}  // namespace surefoot::html
