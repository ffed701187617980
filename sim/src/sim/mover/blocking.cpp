#include "sim/mover/blocking.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_prismatic_joint.h>

#include <algorithm>

namespace surefoot {
namespace {

// The cosine of the widest angle at which a push is stopped rather than turned aside.
constexpr float kHeadOn = 0.75F;

bool resists(const b2Contact& contact, const b2Body& body, b2Vec2 direction) {
  if (!contact.IsTouching() || !contact.IsEnabled() || contact.GetManifold()->pointCount == 0) {
    return false;
  }
  b2WorldManifold manifold;
  contact.GetWorldManifold(&manifold);
  const float facing = b2Dot(manifold.normal, direction);
  return (contact.GetFixtureA()->GetBody() == &body ? facing : -facing) > kHeadOn;
}

bool resists(b2Joint& joint, const b2Body& body, b2Vec2 direction) {
  if (joint.GetType() != e_prismaticJoint) return joint.GetType() == e_weldJoint;
  const auto& rail = static_cast<const b2PrismaticJoint&>(joint);
  const b2Vec2 axis = joint.GetBodyA()->GetWorldVector(rail.GetLocalAxisA());
  const float along = b2Dot(joint.GetBodyB() == &body ? axis : -axis, direction);
  if (along * along < 1 - kHeadOn * kHeadOn) return true;
  const float at = rail.GetJointTranslation();
  const float room = along > 0 ? rail.GetUpperLimit() - at : at - rail.GetLowerLimit();
  return rail.IsLimitEnabled() && room < 2 * b2_linearSlop;
}

}  // namespace

bool is_blocked(const b2Body& body, b2Vec2 direction, std::vector<const b2Body*>& reached) {
  const auto reach = [&](const b2Body* other) {
    if (std::ranges::count(reached, other) == 0) reached.push_back(other);
  };
  reached.assign(1, &body);
  for (std::size_t next = 0; next < reached.size();) {
    const b2Body& pushed = *reached[next++];
    if (pushed.GetType() != b2_dynamicBody) return true;
    for (const b2ContactEdge* edge = pushed.GetContactList(); edge != nullptr; edge = edge->next) {
      if (resists(*edge->contact, pushed, direction)) reach(edge->other);
    }
    for (const b2JointEdge* edge = pushed.GetJointList(); edge != nullptr; edge = edge->next) {
      if (resists(*edge->joint, pushed, direction)) reach(edge->other);
    }
  }
  return false;
}

}  // namespace surefoot
