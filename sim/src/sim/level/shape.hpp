#pragma once

#include <cstddef>
#include <span>

#include "sim/collision/piece.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot {

[[nodiscard]] inline std::size_t edge_count(const Shape& shape) {
  return shape.closed ? shape.points.size() : shape.points.size() - 1;
}

[[nodiscard]] inline Vec2 edge_end(const Shape& shape, std::size_t edge) {
  return shape.points[edge + 1 < shape.points.size() ? edge + 1 : 0];
}

[[nodiscard]] bool is_upright_rect(const Shape& shape);

/// Twice the area; positive if the points run clockwise on the screen.
[[nodiscard]] double winding_area(const Shape& shape);

/// What a sweep meets of a shape. A one-way shape keeps only the faces that look up.
void add_pieces(const Shape& shape, Surface surface, std::vector<Piece>& pieces);
[[nodiscard]] std::vector<Piece> pieces_of(const Shape& shape, Surface surface);

/// By the even-odd rule. An open line encloses nothing.
[[nodiscard]] bool encloses(std::span<const Vec2> polygon, Vec2 point);
[[nodiscard]] inline bool encloses(const Shape& shape, Vec2 point) {
  return shape.closed && encloses(std::span(shape.points), point);
}

}  // namespace surefoot
