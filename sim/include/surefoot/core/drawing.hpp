#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// What a figure means. Whoever shows it chooses the colours.
enum class Look : std::uint8_t {
  kSolid,
  kOneWay,
  kIce,
  kLadder,
  kHazard,
  kGoal,
  kPlatform,
  kProp,
  kCharacter,
  kAttack,
  kGuide,
};

/// A filled polygon, which may be concave, or an open line.
struct Figure {
  Look look = Look::kSolid;
  std::vector<Vec2> points{};
  bool closed = true;
};

/// A picture in level pixels, back to front.
struct Drawing {
  std::vector<Figure> figures{};

  void rect(Look look, const Rect& r) {
    polygon(look, {{r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}});
  }
  void polygon(Look look, std::vector<Vec2> points) {
    figures.push_back({look, std::move(points), true});
  }
  void line(Look look, std::vector<Vec2> points) {
    figures.push_back({look, std::move(points), false});
  }
};

}  // namespace surefoot
