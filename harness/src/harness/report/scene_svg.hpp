#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "harness/report/svg_parts.hpp"

namespace surefoot {

/// A picture of a level, with a heading and a legend, that more can be drawn over.
class SceneSvg {
 public:
  SceneSvg(std::string_view title, const Rect& view, const Drawing& drawing,
           std::optional<Vec2> spawn);

  /// `shape` and `sample` are markup. The legend gets one entry for each label.
  void add(const std::string& shape, const std::string& sample, std::string_view label);
  [[nodiscard]] std::string document() const;

  Camera camera;
  SvgStyle style;

 private:
  std::string title_;
  std::string body_;
  Legend legend_{};
  std::set<std::string> labels_;
};

}  // namespace surefoot
