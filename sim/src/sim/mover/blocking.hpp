#pragma once

#include <box2d/b2_body.h>

#include <vector>

namespace surefoot {

/// Whether a body can't be pushed along the unit vector `direction`: it rests against one that
/// won't yield, or is fixed to one, perhaps through others. `reached` is scratch space.
[[nodiscard]] bool is_blocked(const b2Body& body, b2Vec2 direction,
                              std::vector<const b2Body*>& reached);

}  // namespace surefoot
