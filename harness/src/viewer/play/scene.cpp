#include "viewer/play/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "viewer/paint/character.hpp"

namespace surefoot::viewer {
namespace {

constexpr Time kParticleLife{450};
constexpr Time kShakeLength{280};
constexpr Colour kDust = rgb(0xC5CFE2);
/// A landing shakes the screen from this many of the character's heights a second.
constexpr double kHardLanding = 19;

/// Lengths are in the character's heights.
struct Burst {
  std::string_view event;
  int particles;
  Vec2 spread;
  Colour colour;
  double shake;
};

constexpr auto kBursts = std::to_array<Burst>({
    {"footstep", 2, {0.3, 0.2}, kDust, 0},
    {"jump", 6, {0.5, 0.35}, kDust, 0},
    {"air_jump", 8, {0.7, -0.4}, kInfo, 0},
    {"wall_jump", 6, {0.4, 0.7}, kDust, 0},
    {"land", 10, {0.95, 0.3}, kDust, 0},
    {"hurt", 12, {1, 1.4}, kBad, 0.16},
    {"death", 24, {1.6, 2}, kBad, 0.28},
    {"finish", 28, {1.6, 2.6}, kGood, 0},
});

/// From 0 to 1.
double share(Time elapsed, Time whole) {
  return std::clamp(static_cast<double>(elapsed.count()) / static_cast<double>(whole.count()), 0.0,
                    1.0);
}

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

void Effects::react(const Pose& pose, Time now) {
  std::erase_if(particles_,
                [&](const Particle& particle) { return now - particle.born > kParticleLife; });
  std::uniform_real_distribution<double> chance(0, 1);
  for (const std::string& event : pose.events) {
    const auto* const burst = std::ranges::find(kBursts, event, &Burst::event);
    if (burst == kBursts.end() || !pose.feet) continue;
    for (int i = 0; i < burst->particles; ++i) {
      const Vec2 way{(2 * chance(random_) - 1) * burst->spread.x,
                     -chance(random_) * burst->spread.y};
      particles_.push_back({now, *pose.feet, way * size_, burst->colour});
    }
    const bool is_hard_landing = event == "land" && fall_speed_ > kHardLanding * size_;
    if (!is_hard_landing && burst->shake == 0) continue;
    shake_size_ = is_hard_landing ? 0.1 : burst->shake;
    shake_start_ = now;
  }
  fall_speed_ = pose.velocity.value_or(Vec2{}).y;
}

void Effects::paint_dust(const Painter& painter, Time now) const {
  for (const Particle& particle : particles_) {
    const double left = 1 - share(now - particle.born, kParticleLife);
    const double radius = size_ * painter.zoom() * (0.03 + 0.05 * left);
    painter.marker(particle.start + particle.drift * (1 - left * left), Marker::kDot,
                   faded(particle.colour, 0.7 * left), static_cast<float>(radius));
  }
}

Vec2 Effects::shake(Time now) const {
  const double part = share(now - shake_start_, kShakeLength);
  return Vec2{std::sin(part * 23), std::cos(part * 31)} *
         (shake_size_ * size_ * (1 - part) * (1 - part));
}

Scene::Scene(const Instance& game, const Pose& pose, int tick_rate)
    : history_{pose}, capacity_(static_cast<std::size_t>(kSecondsKept) * tick_rate + 1) {
  Drawing level;
  Drawing moving;
  game.draw_level(level);
  game.draw(moving);
  level_ = shapes_of(level);
  camera_ = initial_camera(level, moving);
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
