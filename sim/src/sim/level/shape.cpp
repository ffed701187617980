#include "sim/level/shape.hpp"

#include <algorithm>
#include <cmath>

#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

// Points nearer than this are one point; the edge between them would have no reliable direction.
constexpr double kWeldDistance = 1e-6;

bool coincide(Vec2 a, Vec2 b) { return dot(a - b, a - b) < kWeldDistance * kWeldDistance; }

bool collinear(const std::vector<Vec2>& points) {
  return std::all_of(points.begin(), points.end(), [&](Vec2 point) {
    return cross(points[1] - points[0], point - points[0]) == 0;
  });
}

}  // namespace

Shape Shape::of(const Rect& rect) {
  const auto [left, top, right, bottom] = rect;
  if (left == right || top == bottom) return {{{left, top}, {right, bottom}}, false};
  return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, true};
}

Rect bounds_of(const Shape& shape) {
  if (shape.points.empty()) return {};
  Rect bounds = Rect::spanning(shape.points[0], shape.points[0]);
  for (const Vec2 point : shape.points) bounds = united(bounds, Rect::spanning(point, point));
  return bounds;
}

Shape cleaned(Shape shape, const std::string& place) {
  std::vector<Vec2>& points = shape.points;
  for (const Vec2 point : points) {
    if (!(std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate)) {
      throw Error(place, "this shape goes past the limit of 4,000,000 px; move it nearer");
    }
  }
  points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
  while (shape.closed && points.size() > 1 && coincide(points.front(), points.back())) {
    points.pop_back();
  }
  if (points.size() < 2) {
    throw Error(place, "this shape is a single point; give it a size, or remove it");
  }
  if (collinear(points)) shape.closed = false;
  return shape;
}

bool is_upright_rect(const Shape& shape) {
  if (!shape.closed || shape.points.size() != 4) return false;
  const std::vector<Vec2>& p = shape.points;
  return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
         (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

double winding_area(const Shape& shape) {
  double area = 0;
  for (std::size_t i = 1; i + 1 < shape.points.size(); ++i) {
    area += cross(shape.points[i] - shape.points[0], shape.points[i + 1] - shape.points[0]);
  }
  return area;
}

void add_pieces(const Shape& shape, Surface surface, std::vector<Piece>& pieces) {
  if (is_upright_rect(shape)) {
    Rect bounds = bounds_of(shape);
    if (surface.one_way) bounds.bottom = bounds.top;
    pieces.push_back({.bounds = bounds, .surface = surface});
    return;
  }
  const double clockwise = shape.closed ? winding_area(shape) : 0;
  for (std::size_t i = 0; i < edge_count(shape); ++i) {
    const Vec2 a = shape.points[i];
    const Vec2 b = edge_end(shape, i);
    if (surface.one_way && (a.x == b.x || (b.x - a.x) * clockwise < 0)) continue;
    pieces.push_back(Piece::segment(a, b, surface));
  }
}

std::vector<Piece> pieces_of(const Shape& shape, Surface surface) {
  std::vector<Piece> pieces;
  add_pieces(shape, surface, pieces);
  return pieces;
}

bool encloses(std::span<const Vec2> polygon, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i] - point;
    const Vec2 b = polygon[i + 1 < polygon.size() ? i + 1 : 0] - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
  }
  return inside;
}

}  // namespace surefoot
