#include "viewer/paint/effects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace surefoot::viewer {
namespace {

constexpr Time kMoteLife{450};
constexpr Time kShakeLength{280};
constexpr Colour kDust = rgb(0xC5CFE2);
/// A landing shakes the screen from this many of the character's heights a second.
constexpr double kHardLanding = 19;

/// Lengths are in the character's heights.
struct Burst {
  std::string_view event;
  int motes;
  Vec2 spread;
  Colour colour;
  double jolt;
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

}  // namespace

void Effects::react(const Pose& pose, Time now) {
  std::erase_if(motes_, [&](const Mote& mote) { return now - mote.born > kMoteLife; });
  std::uniform_real_distribution<double> chance(0, 1);
  for (const std::string& event : pose.events) {
    const auto* const burst = std::ranges::find(kBursts, event, &Burst::event);
    if (burst == kBursts.end() || !pose.feet) continue;
    for (int i = 0; i < burst->motes; ++i) {
      const Vec2 way{(2 * chance(dice_) - 1) * burst->spread.x, -chance(dice_) * burst->spread.y};
      motes_.push_back({now, *pose.feet, way * size_, burst->colour});
    }
    const bool thud = event == "land" && fall_speed_ > kHardLanding * size_;
    if (!thud && burst->jolt == 0) continue;
    jolt_ = thud ? 0.1 : burst->jolt;
    jolted_ = now;
  }
  fall_speed_ = pose.velocity.value_or(Vec2{}).y;
}

void Effects::paint_dust(const Painter& painter, Time now) const {
  for (const Mote& mote : motes_) {
    const double left = 1 - share(now - mote.born, kMoteLife);
    const double radius = size_ * painter.zoom() * (0.03 + 0.05 * left);
    painter.marker(mote.start + mote.drift * (1 - left * left), Marker::kDot,
                   faded(mote.colour, 0.7 * left), static_cast<float>(radius));
  }
}

Vec2 Effects::shake(Time now) const {
  const double part = share(now - jolted_, kShakeLength);
  return Vec2{std::sin(part * 23), std::cos(part * 31)} * (jolt_ * size_ * (1 - part) * (1 - part));
}

}  // namespace surefoot::viewer
