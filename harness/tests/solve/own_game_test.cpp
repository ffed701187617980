#include <gmock/gmock.h>

#include "harness/search/solve/moves.hpp"
#include "solve/vault.hpp"
#include "support/scratch.hpp"
#include "support/walker.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;

TEST(SolveOwnGame, GoesBackOverOldGroundWithAKey) {
  for (const GameType& game : {game_type<Vault>(), game_type<SavingVault>()}) {
    const Solution solution = solve(game, {}, {.budget = 500'000});
    EXPECT_TRUE(solution.found);
    EXPECT_EQ(solution.end.x, Vault::kDoor);
    // 1,000 px at 4 a tick, and the follow-through.
    EXPECT_THAT(solution.inputs.size(), ::testing::AllOf(::testing::Ge(262), ::testing::Le(290)));
  }
}

TEST(SolveOwnGame, HoldsUpToTwoControlsWithoutHints) {
  const solver::Moves moves({.buttons = {"a", "b", "c"}, .axes = {"x", "y"}}, {});
  // None; 3 buttons or 4 tilts alone; 3 pairs of buttons, 3 x 4 mixed and 2 x 2 diagonals.
  EXPECT_EQ(moves.all().size(), 1 + 7 + 3 + 12 + 4);
}

struct DrawnVault : Vault {
  using Vault::Vault;
  void draw_level(Drawing& drawing) const {
    drawing.rect(Look::kSolid, {kKey, 0, kDoor, 16});
    drawing.polygon(Look::kGoal, {{kDoor, 0}, {kDoor - 8, -32}, {kDoor + 8, -32}});
  }
  void draw(Drawing& /*drawing*/) const {}
};

TEST(SolveOwnGame, TakesGoalsFromTheDrawing) {
  EXPECT_EQ(known_goals(game_type<DrawnVault>(), {}), (std::vector<Rect>{{392, -32, 408, 0}}));
  EXPECT_TRUE(known_goals(game_type<Vault>(), {}).empty());
}

/// Once it has the key, it has it in every snapshot.
struct LeakyVault : SavingVault {
  using SavingVault::SavingVault;
  void restore(State saved) {
    saved.key = saved.key || state.key;
    state = saved;
  }
};

TEST(SolveOwnGame, NeverReportsARouteThatAFreshGameDoesNotFinish) {
  EXPECT_THAT(error_from([] { return solve(game_type<LeakyVault>(), {}, {.budget = 500'000}); }),
              HasSubstr("verify --rewind"));
}

TEST(SolveOwnGame, NamesTheRoleThatIsMissing) {
  EXPECT_THAT(error_from([] { return solve(game_type<Walker>(), {}, {}); }), HasSubstr("roles.x"));
}

}  // namespace
}  // namespace surefoot::testing
