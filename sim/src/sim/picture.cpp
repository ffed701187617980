#include "sim/picture.hpp"

#include "sim/exact_math.hpp"
#include "sim/tick/hazards.hpp"

namespace surefoot {
namespace {

void draw_shape(Look look, Shape shape, Vec2 offset, Drawing& drawing) {
  for (Vec2& point : shape.points) point += offset;
  drawing.figures.push_back({look, std::move(shape.points), shape.closed});
}

Look look_of(const Solid& solid) {
  if (solid.ice) return Look::kIce;
  if (solid.one_way) return Look::kOneWay;
  return solid.path.empty() ? Look::kSolid : Look::kPlatform;
}

void draw_hull(Look look, const Hull& hull, Vec2 feet, Drawing& drawing) {
  if (hull.radius == 0) return drawing.rect(look, hull.bounds(feet));
  const Rect core = padded(hull.bounds(feet), -hull.radius);
  std::vector<Vec2> outline;
  for (int degrees = 9; degrees < 360; degrees += 18) {
    const Vec2 out = direction_of(degrees);
    const Vec2 corner{out.x > 0 ? core.right : core.left, out.y > 0 ? core.bottom : core.top};
    outline.push_back(corner + out * hull.radius);
  }
  drawing.polygon(look, std::move(outline));
}

void draw_zones(std::span<const Rect> ladders, std::span<const Rect> goals, Drawing& drawing) {
  for (const Rect& ladder : ladders) drawing.rect(Look::kLadder, ladder);
  for (const Rect& goal : goals) drawing.rect(Look::kGoal, goal);
}

void draw_still_part(const Solid& solid, Drawing& drawing) {
  if (solid.path.empty()) {
    draw_shape(look_of(solid), solid.shape, {}, drawing);
  } else {
    draw_shape(Look::kGuide, {solid.path, false}, bounds_of(solid.shape).centre(), drawing);
  }
}

void draw_still_part(const Hazard& hazard, Drawing& drawing) {
  if (!hazard.breakable) draw_shape(Look::kHazard, hazard.shape, {}, drawing);
}

}  // namespace

void draw_scenery(const Level& level, Drawing& drawing) {
  draw_zones(level.ladders, level.goals, drawing);
  for (const Solid& solid : level.solids) draw_still_part(solid, drawing);
  for (const Hazard& hazard : level.hazards) draw_still_part(hazard, drawing);
}

void draw_scenery(const LevelGeometry& geometry, Drawing& drawing) {
  const Scenery& scenery = geometry.scenery();
  draw_zones(scenery.ladders(), geometry.goals(), drawing);
  scenery.stored().for_each_solid([&](const Solid& solid) { draw_still_part(solid, drawing); });
  for (const HazardArea& area : scenery.hazards()) draw_still_part(*area.hazard, drawing);
}

void draw_actors(const State& state, const LevelGeometry& geometry, const Rules& rules,
                 Drawing& drawing) {
  for (const LevelGeometry::Platform& platform : geometry.platforms()) {
    draw_shape(look_of(*platform.solid), platform.solid->shape,
               platform.route.offset_at(state.tick), drawing);
  }
  draw_hull(Look::kCharacter, rules.hull, state.body.position, drawing);
  for (const HazardArea* area : geometry.breakables()) {
    if (!is_broken(state, *area)) draw_shape(Look::kHazard, area->hazard->shape, {}, drawing);
  }
  for (const Wave& wave : state.waves) {
    if (wave.ticks_left > 0) draw_hull(Look::kAttack, wave_hull(rules), wave.position, drawing);
  }
}

}  // namespace surefoot
