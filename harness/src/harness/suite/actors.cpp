#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/engines/bounds.hpp"
#include "harness/suite/capture.hpp"

namespace surefoot::capture {
namespace {

/// A game may draw thousands of sparks. Those that appear after this many are left out.
constexpr std::size_t kMostActors = 1000;
/// Stands for a figure that was left out.
constexpr std::size_t kNoActor = kMostActors;
/// Pixels a tick. What seems to move faster is taken for something new.
constexpr double kTopSpeed = 32;

bool alike(const Figure& a, const Figure& b) {
  return a.look == b.look && a.closed == b.closed && a.points.size() == b.points.size();
}

Vec2 centre_of(const Figure& figure) { return bounds_around(figure.points).centre(); }

struct Match {
  double distance;
  std::size_t figure;
  std::size_t actor;
};

}  // namespace

void ActorTracker::see(std::uint64_t tick, Drawing drawing) {
  std::vector<Figure>& figures = drawing.figures;
  std::erase_if(figures, [](const Figure& figure) {
    return figure.look == Look::kCharacter || !is_drawable(figure);
  });
  if (figures.size() > kMostActors) figures.resize(kMostActors);
  const auto fits = [&](const Figure& figure, std::size_t actor) {
    return actor == kNoActor || alike(figure, actors_[actor].figure);
  };
  if (!std::ranges::equal(figures, visible_, fits)) match_by_nearness(tick, figures);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (visible_[i] == kNoActor) continue;
    extend(actors_[visible_[i]].track, {tick, centre_of(figures[i])});
  }
}

void ActorTracker::match_by_nearness(std::uint64_t tick, const std::vector<Figure>& figures) {
  std::erase(visible_, kNoActor);
  for (const std::size_t actor : visible_) actors_[actor].vanishes = true;
  std::vector<Match> matches;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Vec2 centre = centre_of(figures[i]);
    Match nearest{std::numeric_limits<double>::infinity(), i, kNoActor};
    for (const std::size_t actor : visible_) {
      const Waypoint& last = actors_[actor].track.back();
      const double distance = std::sqrt(dot(centre - last.position, centre - last.position));
      if (distance < nearest.distance && alike(figures[i], actors_[actor].figure) &&
          distance <= kTopSpeed * static_cast<double>(tick - last.tick)) {
        nearest = {distance, i, actor};
      }
    }
    if (nearest.actor != kNoActor) matches.push_back(nearest);
  }
  std::ranges::stable_sort(matches, {}, &Match::distance);

  visible_.assign(figures.size(), kNoActor);
  for (const Match& match : matches) {
    if (visible_[match.figure] != kNoActor || !actors_[match.actor].vanishes) continue;
    visible_[match.figure] = match.actor;
    actors_[match.actor].vanishes = false;
  }
  for (std::size_t i = 0; i < figures.size() && actors_.size() < kMostActors; ++i) {
    if (visible_[i] != kNoActor) continue;
    visible_[i] = actors_.size();
    actors_.push_back({.figure = figures[i]});
  }
}

}  // namespace surefoot::capture
