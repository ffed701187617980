#include "viewer/paint/camera.hpp"

#include <algorithm>

#include "viewer/paint/figures.hpp"

namespace surefoot::viewer {
namespace {

constexpr double kCharactersInView = 15;
constexpr double kMarginAroundLevel = 1.1;
/// How far the character may stray from the centre, as parts of the span.
constexpr Vec2 kSlack{0.1, 0.22};

Camera camera_around(const Rect& subject, double scale) {
  const double size = std::max(subject.width(), subject.height());
  return {subject.centre(), (size > 0 ? size : 1) * scale};
}

}  // namespace

Camera opening_camera(const Drawing& level, const Drawing& moving) {
  if (const auto character = bounds_of(moving, Look::kCharacter)) {
    return camera_around(*character, kCharactersInView);
  }
  Drawing all = level;
  all.figures.insert(all.figures.end(), moving.figures.begin(), moving.figures.end());
  return camera_around(bounds_of(all).value_or(Rect{}), kMarginAroundLevel);
}

void follow(Camera& camera, const Drawing& moving) {
  const auto character = bounds_of(moving, Look::kCharacter);
  if (!character) return;
  const Vec2 target = character->centre();
  const Vec2 slack = kSlack * camera.span;
  camera.centre.x = std::clamp(camera.centre.x, target.x - slack.x, target.x + slack.x);
  camera.centre.y = std::clamp(camera.centre.y, target.y - slack.y, target.y + slack.y);
}

}  // namespace surefoot::viewer
