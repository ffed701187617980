#include "viewer/play/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "viewer/paint/character.hpp"

namespace surefoot::viewer {
namespace {

/// The trail is this part of the history.
constexpr std::size_t kTrailShare = 3;
/// Playing wants a nearer view than watching, to show the pose.
constexpr double kCloseUp = 1.35;

void paint_arc(const Painter& painter, std::span<const Vec2> arc, double alpha, bool measured) {
  if (arc.empty()) return;
  for (std::size_t i = 0; i + 1 < arc.size(); i += 2) {
    painter.line(arc[i], arc[i + 1], faded(kText, alpha), 1.5F);
  }
  painter.marker(arc.back(), Marker::kRing, faded(kText, alpha), 4);
  if (!measured) return;
  const Vec2 top = std::ranges::min(arc, {}, &Vec2::y);
  // Under the landing, or as near as the view allows: a high jump leaves it.
  const double pixel = 1 / painter.zoom();
  const Rect view = painter.view();
  const Vec2 place = arc.back() + Vec2{0, 32 * pixel};
  painter.text({std::max(std::min(place.x, view.right - 80 * pixel), view.left + 80 * pixel),
                std::max(std::min(place.y, view.bottom), view.top + 32 * pixel)},
               fmt::format("{:.0f} px high, {} ticks", arc.front().y - top.y, arc.size() - 1),
               kMuted);
}

}  // namespace

Scene::Scene(const Instance& game, const Pose& pose, int tick_rate)
    : history_{pose}, capacity_(static_cast<std::size_t>(kSecondsKept) * tick_rate + 1) {
  Drawing level;
  Drawing moving;
  game.draw_level(level);
  game.draw(moving);
  level_ = shapes_of(level);
  camera_ = opening_camera(level, moving);
  if (const auto body = bounds_of(moving, Look::kCharacter)) {
    camera_.span /= kCloseUp;
    effects_ = Effects(std::max(body->width(), body->height()));
  }
}

void Scene::add(const Pose& pose, Time now) {
  effects_.react(pose, now);
  history_.push_back(pose);
  if (history_.size() > capacity_) history_.pop_front();
}

void Scene::paint(const Rect& viewport, const Drawing& moving, const JumpArcs& arcs,
                  const ViewOptions& options, Time now) {
  Camera camera{camera_.centre, camera_.span / options.zoom};
  follow(camera, moving);
  camera_.centre = camera.centre;
  if (options.shake) camera.centre += effects_.shake(now);

  const std::vector<Shape> actors = shapes_of(moving);
  const Painter painter(camera, viewport);
  painter.backdrop();
  painter.shapes(level_);
  painter.shapes(actors);
  paint_arc(painter, arcs.tap, 0.25, false);
  paint_arc(painter, arcs.full, 0.55, true);
  if (options.trail) paint_trail(painter);
  if (options.dust) effects_.paint_dust(painter, now);
  paint_character(painter, actors, history_.back());
  paint_overlays(painter, level_, actors, history_.back(), options.overlays);
}

// A dot for each tick, so that their spacing shows the speed. The newest is ahead of the picture.
void Scene::paint_trail(const Painter& painter) const {
  const std::size_t length = capacity_ / kTrailShare;
  for (std::size_t age = 1; age < std::min(length, history_.size()); ++age) {
    const Pose& pose = history_[history_.size() - 1 - age];
    if (!pose.feet || pose.feet == history_[history_.size() - age].feet) continue;
    const double freshness = 1 - static_cast<double>(age) / static_cast<double>(length);
    painter.marker(*pose.feet, Marker::kDot, faded(kAccent, 0.85 * freshness), 1.8F);
  }
}

}  // namespace surefoot::viewer
