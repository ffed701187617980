#include "cli/render/culling.hpp"

#include <algorithm>

#include "harness/engines/bounds.hpp"

namespace surefoot::render {

std::vector<std::vector<const Figure*>> figures_in_views(const Drawing& level,
                                                         std::span<const Rect> views,
                                                         double margin) {
  // A camera moves little from one view to the next, so most figures miss a whole group of them.
  constexpr std::size_t kViewsInAGroup = 32;
  std::vector<Rect> groups;
  for (std::size_t i = 0; i < views.size(); ++i) {
    if (i % kViewsInAGroup == 0) groups.push_back(views[i]);
    groups.back() = united(groups.back(), views[i]);
  }
  std::vector<std::vector<const Figure*>> visible(views.size());
  for (const Figure& figure : level.figures) {
    const Rect bounds = padded(bounds_around(figure.points), margin);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      if (!overlap(bounds, groups[group])) continue;
      const std::size_t end = std::min(views.size(), (group + 1) * kViewsInAGroup);
      for (std::size_t i = group * kViewsInAGroup; i < end; ++i) {
        if (overlap(bounds, views[i])) visible[i].push_back(&figure);
      }
    }
  }
  return visible;
}

}  // namespace surefoot::render
