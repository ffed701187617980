#pragma once

#include "viewer/paint/painter.hpp"

namespace surefoot::viewer {

/// Each look has a pattern as well as a colour, so that none is told by colour alone.
void paint_look(const Painter& painter, const Shape& shape, double alpha);

}  // namespace surefoot::viewer
