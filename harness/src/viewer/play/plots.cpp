#include "viewer/play/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "viewer/paint/canvas.hpp"
#include "viewer/widgets.hpp"

namespace surefoot::viewer {
namespace {

struct Series {
  std::string name;
  Colour colour;
  std::vector<double> values{};
};

/// The newest value is at the right edge, and `capacity` of them span the width.
void draw_plot(const Rect& place, std::span<const Series> all, const char* unit,
               std::size_t capacity) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(pixel({place.left, place.top}), pixel({place.right, place.bottom}),
                     faded(kWell, 0.6), 5);
  double low = 0;
  double high = 0;
  for (const Series& series : all) {
    low = std::min(low, std::ranges::min(series.values));
    high = std::max(high, std::ranges::max(series.values));
  }
  const Rect area{place.left + 8, place.top + 27, place.right - 48, place.bottom - 9};
  const auto y_of = [&](double value) {
    return area.bottom - (value - low) / std::max(high - low, 1.0) * area.height();
  };
  list.AddLine(pixel({area.left, y_of(0)}), pixel({area.right, y_of(0)}), kBorder);

  const WithFont font(Font::kSmall);
  const auto write = [&](Vec2 at, Colour colour, const std::string& text) {
    list.AddText(pixel(at), colour, text.c_str());
  };
  write({area.right + 8, y_of(low) - 7}, kMuted, fmt::format("{:.0f}", low));
  if (high - low >= 1) write({area.right + 8, y_of(high) - 7}, kMuted, fmt::format("{:.0f}", high));

  Vec2 legend{area.left, place.top + 6};
  const double step = area.width() / static_cast<double>(capacity - 1);
  for (const Series& series : all) {
    double x = area.right - step * static_cast<double>(series.values.size());
    for (const double value : series.values) list.PathLineTo(pixel({x += step, y_of(value)}));
    list.PathStroke(series.colour, ImDrawFlags_None, 1.5F);
    write(legend, series.colour,
          fmt::format("{} {:.0f} {}", series.name, series.values.back(), unit));
    legend.x += 170;
  }
}

}  // namespace

void show_plots(const Rect& place, const Scene& scene, double ground) {
  std::array speeds{Series{"speed across", kInfo}, Series{"speed up", kViolet}};
  Series height{"height", kAccent};
  for (const Pose& pose : scene.history()) {
    const Vec2 velocity = pose.velocity.value_or(Vec2{});
    speeds[0].values.push_back(std::abs(velocity.x));
    speeds[1].values.push_back(0 - velocity.y);
    height.values.push_back(pose.feet ? ground - pose.feet->y : 0);
  }
  const Panel panel("plots", place);
  const Rect room = padded(place, -8);
  const double middle = room.centre().x;
  draw_plot({room.left, room.top, middle - 4, room.bottom}, speeds, "px/s", scene.capacity());
  draw_plot({middle + 4, room.top, room.right, room.bottom}, {&height, 1}, "px", scene.capacity());
}

}  // namespace surefoot::viewer
