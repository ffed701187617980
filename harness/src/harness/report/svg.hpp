#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/report/svg_parts.hpp"

namespace surefoot {

/// The least rectangle around all that is drawable of the figures and `points`; zero if none is.
[[nodiscard]] Rect bounds_of(const Drawing& drawing, std::span<const Vec2> points = {});

/// An SVG picture of part of a level, with a legend of what was drawn. It follows the reader's
/// light or dark scheme. Its styles reach only its own elements, so an HTML page may hold several.
class SvgPicture {
 public:
  /// `view` is in level pixels.
  explicit SvgPicture(const Rect& view);

  /// Each `Look` has a CSS class, such as `one-way`, and a pattern as well as a colour.
  void draw(const Drawing& drawing);
  void mark_spawn(Vec2 feet);

  /// The `d` attribute of a line through points of the level, for markup of the caller's own.
  [[nodiscard]] std::string path_data(std::span<const Vec2> points) const;
  void add_markup(std::string_view markup);
  /// Adds an entry once. `sample` is markup that fits 24 by 14 from the origin; `label` is text.
  void add_to_legend(std::string_view label, std::string_view sample);

  /// One `<svg>` element, which is also a whole file. `title` is text.
  [[nodiscard]] std::string finish(std::string_view title) const;

 private:
  struct LegendEntry {
    std::string label;
    std::string sample;
  };

  Rect view_;
  Projection project_;
  std::string body_;
  std::vector<LegendEntry> legend_;
};

}  // namespace surefoot
