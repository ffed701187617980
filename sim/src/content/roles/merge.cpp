#include "content/roles/merge.hpp"

#include <algorithm>
#include <compare>
#include <tuple>
#include <utility>

#include "content/maps/limits.hpp"
#include "sim/level/shape.hpp"

namespace surefoot {
namespace {

std::partial_ordering compare_points(Vec2 a, Vec2 b) {
  return std::tie(a.y, a.x) <=> std::tie(b.y, b.x);
}

std::partial_ordering compare_lists(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
  return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(),
                                                compare_points);
}

bool point_before(Vec2 a, Vec2 b) { return std::is_lt(compare_points(a, b)); }

bool row_before(const Rect& a, const Rect& b) {
  return std::tie(a.top, a.bottom, a.left, a.right) < std::tie(b.top, b.bottom, b.left, b.right);
}

bool solid_before(const Solid& a, const Solid& b) {
  if (a.shape.points != b.shape.points) {
    return std::is_lt(compare_lists(a.shape.points, b.shape.points));
  }
  if (a.path != b.path) return std::is_lt(compare_lists(a.path, b.path));
  return std::tie(a.shape.closed, a.one_way, a.ice, a.speed) <
         std::tie(b.shape.closed, b.one_way, b.ice, b.speed);
}

bool hazard_before(const Hazard& a, const Hazard& b) {
  if (a.shape.points != b.shape.points) {
    return std::is_lt(compare_lists(a.shape.points, b.shape.points));
  }
  return std::tie(a.shape.closed, a.damage, a.breakable) <
         std::tie(b.shape.closed, b.damage, b.breakable);
}

template <class Item, class Before>
void sort_unique(std::vector<Item>& items, Before before) {
  if (!std::is_sorted(items.begin(), items.end(), before)) {
    std::sort(items.begin(), items.end(), before);
  }
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// A large map has so many that it pays to sort their first points, which decide most comparisons
// and lie side by side in memory.
void sort_solids(std::vector<Solid>& solids) {
  struct Key {
    Vec2 first;
    std::size_t index;
  };
  std::vector<Key> keys;
  keys.reserve(solids.size());
  for (const Solid& solid : solids) keys.push_back({solid.shape.points.front(), keys.size()});
  std::stable_sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.first != b.first) return point_before(a.first, b.first);
    return solid_before(solids[a.index], solids[b.index]);
  });
  // In place, along each cycle of the permutation.
  for (std::size_t start = 0; start < keys.size(); ++start) {
    Solid first = std::move(solids[start]);
    std::size_t to = start;
    for (; keys[to].index != start; to = std::exchange(keys[to].index, to)) {
      solids[to] = std::move(solids[keys[to].index]);
    }
    solids[to] = std::move(first);
    keys[to].index = to;
  }
  solids.erase(std::unique(solids.begin(), solids.end()), solids.end());
}

std::vector<Rect> transposed(std::vector<Rect> rects) {
  for (Rect& rect : rects) rect = {rect.top, rect.left, rect.bottom, rect.right};
  return rects;
}

}  // namespace

std::vector<Rect> merge_rows(std::vector<Rect> rects) {
  sort_unique(rects, row_before);
  std::vector<Rect> rows;
  for (const Rect& rect : rects) {
    if (!rows.empty() && rows.back().top == rect.top && rows.back().bottom == rect.bottom &&
        rect.left <= rows.back().right) {
      rows.back().right = std::max(rows.back().right, rect.right);
    } else {
      rows.push_back(rect);
    }
  }
  return rows;
}

std::vector<Rect> merge_columns(std::vector<Rect> rects) {
  return transposed(merge_rows(transposed(std::move(rects))));
}

// Sweeps down through the bands between edges. A tile spans few bands, so the work is in step with
// the number of rectangles.
std::vector<Rect> merge_area(std::vector<Rect> rects, const std::string& place) {
  MapTally slices(kUnmergedLimit);
  MapTally shapes(kShapeLimit);
  std::erase_if(rects, [](const Rect& rect) { return rect.width() <= 0 || rect.height() <= 0; });
  rects = merge_rows(std::move(rects));
  std::vector<Rect> merged;
  std::vector<Rect> crossing;
  // The rectangles of `merged` that the band above reached, from left to right.
  std::vector<std::size_t> open;
  double top = 0;
  for (auto next = rects.begin(); next != rects.end() || !crossing.empty();) {
    if (crossing.empty()) top = next->top;
    for (; next != rects.end() && next->top == top; ++next) crossing.push_back(*next);
    double bottom = next != rects.end() ? next->top : crossing.front().bottom;
    for (const Rect& rect : crossing) bottom = std::min(bottom, rect.bottom);

    slices.add(crossing.size(), place);
    std::vector<Rect> band;
    band.reserve(crossing.size());
    for (const Rect& rect : crossing) band.push_back({rect.left, top, rect.right, bottom});
    std::vector<std::size_t> reached;
    auto above = open.begin();
    for (const Rect& strip : merge_rows(std::move(band))) {
      while (above != open.end() && merged[*above].left < strip.left) ++above;
      if (above != open.end() && merged[*above].left == strip.left &&
          merged[*above].right == strip.right && merged[*above].bottom == top) {
        merged[*above].bottom = bottom;
        reached.push_back(*above);
      } else {
        shapes.add(1, place);
        reached.push_back(merged.size());
        merged.push_back(strip);
      }
    }
    open = std::move(reached);
    std::erase_if(crossing, [&](const Rect& rect) { return rect.bottom == bottom; });
    top = bottom;
  }
  return merged;
}

Shape canonical(Shape shape) {
  std::vector<Vec2>& points = shape.points;
  if (shape.closed ? winding_area(shape) < 0 : point_before(points.back(), points.front())) {
    std::reverse(points.begin(), points.end());
  }
  if (shape.closed) {
    std::rotate(points.begin(), std::min_element(points.begin(), points.end(), point_before),
                points.end());
  }
  return shape;
}

void sort_level(Level& level) {
  sort_solids(level.solids);
  sort_unique(level.hazards, hazard_before);
  sort_unique(level.ladders, row_before);
  sort_unique(level.goals, row_before);
}

}  // namespace surefoot
