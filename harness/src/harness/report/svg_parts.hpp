#pragma once

// What all SVG pictures are made of: numbers, paths, figures, labels, legends and styles.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/report/camera.hpp"

namespace surefoot {

/// To a tenth.
[[nodiscard]] std::string coordinate(double value);
/// `x y`, to a tenth.
[[nodiscard]] std::string coordinates(Vec2 point);

/// The `d` attribute of a line through `points`, to a tenth.
[[nodiscard]] std::string line_data(std::span<const Vec2> points, const Camera& camera = {});
[[nodiscard]] std::string figure_data(const Figure& figure, const Camera& camera = {});

/// Neighbouring figures that look alike, as one `<path>` needs them.
struct FigureGroup {
  Look look{};
  bool closed = false;
  std::string data{};
};

/// Leaves out the figures that aren't drawable.
[[nodiscard]] std::vector<FigureGroup> figure_groups(std::span<const Figure> figures,
                                                     const Camera& camera);

/// Such as `one-way`.
[[nodiscard]] std::string_view css_class(Look look);
/// What a legend calls it.
[[nodiscard]] std::string_view legend_label(Look look);

/// Room enough for `text` in a font of up to 13 px.
[[nodiscard]] double text_width(std::string_view text);
/// `attributes` is markup.
[[nodiscard]] std::string text_at(Vec2 at, std::string_view attributes, std::string_view text);

/// Entries that run from left to right, and wrap.
struct Legend {
  /// The top left corner of the next entry.
  Vec2 at;
  double right;
  /// From an entry's corner to its label, from its label to the next entry, and between rows.
  double indent = 30;
  double gap = 20;
  double row = 22;
  std::string markup{};

  /// `sample` is markup, drawn from the entry's corner; `label` is text.
  void add(std::string_view sample, std::string_view label);
};

/// The `color` of what a CSS selector matches, in the reader's light or dark scheme.
struct SchemeColour {
  std::string selector;
  std::string_view light;
  std::string_view dark;
};

struct SvgStyle {
  /// The class of the `<svg>`. Rules start with it, so that a page may hold several pictures.
  std::string_view name;
  /// Beyond the rules for the background, for text and for the class `title`, which all share.
  std::string css{};
  std::vector<SchemeColour> colours{};
  std::string patterns{};
};

inline constexpr double kSvgMargin = 20;

/// One `<svg>` element, which is also a whole file. `title` is text.
[[nodiscard]] std::string svg_document(const SvgStyle& style, Vec2 size, std::string_view title,
                                       std::string_view body);

}  // namespace surefoot
