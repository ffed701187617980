// `runs_gif`: runs played side by side.

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/render/culling.hpp"
#include "cli/render/gif.hpp"
#include "harness/report/camera.hpp"
#include "harness/report/command_reports.hpp"

namespace surefoot::render {
namespace {

constexpr Colour kSky = 0x11161F;
constexpr Colour kInk = 0xE6EDF3;
constexpr std::array<Colour, 4> kRunColours{0x58A6FF, 0xFF9442, 0xD2A8FF, 0x4FD6BE};

struct Paint {
  Colour fill;
  Colour edge;
};

/// In the order of `Look`.
constexpr std::array<Paint, 11> kPaints{{{0x2B3444, 0x66758C},
                                         {0x4A3E1E, 0xE3B341},
                                         {0x21485C, 0x79D0F2},
                                         {0x33261D, 0xE09B62},
                                         {0x5C2226, 0xFF7B72},
                                         {0x17402A, 0x56D364},
                                         {0x3B2D5C, 0xC297FF},
                                         {0x3D3A35, 0x9EA7B3},
                                         {0x58A6FF, 0x58A6FF},
                                         {0x5C2B47, 0xFF9BCE},
                                         {kSky, 0x39424F}}};
static_assert(kPaints.size() == static_cast<std::size_t>(Look::kGuide) + 1);

constexpr std::size_t kLongestTrail = 1200;
constexpr std::size_t kMostCaptions = 6;
constexpr double kCaptionRow = 18;
constexpr double kThickestLine = 2;
/// In the character's heights: the room around the paths, and the widest and narrowest view.
constexpr double kMargin = 1.5;
constexpr double kWidestView = 45;
constexpr double kNarrowestView = 14;

/// Moves a view towards `target`. It lags a little, but never so far that `feet` leave it.
Rect follow(const Rect& view, Vec2 target, Vec2 feet) {
  const auto step = [](double from, double to, double at, double size) {
    constexpr double kCatchUp = 0.3;
    const double next = from + (to - from) * kCatchUp;
    return std::clamp(next, std::min(to, at - size / 4), std::max(to, at + size / 4)) - from;
  };
  return view + Vec2{step(view.centre().x, target.x, feet.x, view.width()),
                     step(view.centre().y, target.y, feet.y, view.height())};
}

void paint(Canvas& canvas, const Camera& camera, const Figure& figure, Paint colours) {
  std::vector<Vec2> points = figure.points;
  for (Vec2& point : points) point = camera(point);
  if (figure.closed && !points.empty()) {
    canvas.fill(points, colours.fill);
    points.push_back(points.front());
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    canvas.line(points[i - 1], points[i], figure.closed ? 1 : kThickestLine, colours.edge);
  }
}

void paint_scenery(Canvas& canvas, const Camera& camera, const Figure& figure) {
  if (figure.look == Look::kCharacter) return;
  paint(canvas, camera, figure, kPaints.at(static_cast<std::size_t>(figure.look)));
}

/// A ghost is hollow, and its trail is dashed.
void paint_run(Canvas& canvas, const Camera& camera, const capture::Run& run,
               const capture::Frame& frame, std::size_t number) {
  const Colour colour = kRunColours.at(number % kRunColours.size());
  const std::size_t passed =
      std::ranges::upper_bound(run.track, frame.tick, {}, &capture::Waypoint::tick) -
      run.track.begin();
  for (std::size_t i = passed - std::min(passed, kLongestTrail) + 1; i < passed; ++i) {
    if (number > 0 && i % 3 == 0) continue;
    canvas.line(camera(run.track[i - 1].position), camera(run.track[i].position), 1.5, colour);
  }
  for (const Figure& figure : frame.character().figures) {
    paint(canvas, camera, figure, {number == 0 ? colour : kSky, colour});
  }
}

void paint_captions(Canvas& canvas, std::span<const capture::Run> runs, std::uint64_t tick,
                    double top) {
  for (std::size_t i = 0; i < std::min(runs.size(), kMostCaptions); ++i) {
    const Colour colour = kRunColours.at(i % kRunColours.size());
    const Rect swatch = Rect::sized(10, top + kCaptionRow * static_cast<double>(i), 10, 10);
    canvas.fill(swatch, colour);
    if (i > 0) canvas.fill(padded(swatch, -1), kSky);
    canvas.text({28, swatch.top}, caption(runs[i], tick), 1.5, kInk);
  }
}

}  // namespace

std::string runs_gif(std::span<const capture::Run> runs, int width) {
  const capture::Run& main = runs.front();
  const Drawing character = main.frames.front().character();
  const double unit = std::max(bounds_of(character).height(), 1.0);
  Rect extent = bounds_of(character, runs);
  extent.top -= unit;
  extent = padded(extent, kMargin * unit);
  const double scale =
      width / view_width(extent.width(), kNarrowestView * unit, kWidestView * unit);
  // A climb gets a square picture, so that the next ledges are in it.
  const double tallest = extent.height() > extent.width() ? width : width * 0.5;
  const double bottom = std::floor(std::clamp(extent.height() * scale, width * 0.3, tallest));
  const double captions = kCaptionRow * static_cast<double>(std::min(runs.size(), kMostCaptions));
  const int height = static_cast<int>(bottom + captions) + 10;

  const Vec2 size{width / scale, bottom / scale};
  Rect view = view_around(main.frames.front().feet, size, extent);
  std::vector<Rect> views;
  for (const capture::Frame& frame : main.frames) {
    view = follow(view, view_around(frame.feet, size, extent).centre(), frame.feet);
    views.push_back(view);
  }
  const auto visible = figures_in_views(*main.level, views, kThickestLine / scale);
  return encode_gif(width, height, main.frames.size(), [&](std::size_t at) {
    const capture::Frame& frame = main.frames[at];
    const Camera camera{{views[at].left, views[at].top}, scale};
    Canvas canvas(width, height, kSky);
    for (const Figure* figure : visible[at]) paint_scenery(canvas, camera, *figure);
    for (const Figure& figure : frame.drawing.figures) paint_scenery(canvas, camera, figure);
    for (std::size_t i = runs.size(); i-- > 0;) {
      paint_run(canvas, camera, runs[i], runs[i].frames[at], i);
    }
    canvas.fill(Rect::sized(0, bottom, width, height), kSky);
    paint_captions(canvas, runs, frame.tick, bottom + 8);
    return canvas;
  });
}

}  // namespace surefoot::render
