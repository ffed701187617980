#include "harness/html/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <tuple>
#include <vector>

namespace surefoot::html {
namespace {

constexpr double kFarthest = 1e12;

struct LookName {
  std::string_view css;
  /// Empty if the legend leaves it out.
  std::string_view label;
};

/// In the order of `Look`.
constexpr std::array<LookName, 11> kLooks{{{"solid", "solid"},
                                           {"one-way", "one-way"},
                                           {"ice", "ice"},
                                           {"ladder", "ladder"},
                                           {"hazard", "hazard"},
                                           {"goal", "goal"},
                                           {"platform", "moving platform"},
                                           {"prop", "prop"},
                                           {"character", ""},
                                           {"attack", "attack"},
                                           {"guide", ""}}};
static_assert(kLooks.size() == static_cast<std::size_t>(Look::kGuide) + 1);

/// Polygons of one path must wind the same way, or their overlaps become holes.
std::string outline_data(const Figure& figure, Vec2 origin) {
  if (!figure.closed) return line_data(figure.points, origin);
  std::vector<Vec2> points = figure.points;
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    area += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  if (area < 0) std::ranges::reverse(points);
  return line_data(points, origin) + 'z';
}

std::vector<Figure> figures_only_in(const Drawing& level, const Drawing& other) {
  const auto key = [](const Figure& figure) {
    return std::tuple(figure.look, outline_data(figure, {}));
  };
  std::vector<std::tuple<Look, std::string>> known;
  known.reserve(other.figures.size());
  for (const Figure& figure : other.figures) known.push_back(key(figure));
  std::ranges::sort(known);
  std::vector<Figure> figures = level.figures;
  std::erase_if(figures, [&](const Figure& figure) {
    return std::ranges::binary_search(known, key(figure));
  });
  return figures;
}

}  // namespace

bool is_drawable(Vec2 point) {
  return std::abs(point.x) < kFarthest && std::abs(point.y) < kFarthest;
}

bool is_drawable(const Figure& figure) {
  return !figure.points.empty() &&
         std::ranges::all_of(figure.points, [](Vec2 point) { return is_drawable(point); });
}

bool same_figure(const Figure& a, const Figure& b) {
  return a.look == b.look && a.closed == b.closed && a.points == b.points;
}

Rect bounds_around(std::span<const Vec2> points) {
  Rect bounds = Rect::spanning(points.front(), points.front());
  for (const Vec2 point : points) bounds = united(bounds, Rect::spanning(point, point));
  return bounds;
}

std::string coordinate(double value) {
  return fmt::format("{}", std::round(value * 10) / 10 + 0.0);  // Adding 0 turns -0 into 0.
}

std::string coordinates(Vec2 point) { return coordinate(point.x) + ' ' + coordinate(point.y); }

std::string line_data(std::span<const Vec2> points, Vec2 origin) {
  std::string data;
  Vec2 last;
  for (const Vec2 point : points) {
    // Steps between whole tenths add up without drift.
    const Vec2 exact = (point - origin) * 10;
    const Vec2 tenths{std::round(exact.x), std::round(exact.y)};
    if (data.empty() || tenths != last) {
      data += (data.empty() ? 'm' : ' ') + coordinates((tenths - last) * 0.1);
    }
    last = tenths;
  }
  // After a first `m`, further pairs are relative lines. `M0 0` makes that `m` absolute.
  return data.empty() ? data : "M0 0" + data;
}

Symbols::Symbol Symbols::define(std::span<const Figure> figures) {
  if (figures.empty()) return {};
  const Vec2 anchor = figures.front().points.front();
  std::string markup;
  for (auto next = figures.begin(); next != figures.end();) {
    // Neighbours that look alike share one element.
    const Figure& first = *next;
    std::string data;
    for (; next != figures.end() && next->look == first.look && next->closed == first.closed;
         ++next) {
      data += outline_data(*next, anchor);
    }
    const auto look = static_cast<std::size_t>(first.look);
    markup += fmt::format(R"(<path class="look {}{}" d="{}"/>)", kLooks.at(look).css,
                          first.closed ? "" : " line", data);
    looks_drawn_ |= 1U << look;
  }
  const auto [entry, is_new] = numbers_.emplace(std::move(markup), numbers_.size() + 1);
  if (is_new) definitions_ += fmt::format("<g id=\"s{}\">{}</g>\n", entry->second, entry->first);
  return {entry->second, anchor};
}

std::string Symbols::refer_to(Symbol symbol, Vec2 origin) {
  if (symbol.number == 0) return "";
  const Vec2 at = symbol.anchor - origin;
  return fmt::format(R"(<use href="#s{}" x="{}" y="{}"/>)", symbol.number, coordinate(at.x),
                     coordinate(at.y));
}

std::string Symbols::use(std::span<const Figure> figures, Vec2 origin) {
  return refer_to(define(figures), origin);
}

std::string Symbols::use_level(const Drawing& level, const Drawing* without, Vec2 origin) {
  const auto [entry, is_new] = levels_.try_emplace({&level, without});
  if (is_new) {
    entry->second =
        without != nullptr ? define(figures_only_in(level, *without)) : define(level.figures);
  }
  return refer_to(entry->second, origin);
}

std::string Symbols::legend() const {
  std::string items;
  for (std::size_t look = 0; look < kLooks.size(); ++look) {
    if ((looks_drawn_ >> look & 1U) == 0 || kLooks.at(look).label.empty()) continue;
    items += fmt::format(
        R"(<li><svg class="key" aria-hidden="true"><path class="look {}" d="M1 2h24v14H1z"/></svg>{}</li>)",
        kLooks.at(look).css, kLooks.at(look).label);
  }
  return items;
}

}  // namespace surefoot::html
