#include "harness/report/html/symbols.hpp"

#include <fmt/core.h>

#include <vector>

namespace surefoot::html {
namespace {

std::vector<Figure> figures_only_in(const Drawing& level, const Drawing& other) {
  std::set<std::pair<Look, std::string>> known;
  for (const Figure& figure : other.figures) known.emplace(figure.look, figure_data(figure));
  std::vector<Figure> figures = level.figures;
  std::erase_if(figures, [&](const Figure& figure) {
    return known.contains({figure.look, figure_data(figure)});
  });
  return figures;
}

}  // namespace

Symbols::Symbol Symbols::define(std::span<const Figure> figures) {
  if (figures.empty()) return {};
  const Vec2 anchor = figures.front().points.front();
  std::string markup;
  for (const FigureGroup& group : figure_groups(figures, {anchor})) {
    markup += fmt::format(R"(<path class="look {}{}" d="{}"/>)", css_class(group.look),
                          group.closed ? "" : " line", group.data);
    looks_drawn_.insert(group.look);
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
  for (const Look look : looks_drawn_) {
    if (look == Look::kCharacter || look == Look::kGuide) continue;
    items += fmt::format(
        R"(<li><svg class="key" aria-hidden="true"><path class="look {}" d="M1 2h24v14H1z"/></svg>{}</li>)",
        css_class(look), legend_label(look));
  }
  return items;
}

}  // namespace surefoot::html
