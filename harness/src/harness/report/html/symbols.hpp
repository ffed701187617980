#pragma once

// Figures as SVG, in level pixels. The page holds each drawing once, and its pictures refer to it.

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "harness/report/svg_parts.hpp"

namespace surefoot::html {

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
  std::set<Look> looks_drawn_;
};

}  // namespace surefoot::html
