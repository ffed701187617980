#include "viewer/painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace surefoot::viewer {
namespace {

constexpr ImU32 kSky = IM_COL32(20, 24, 33, 255);
constexpr ImU32 kGrid = IM_COL32(29, 35, 47, 255);
constexpr double kGridCellsInView = 15;
/// In screen pixels.
constexpr float kOutlineWidth = 1.5F;
constexpr float kLineWidth = 2.5F;

struct Colours {
  ImU32 fill;
  ImU32 line;
};

Colours colours_of(Look look) {
  switch (look) {
    case Look::kSolid:
      return {IM_COL32(55, 66, 86, 255), IM_COL32(118, 136, 168, 255)};
    case Look::kOneWay:
      return {IM_COL32(150, 120, 80, 110), IM_COL32(214, 178, 124, 255)};
    case Look::kIce:
      return {IM_COL32(96, 160, 196, 255), IM_COL32(200, 238, 255, 255)};
    case Look::kLadder:
      return {IM_COL32(170, 140, 60, 60), IM_COL32(190, 160, 80, 255)};
    case Look::kHazard:
      return {IM_COL32(190, 52, 66, 200), IM_COL32(255, 112, 120, 255)};
    case Look::kGoal:
      return {IM_COL32(60, 190, 120, 80), IM_COL32(96, 226, 156, 255)};
    case Look::kPlatform:
      return {IM_COL32(104, 84, 160, 255), IM_COL32(178, 156, 240, 255)};
    case Look::kProp:
      return {IM_COL32(130, 102, 78, 255), IM_COL32(196, 164, 132, 255)};
    case Look::kCharacter:
      return {IM_COL32(255, 184, 64, 255), IM_COL32(255, 230, 176, 255)};
    case Look::kAttack:
      return {IM_COL32(255, 255, 255, 120), IM_COL32_WHITE};
    case Look::kGuide:
      break;
  }
  return {IM_COL32(255, 255, 255, 24), IM_COL32(255, 255, 255, 110)};
}

/// From level pixels to the screen. It works in doubles until the camera has been taken off, so
/// that nothing shakes far from the origin.
struct Projection {
  Rect view;
  double zoom;

  ImVec2 operator()(Vec2 point) const {
    return {static_cast<float>((point.x - view.left) * zoom),
            static_cast<float>((point.y - view.top) * zoom)};
  }
};

Projection projection_of(const Camera& camera) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const double zoom = std::max(1.0F, std::min(screen.x, screen.y)) / camera.span;
  const Vec2 half = Vec2{screen.x, screen.y} * (0.5 / zoom);
  return {Rect::spanning(camera.centre - half, camera.centre + half), zoom};
}

void paint_shape(ImDrawList& canvas, const Projection& project, const Shape& shape) {
  const Colours colours = colours_of(shape.figure.look);

  // Smoothed edges would show as seams between the pieces. The outline smooths the whole.
  const ImDrawListFlags flags = canvas.Flags;
  canvas.Flags &= ~ImDrawListFlags_AntiAliasedFill;
  for (const Trapezoid& piece : shape.fill) {
    for (const Vec2 corner : piece) canvas.PathLineTo(project(corner));
    canvas.PathFillConvex(colours.fill);
  }
  canvas.Flags = flags;

  const bool closed = shape.figure.closed;
  for (const Vec2 point : shape.figure.points) canvas.PathLineTo(project(point));
  canvas.PathStroke(colours.line, closed ? ImDrawFlags_Closed : ImDrawFlags_None,
                    closed ? kOutlineWidth : kLineWidth);
}

bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace

std::vector<Shape> shapes_of(const Drawing& drawing) {
  std::vector<Shape> shapes;
  for (const Figure& figure : drawing.figures) {
    const std::optional<Rect> bounds = bounds_of(figure.points);
    if (!bounds || !std::ranges::all_of(figure.points, is_finite)) continue;
    shapes.push_back({figure, *bounds, {}});
    if (figure.closed) shapes.back().fill = trapezoids_of(figure.points);
  }
  return shapes;
}

void paint_backdrop(const Camera& camera) {
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  canvas.AddRectFilled({0, 0}, screen, kSky);

  const Projection project = projection_of(camera);
  const double cell = camera.span / kGridCellsInView;
  const ImVec2 first = project(
      {std::ceil(project.view.left / cell) * cell, std::ceil(project.view.top / cell) * cell});
  const auto step = static_cast<float>(cell * project.zoom);
  if (!(step >= 1)) return;
  const auto lines = static_cast<int>(std::max(screen.x, screen.y) / step);
  for (int line = 0; line <= lines; ++line) {
    const float offset = static_cast<float>(line) * step;
    canvas.AddLine({first.x + offset, 0}, {first.x + offset, screen.y}, kGrid);
    canvas.AddLine({0, first.y + offset}, {screen.x, first.y + offset}, kGrid);
  }
}

void paint_shapes(const Camera& camera, std::span<const Shape> shapes) {
  const Projection project = projection_of(camera);
  const Rect in_view = padded(project.view, kLineWidth / project.zoom);
  for (const Shape& shape : shapes) {
    if (overlap(shape.bounds, in_view))
      paint_shape(*ImGui::GetBackgroundDrawList(), project, shape);
  }
}

}  // namespace surefoot::viewer
