// `draw_gif`: runs played side by side.

#include <algorithm>
#include <array>

#include "cli/render/canvas.hpp"
#include "cli/render/footage.hpp"
#include "cli/render/gif_writer.hpp"
#include "harness/report/svg.hpp"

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

constexpr int kLastFrameHundredths = 150;
constexpr std::size_t kLongestTrail = 1200;
constexpr std::size_t kMostCaptions = 6;
constexpr double kCaptionRow = 18;
/// In the character's heights: the room around the paths, and the widest and narrowest view.
constexpr double kMargin = 1.5;
constexpr double kWidestView = 45;
constexpr double kNarrowestView = 14;

/// Stands still if it can show all of the paths, and otherwise follows the first run.
class Camera {
 public:
  Camera(std::span<const Footage> runs, int width) : width_(width) {
    Drawing character = runs.front().frames.front().actors;
    std::erase_if(character.figures, [](const Figure& f) { return f.look != Look::kCharacter; });
    const double size = std::max(bounds_of(character).height(), 1.0);
    Rect paths = bounds_of(character, runs.front().path);
    for (const Footage& run : runs) paths = united(paths, bounds_of({}, run.path));
    paths.top -= size;
    stage_ = padded(paths, kMargin * size);

    const double across = stage_.width() <= kWidestView * size
                              ? std::max(stage_.width(), kNarrowestView * size)
                              : kWidestView * size / 2;
    scale_ = width / across;
    height_ = static_cast<int>(std::clamp(stage_.height() * scale_, width * 0.3, width * 0.5));
    centre_ = aim(runs.front().frames.front().feet);
  }

  [[nodiscard]] int height() const { return height_; }

  /// Lags a little, but never so far that a sped-up run leaves the view.
  void follow(Vec2 feet) {
    constexpr double kCatchUp = 0.3;
    const auto approach = [&](double from, double to, double at, int pixels) {
      const double leash = pixels / scale_ / 4;
      return std::clamp(from + (to - from) * kCatchUp, std::min(to, at - leash),
                        std::max(to, at + leash));
    };
    const Vec2 target = aim(feet);
    centre_ = {approach(centre_.x, target.x, feet.x, width_),
               approach(centre_.y, target.y, feet.y, height_)};
  }

  [[nodiscard]] Vec2 to_picture(Vec2 point) const {
    return (point - centre_) * scale_ + Vec2{width_ / 2.0, height_ / 2.0};
  }

 private:
  [[nodiscard]] Vec2 aim(Vec2 feet) const {
    const auto within = [&](double at, double low, double high, int pixels) {
      const double half = std::min(pixels / scale_, high - low) / 2;
      return std::max(std::min(at, high - half), low + half);
    };
    return {within(feet.x, stage_.left, stage_.right, width_),
            within(feet.y, stage_.top, stage_.bottom, height_)};
  }

  int width_;
  int height_ = 0;
  double scale_ = 1;
  Rect stage_;
  Vec2 centre_;
};

void paint(Canvas& canvas, const Camera& camera, const Figure& figure, Paint colours) {
  std::vector<Vec2> points = figure.points;
  for (Vec2& point : points) point = camera.to_picture(point);
  if (figure.closed && !points.empty()) {
    canvas.fill(points, colours.fill);
    points.push_back(points.front());
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    canvas.line(points[i - 1], points[i], figure.closed ? 1 : 2, colours.edge);
  }
}

void paint_scenery(Canvas& canvas, const Camera& camera, const Drawing& drawing) {
  for (const Figure& figure : drawing.figures) {
    if (figure.look == Look::kCharacter) continue;
    paint(canvas, camera, figure, kPaints.at(static_cast<std::size_t>(figure.look)));
  }
}

/// A ghost is hollow, and its trail is dashed.
void paint_run(Canvas& canvas, const Camera& camera, const Footage& run, const Frame& frame,
               std::size_t number) {
  const Colour colour = kRunColours.at(number % kRunColours.size());
  const std::size_t oldest = frame.path_size - std::min(frame.path_size, kLongestTrail);
  for (std::size_t i = oldest + 1; i < frame.path_size; ++i) {
    if (number > 0 && i % 3 == 0) continue;
    canvas.line(camera.to_picture(run.path[i - 1]), camera.to_picture(run.path[i]), 1.5, colour);
  }
  for (const Figure& figure : frame.actors.figures) {
    if (figure.look != Look::kCharacter) continue;
    paint(canvas, camera, figure, {number == 0 ? colour : kSky, colour});
  }
}

void paint_captions(Canvas& canvas, std::span<const Footage> runs, std::uint64_t tick, double top) {
  for (std::size_t i = 0; i < std::min(runs.size(), kMostCaptions); ++i) {
    const Colour colour = kRunColours.at(i % kRunColours.size());
    const Rect swatch = Rect::sized(10, top + kCaptionRow * static_cast<double>(i), 10, 10);
    canvas.fill(swatch, colour);
    if (i > 0) canvas.fill(padded(swatch, -1), kSky);
    canvas.text({28, swatch.top}, caption(runs[i], tick), 1.5, kInk);
  }
}

}  // namespace

std::string draw_gif(std::span<const Footage> runs, int width) {
  const Footage& main = runs.front();
  Camera camera(runs, width);
  const double captions = kCaptionRow * static_cast<double>(std::min(runs.size(), kMostCaptions));
  const int height = camera.height() + static_cast<int>(captions) + 10;
  GifWriter gif(width, height);
  for (std::size_t at = 0; at < main.frames.size(); ++at) {
    const Frame& frame = main.frames[at];
    camera.follow(frame.feet);
    Canvas canvas(width, height, kSky);
    paint_scenery(canvas, camera, main.level);
    paint_scenery(canvas, camera, frame.actors);
    for (std::size_t i = runs.size(); i-- > 0;) {
      paint_run(canvas, camera, runs[i], runs[i].frames[at], i);
    }
    canvas.fill(Rect::sized(0, camera.height(), width, height), kSky);
    paint_captions(canvas, runs, frame.tick, camera.height() + 8);
    gif.add_frame(canvas.pixels(),
                  at + 1 < main.frames.size() ? 100 / kFramesASecond : kLastFrameHundredths);
  }
  return gif.finish();
}

}  // namespace surefoot::render
