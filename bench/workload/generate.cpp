#include "workload/generate.hpp"

#include "surefoot/core/tuning.hpp"
#include "surefoot/sim/simulator.hpp"
#include "workload/random.hpp"

namespace surefoot::workload {
namespace {

/// 80 px, which the default jump clears.
constexpr int kStoreyRows = 5;
/// Each bay of a storey holds one ledge.
constexpr int kBayColumns = 15;

Vec2 corner(int column, int row) { return {column * kTile, row * kTile}; }

Solid block(int column, int row, int columns, int rows) {
  return {Shape::of(Rect::spanning(corner(column, row), corner(column + columns, row + rows)))};
}

/// A ramp up and a ramp down, one tile high, standing on the top of `row`.
void add_hill(Level& level, int column, int row, int ramp_columns) {
  const Vec2 peak = corner(column + ramp_columns, row - 1);
  const Vec2 middle = corner(column + ramp_columns, row);
  level.solids.push_back({Shape{{corner(column, row), peak, middle}}});
  level.solids.push_back({Shape{{middle, peak, corner(column + 2 * ramp_columns, row)}}});
}

/// One for each bay, in turn: a ledge below `highest` that carries no hill. They travel only
/// a little, so that none crushes the character.
void set_moving(Level& level, int count, int bays, double highest) {
  for (int i = 0; i < count; ++i) {
    const double left = (1 + i % bays * kBayColumns) * kTile;
    for (auto ledge = level.solids.begin(); ledge + 1 != level.solids.end(); ++ledge) {
      const Rect bounds = bounds_of(ledge->shape);
      const bool bare = ledge->shape.points.size() == 4 && (ledge + 1)->shape.points.size() == 4;
      const double top = highest + (1 + i % 2) * kStoreyRows * kTile;
      if (!bare || !ledge->path.empty() || bounds.left < left || bounds.top < top ||
          bounds.height() > kTile) {
        continue;
      }
      ledge->path = {{0, 0}, i % 2 == 0 ? Vec2{12, 0} : Vec2{0, -24}};
      ledge->speed = 20 + 2 * i;
      break;
    }
  }
}

}  // namespace

Level generate_level(const MapPlan& plan) {
  std::mt19937_64 random(plan.seed);
  const int floor = plan.rows - 1;
  const int bays = (plan.columns - 2) / kBayColumns;
  Level level{.spawn = corner(1 + bays / 2 * kBayColumns, floor),
              .solids = {block(0, 0, plan.columns, 1), block(0, floor, plan.columns, 1),
                         block(0, 1, 1, floor - 1), block(plan.columns - 1, 1, 1, floor - 1)}};
  for (int bay = 0; bay < bays; ++bay) {
    const int left = 1 + bay * kBayColumns;
    if (bay % 2 == 1) add_hill(level, left + 4, floor, between(random, 1, 3));
    for (int row = floor - kStoreyRows; row > kStoreyRows; row -= kStoreyRows) {
      const int width = between(random, 4, 11);
      const int column = left + between(random, 0, kBayColumns - width - 2);
      level.solids.push_back(block(column, row, width, 1));
      if (between(random, 1, 10) == 1) add_hill(level, column, row, 2);
    }
  }
  set_moving(level, plan.platforms, bays, corner(0, floor - 4 * kStoreyRows).y);
  return level;
}

std::vector<Input> generate_inputs(std::size_t ticks, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Input> inputs(ticks);
  Input held;
  int run_ticks = 0;
  int jump_ticks = 0;
  for (Input& input : inputs) {
    if (run_ticks-- == 0) {
      const int choice = between(random, 1, 7);
      held.set_button(Simulator::kLeft, choice <= 3);
      held.set_button(Simulator::kRight, choice >= 5);
      run_ticks = between(random, 5, 60);
    }
    if (jump_ticks-- == 0) {
      const bool press = !held.held(Simulator::kJump);
      held.set_button(Simulator::kJump, press);
      jump_ticks = between(random, 3, press ? 30 : 60);
    }
    input = held;
  }
  return inputs;
}

Setup default_setup(const Level& level) {
  const GameInfo& game = Simulator::info();
  return {.level = encode_level(level), .params = resolve_tuning(game), .revision = game.revision};
}

}  // namespace surefoot::workload
