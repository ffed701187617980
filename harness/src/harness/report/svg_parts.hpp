#pragma once

// What all SVG pictures are made of: numbers, paths, figures and labels.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/drawing.hpp"

namespace surefoot {

/// False for NaN, and for what is too far out for a browser to place.
[[nodiscard]] bool is_drawable(Vec2 point);
[[nodiscard]] bool is_drawable(const Figure& figure);

/// To a tenth.
[[nodiscard]] std::string coordinate(double value);
/// `x y`, to a tenth.
[[nodiscard]] std::string coordinates(Vec2 point);

/// From a level to a picture.
struct Projection {
  /// The point of the level that is at 0, 0.
  Vec2 origin{};
  double scale = 1;

  [[nodiscard]] Vec2 operator()(Vec2 point) const { return (point - origin) * scale; }
};

/// The `d` attribute of a line through `points`, to a tenth.
[[nodiscard]] std::string line_data(std::span<const Vec2> points, const Projection& project = {});
[[nodiscard]] std::string figure_data(const Figure& figure, const Projection& project = {});

/// Neighbouring figures that look alike, as one `<path>` needs them.
struct FigureRun {
  Look look{};
  bool closed = false;
  std::string data{};
};

/// Leaves out the figures that aren't drawable.
[[nodiscard]] std::vector<FigureRun> figure_runs(std::span<const Figure> figures,
                                                 const Projection& project);

/// Such as `one-way`.
[[nodiscard]] std::string_view css_class(Look look);
/// What a legend calls it.
[[nodiscard]] std::string_view legend_label(Look look);

/// Room enough for `text` in a font of up to 13 px.
[[nodiscard]] double text_width(std::string_view text);
/// `attributes` is markup.
[[nodiscard]] std::string text_at(Vec2 at, std::string_view attributes, std::string_view text);

/// A whole file: an `<svg>` of the class `name`, with `body` over a rectangle of the class `paper`.
/// `title` is text.
[[nodiscard]] std::string svg_document(std::string_view name, Vec2 size, std::string_view title,
                                       std::string_view body);

}  // namespace surefoot
