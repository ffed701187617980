// `draw_svg`: runs as paths over their level.

#include <fmt/core.h>

#include <array>

#include "cli/render/footage.hpp"
#include "harness/report/svg.hpp"

namespace surefoot::render {
namespace {

/// Readable on white and on black. There are more dashes than colours, so pairs seldom repeat.
constexpr std::array kColours{"#2f81f7", "#e8710a", "#b05fe6", "#12a594"};
constexpr std::array kDashes{"none", "8 4", "2 4", "10 3 2 3", "14 6"};

/// Drawn from where the run ends.
const char* end_mark(const Fate& fate) {
  if (fate.died) return "m-6-6l12 12m0-12l-12 12";
  return fate.finished ? "v-18l11 4-11 4" : "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
}

void draw_path(SvgPicture& picture, const Footage& run, std::size_t number) {
  const auto stroke = [&](const std::string& data, const char* dashes) {
    return fmt::format(
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)", data,
        kColours.at(number % kColours.size()), dashes);
  };
  const char* dashes = kDashes.at(number % kDashes.size());
  picture.add_markup(stroke(picture.path_data(run.path), dashes));
  picture.add_markup(stroke(picture.path_data({&run.path.back(), 1}) + end_mark(run.fate), "none"));
  picture.add_to_legend(caption(run, run.frames.back().tick), stroke("M0 7h24", dashes));
}

}  // namespace

std::string draw_svg(std::span<const Footage> runs) {
  const Footage& main = runs.front();
  const Drawing& opening = main.frames.front().actors;
  Rect view = united(bounds_of(main.level, main.path), bounds_of(opening));
  for (const Footage& run : runs) view = united(view, bounds_of({}, run.path));

  SvgPicture picture(view);
  picture.draw(main.level);
  picture.draw(opening);
  for (std::size_t i = 0; i < runs.size(); ++i) draw_path(picture, runs[i], i);
  return picture.finish(main.name);
}

}  // namespace surefoot::render
