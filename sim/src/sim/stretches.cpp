#include "sim/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace surefoot {
namespace {

constexpr double kStride = 2;
constexpr std::uint64_t kFirstPlatformId = std::uint64_t{1} << 32U;
/// Keeps a slope limit of nearly 90 degrees from making every wall a step.
constexpr double kSteepestRise = 4;

double rise_in_a_stride(const SlideRules& rules) {
  return kStride * std::min(rules.max_slope, kSteepestRise) + rules.step_height;
}

/// Up, across and down again.
std::optional<Vec2> stride(Vec2 feet, double direction, const SlideRules& rules, Scene& scene) {
  const double rise = rise_in_a_stride(rules);
  const Vec2 across{direction * kStride, 0};
  scene.hold_still(padded(scene.hull().bounds(feet), 4 * (rise + kStride)));
  const Vec2 raised = scene.advance(feet, {0, -rise}, rules.obstacles);
  if (scene.sweep(raised, across, rules.obstacles)) return std::nullopt;
  const auto floor = scene.sweep(raised + across, {0, feet.y - raised.y + rise}, rules.obstacles);
  if (!floor || -floor->normal.y < rules.obstacles.min_floor_up) return std::nullopt;
  return floor->position;
}

std::vector<Vec2> walk_both_ways(Vec2 feet, const SlideRules& rules, Scene& scene) {
  std::vector<Vec2> path;
  for (std::optional<Vec2> at = feet; at; at = stride(*at, -1, rules, scene)) path.push_back(*at);
  std::reverse(path.begin(), path.end());
  while (const auto next = stride(path.back(), 1, rules, scene)) path.push_back(*next);
  scene.forget();
  return path;
}

/// The ground may go on for all but a stride past either end of a path.
bool passes(const std::vector<Vec2>& path, Vec2 feet, double rise) {
  if (feet.x <= path.front().x - kStride || feet.x >= path.back().x + kStride) return false;
  const auto index = static_cast<std::size_t>(std::max(feet.x - path.front().x, 0.0) / kStride);
  return std::abs(path[std::min(index, path.size() - 1)].y - feet.y) <= rise;
}

}  // namespace

std::uint64_t Stretches::id_under(const Body& body, const SlideRules& rules, Scene& scene) {
  if (body.floor.platform != kNoPlatform) return kFirstPlatformId + body.floor.platform;
  for (std::size_t id = 0; id < walked_.size(); ++id) {
    if (passes(walked_[id], body.position, rise_in_a_stride(rules))) return id;
  }
  walked_.push_back(walk_both_ways(body.position, rules, scene));
  return walked_.size() - 1;
}

}  // namespace surefoot
