#pragma once

// Figures as SVG, in level pixels. The page holds each drawing once, and its pictures refer to it.

#include <map>
#include <span>
#include <string>
#include <utility>

#include "surefoot/core/drawing.hpp"

namespace surefoot::html {

/// False for NaN, and for what is too far out for a browser to place.
[[nodiscard]] bool is_drawable(Vec2 point);
[[nodiscard]] bool is_drawable(const Figure& figure);
[[nodiscard]] bool same_figure(const Figure& a, const Figure& b);

/// `points` must not be empty.
[[nodiscard]] Rect bounds_around(std::span<const Vec2> points);

/// To a tenth.
[[nodiscard]] std::string coordinate(double value);
/// `x y`, to a tenth.
[[nodiscard]] std::string coordinates(Vec2 point);

/// The `d` attribute of a line through `points`, measured from `origin`.
[[nodiscard]] std::string line_data(std::span<const Vec2> points, Vec2 origin);

class Symbols {
 public:
  /// A `<use>` element that shows `figures`, measured from `origin`.
  [[nodiscard]] std::string use(std::span<const Figure> figures, Vec2 origin);
  /// The same for a level, less the figures that `without` has too. That may be null. Both are
  /// known by their addresses.
  [[nodiscard]] std::string use_level(const Drawing& level, const Drawing* without, Vec2 origin);

  /// What belongs in the page's `<defs>`.
  [[nodiscard]] const std::string& definitions() const { return definitions_; }
  /// A list item for each look that was drawn.
  [[nodiscard]] std::string legend() const;

 private:
  /// Browsers draw in `float`, so each symbol is measured from a point of its own.
  struct Symbol {
    std::size_t number = 0;
    Vec2 anchor{};
  };

  [[nodiscard]] Symbol define(std::span<const Figure> figures);
  [[nodiscard]] static std::string refer_to(Symbol symbol, Vec2 origin);

  std::map<std::string, std::size_t> numbers_;
  std::map<std::pair<const Drawing*, const Drawing*>, Symbol> levels_;
  std::string definitions_;
  unsigned looks_drawn_ = 0;
};

}  // namespace surefoot::html
