#pragma once

#include <box2d/b2_dynamic_tree.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// Finds which of many fixed boxes are near an area. Any number of threads may ask at once.
///
/// An insertion into Box2D's tree costs far more than a look at one box, so each of its leaves
/// holds the boxes of one square of the level.
class BroadPhase {
 public:
  struct Box {
    Box(const Rect& its_bounds, std::uint32_t its_id);

    b2AABB bounds;
    std::uint32_t id;
  };

  BroadPhase() = default;
  explicit BroadPhase(const std::vector<Box>& boxes);

  /// Appends the ids of at least those that touch `area`, in no order.
  void query(const Rect& area, std::vector<std::uint32_t>& ids) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Leaf {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// Leaf by leaf.
  std::vector<Box> boxes_;
  /// By the id of its proxy in the tree.
  std::vector<Leaf> leaves_;
  /// Null without boxes.
  std::unique_ptr<b2DynamicTree> tree_;
};

/// `area` in floats, with a margin for what they lose.
[[nodiscard]] b2AABB query_box(const Rect& area);

}  // namespace surefoot
