#pragma once

#include <cstdint>
#include <vector>

#include "sim/collision/slide.hpp"

namespace surefoot {

/// Tells stretches of ground apart by walking them, so that it doesn't matter which shapes they are
/// made of. A stretch ends at a wall, a drop or a moving platform; each platform is one.
class Stretches {
 public:
  /// For a body on the floor. Ids are good for comparing with others from this object.
  [[nodiscard]] std::uint64_t id_under(const Body& body, const SlideRules& rules, Scene& scene);

 private:
  /// Where the feet are along each stretch that was asked about, from left to right.
  std::vector<std::vector<Vec2>> walked_;
};

}  // namespace surefoot
