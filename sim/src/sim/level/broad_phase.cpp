#include "sim/level/broad_phase.hpp"

#include <algorithm>

#include "sim/level/bodies.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot {
namespace {

/// About half as wide as a query.
constexpr float kSquareMetres = 8;
constexpr std::size_t kMaxLeafBoxes = 128;
/// For a box larger than a square, which would bring its neighbours into every query that meets it.
constexpr std::uint32_t kNoSquare = UINT32_MAX;

b2AABB in_metres(const Rect& rect) {
  return {to_metres({rect.left, rect.top}, Simulator::kPixelsPerMetre),
          to_metres({rect.right, rect.bottom}, Simulator::kPixelsPerMetre)};
}

// The numbers repeat every 16 million pixels, which costs only time.
std::uint32_t square_of(const b2AABB& box) {
  const b2Vec2 size = box.upperBound - box.lowerBound;
  if (std::max(size.x, size.y) > kSquareMetres) return kNoSquare;
  const auto index = [](float metres) -> std::uint32_t {
    return static_cast<std::uint16_t>(static_cast<std::int32_t>(metres / kSquareMetres + 0x8000));
  };
  return index(box.lowerBound.y) << 16U | index(box.lowerBound.x);
}

}  // namespace

b2AABB query_box(const Rect& area) {
  const double farthest = std::max({-area.left, -area.top, area.right, area.bottom});
  return in_metres(padded(area, 5 + farthest * 1e-6));
}

BroadPhase::Box::Box(const Rect& its_bounds, std::uint32_t its_id)
    : bounds(in_metres(its_bounds)), id(its_id) {}

BroadPhase::BroadPhase(const std::vector<Box>& boxes) {
  if (boxes.empty()) return;
  struct Place {
    std::uint32_t square;
    std::uint32_t index;
  };
  std::vector<Place> places;
  places.reserve(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i)
    places.push_back({square_of(boxes[i].bounds), i});
  std::stable_sort(places.begin(), places.end(),
                   [](Place a, Place b) { return a.square < b.square; });
  boxes_.reserve(boxes.size());
  for (const Place place : places) boxes_.push_back(boxes[place.index]);

  tree_ = std::make_unique<b2DynamicTree>();
  for (Leaf leaf; leaf.begin < boxes_.size(); leaf.begin = leaf.end) {
    const std::uint32_t square = places[leaf.begin].square;
    const std::size_t limit =
        std::min(leaf.begin + (square == kNoSquare ? 1 : kMaxLeafBoxes), boxes_.size());
    b2AABB bounds = boxes_[leaf.begin].bounds;
    while (leaf.end < limit && places[leaf.end].square == square) {
      bounds.Combine(boxes_[leaf.end++].bounds);
    }
    const auto proxy = static_cast<std::size_t>(tree_->CreateProxy(bounds, nullptr));
    if (proxy >= leaves_.size()) leaves_.resize(proxy + 1);
    leaves_[proxy] = leaf;
  }
}

void BroadPhase::query(const Rect& area, std::vector<std::uint32_t>& ids) const {
  if (!tree_) return;
  struct Callback {
    const BroadPhase& self;
    b2AABB box;
    std::vector<std::uint32_t>& found;

    bool QueryCallback(std::int32_t proxy) {  // NOLINT(readability-make-member-function-const)
      const Leaf leaf = self.leaves_[static_cast<std::size_t>(proxy)];
      for (std::uint32_t i = leaf.begin; i < leaf.end; ++i) {
        if (b2TestOverlap(self.boxes_[i].bounds, box)) found.push_back(self.boxes_[i].id);
      }
      return true;
    }
  } callback{*this, query_box(area), ids};
  tree_->Query(&callback, callback.box);
}

std::size_t BroadPhase::bytes() const {
  return boxes_.size() * sizeof(Box) + leaves_.size() * (sizeof(Leaf) + sizeof(b2TreeNode));
}

}  // namespace surefoot
