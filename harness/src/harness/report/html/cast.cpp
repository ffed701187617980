#include "harness/report/html/cast.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/report/svg_parts.hpp"
#include "harness/run/bounds.hpp"

namespace surefoot::html {
namespace {

/// A game may draw thousands of sparks. Those that appear after this many are left out.
constexpr std::size_t kMostActors = 1000;
/// Plays a figure that was left out.
constexpr std::size_t kNobody = kMostActors;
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

void Cast::see(std::uint64_t tick, Drawing drawing) {
  std::vector<Figure>& figures = drawing.figures;
  std::erase_if(figures, [](const Figure& figure) {
    return figure.look == Look::kCharacter || !is_drawable(figure);
  });
  if (figures.size() > kMostActors) figures.resize(kMostActors);
  const auto plays = [&](const Figure& figure, std::size_t actor) {
    return actor == kNobody || alike(figure, actors_[actor].figure);
  };
  if (!std::ranges::equal(figures, on_stage_, plays)) recast(tick, figures);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (on_stage_[i] == kNobody) continue;
    extend(actors_[on_stage_[i]].track, {tick, centre_of(figures[i])});
  }
}

void Cast::recast(std::uint64_t tick, const std::vector<Figure>& figures) {
  std::erase(on_stage_, kNobody);
  for (const std::size_t actor : on_stage_) actors_[actor].vanishes = true;
  std::vector<Match> matches;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Vec2 centre = centre_of(figures[i]);
    Match nearest{std::numeric_limits<double>::infinity(), i, kNobody};
    for (const std::size_t actor : on_stage_) {
      const Waypoint& last = actors_[actor].track.back();
      const double distance = std::sqrt(dot(centre - last.position, centre - last.position));
      if (distance < nearest.distance && alike(figures[i], actors_[actor].figure) &&
          distance <= kTopSpeed * static_cast<double>(tick - last.tick)) {
        nearest = {distance, i, actor};
      }
    }
    if (nearest.actor != kNobody) matches.push_back(nearest);
  }
  std::ranges::stable_sort(matches, {}, &Match::distance);

  on_stage_.assign(figures.size(), kNobody);
  for (const Match& match : matches) {
    if (on_stage_[match.figure] != kNobody || !actors_[match.actor].vanishes) continue;
    on_stage_[match.figure] = match.actor;
    actors_[match.actor].vanishes = false;
  }
  for (std::size_t i = 0; i < figures.size() && actors_.size() < kMostActors; ++i) {
    if (on_stage_[i] != kNobody) continue;
    on_stage_[i] = actors_.size();
    actors_.push_back({.figure = figures[i]});
  }
}

}  // namespace surefoot::html
