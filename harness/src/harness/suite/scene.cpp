#include "harness/suite/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::capture {
namespace {

Vec2 between(const Waypoint& from, const Waypoint& to, std::uint64_t tick) {
  const double share =
      static_cast<double>(tick - from.tick) / static_cast<double>(to.tick - from.tick);
  return from.position * (1 - share) + to.position * share;
}

}  // namespace

bool is_drawable(Vec2 point) {
  constexpr double kFarthest = 1e12;
  return std::abs(point.x) < kFarthest && std::abs(point.y) < kFarthest;
}

bool is_drawable(const Figure& figure) {
  return !figure.points.empty() &&
         std::ranges::all_of(figure.points, [](Vec2 point) { return is_drawable(point); });
}

void extend(Track& track, Waypoint next) {
  if (!std::isfinite(next.position.x) || !std::isfinite(next.position.y)) return;
  const std::size_t size = track.size();
  if (size >= 2 && track[size - 1].position == next.position &&
      track[size - 2].position == next.position) {
    track.pop_back();
  }
  track.push_back(next);
}

// Douglas-Peucker, measured between positions on the same tick, so that a pause survives.
Track simplified(const Track& track, double tolerance) {
  if (track.size() < 3) return track;
  Track kept{track.front()};
  std::vector<std::pair<std::size_t, std::size_t>> spans{{0, track.size() - 1}};
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    std::size_t worst = first;
    double worst_error = tolerance * tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const Vec2 miss = track[i].position - between(track[first], track[last], track[i].tick);
      if (dot(miss, miss) <= worst_error) continue;
      worst = i;
      worst_error = dot(miss, miss);
    }
    if (worst == first) {
      kept.push_back(track[last]);
    } else {
      spans.emplace_back(worst, last);
      spans.emplace_back(first, worst);
    }
  }
  return kept;
}

Vec2 position_at(const Track& track, std::uint64_t tick) {
  const auto next = std::ranges::upper_bound(track, tick, {}, &Waypoint::tick);
  if (next == track.begin()) return track.front().position;
  return next == track.end() ? track.back().position : between(*(next - 1), *next, tick);
}

std::vector<Vec2> positions_during(const Track& track, TickRange range) {
  if (track.empty() || range.first > track.back().tick) return {};
  std::vector<Vec2> positions{position_at(track, range.first)};
  for (const Waypoint& waypoint : track) {
    if (range.holds(waypoint.tick)) positions.push_back(waypoint.position);
  }
  positions.push_back(position_at(track, range.last));
  return positions;
}

Drawing Frame::character() const {
  Drawing character = drawing;
  std::erase_if(character.figures, [](const Figure& figure) {
    return figure.look != Look::kCharacter || !is_drawable(figure);
  });
  return character;
}

const Run* Scene::find(std::string_view name) const {
  const auto found = std::ranges::find(runs, name, &Run::name);
  return found == runs.end() ? nullptr : &*found;
}

}  // namespace surefoot::capture
