// Ladders, extra jumps, health, the attack, and what a game hangs sound and animation on.

#include <cmath>

#include "sim/scenes.hpp"

namespace surefoot::testing {
namespace {

class Character : public EveryVariant {};
INSTANTIATE_TEST_SUITE_P(, Character, variants(), name_of);

using Ticks = std::vector<int>;
constexpr unsigned kAnyJump = Events::kJump | Events::kAirJump | Events::kWallJump;

Level shaft(Vec2 spawn) {
  return {spawn,
          {kFloor, block(0, 200, 92, 16), block(116, 200, 92, 16)},
          {Rect::sized(96, 200, 16, 100)}};
}

Level with_hazard(Vec2 spawn, Rect area, std::uint32_t damage, bool breakable = false) {
  return {.spawn = spawn, .solids = {kFloor}, .hazards = {{Shape::of(area), damage, breakable}}};
}

TEST_P(Character, ALadderIsEnteredFromAbove) {
  Playtest game = play(shaft({104, 200}));
  EXPECT_TRUE(game.wait(10).always([](const State& s) { return grounded(s) && y(s) == 200; }));
  EXPECT_TRUE(game.hold(1, "down").state().climbing);
  EXPECT_EQ(y(game), 200 + 225.0 / 60);
  EXPECT_EQ(y(game.hold(299, "down")), 300);
  EXPECT_TRUE(game.body().on_floor && !game.state().climbing);
}

TEST_P(Character, AClimbEndsExactlyOnTheLaddersTop) {
  Level stacked = shaft({104, 300});
  stacked.ladders = {Rect::sized(96, 250, 16, 50), Rect::sized(96, 200, 16, 50)};
  for (const Level& level : {shaft({104, 300}), stacked}) {
    for (const char* preset : {"forgiving", "momentum", "instant", "simple"}) {
      Playtest game = play(level, preset);
      EXPECT_EQ(game.hold(60, "up").ticks_of(Events::kLand), Ticks{27}) << preset;
      EXPECT_EQ(highest(game), 200);
      EXPECT_TRUE(game.body().on_floor && y(game) == 200 && !game.state().climbing);
    }
  }
}

TEST_P(Character, ABlockedClimbLinesUpWithTheShaft) {
  EXPECT_EQ(y(play(shaft({91, 300})).hold(90, "up")), 200);
  EXPECT_EQ(y(play(shaft({91, 200})).hold(90, "down")), 300);
}

TEST_P(Character, HangsOnALadderAndJumpsOffIt) {
  Playtest game = play(shaft({104, 300}));
  EXPECT_EQ(y(game.hold(4, "up").wait(30)), 285);
  EXPECT_EQ(y(game.hold(1, "up jump")), 278);
  EXPECT_FALSE(game.hold(5, "up jump").state().climbing);
}

TEST_P(Character, ALadderIsPassedUnlessItIsWanted) {
  Playtest game = play(shaft({20, 300}));
  EXPECT_TRUE(game.hold(40, forward()).always([](const State& s) { return !s.climbing; }));
}

TEST_P(Character, DesignedGrabsOnTouchAndASecondJumpLetsGo) {
  Playtest game = play(shaft({104, 300}), "designed");
  EXPECT_EQ(y(game.hold(5, "jump")), 300);
  EXPECT_NEAR(y(game.hold(40, "up").wait(10)), 300 - 42, 1e-6);
  EXPECT_EQ(game.ticks_of(Events::kClimb), Ticks{31});
  EXPECT_NEAR(game.hold(1, "jump").body().velocity.y, -147.5127 + 544.0 / 60, 1e-4);
  EXPECT_EQ(y(game.hold(90, "jump")), 300);
  EXPECT_EQ(game.ticks_of(kAnyJump), Ticks{56});
}

TEST_P(Character, ACoyoteJumpKeepsTheAirJump) {
  const auto jumps = [](int first_press) {
    Playtest game = play({50, 0}, {block(0, 0, 100, 16), block(-99, 9000, 9, 9)}, "forgiving",
                         {"jump.air_jumps=1"});
    const int left = game.hold_until(forward(), airborne).tick();
    for (const int press : {first_press, 20, 35}) {
      game.hold(left + press - 1 - game.tick(), forward()).hold(1, forward_and("jump"));
    }
    return game.ticks_of(kAnyJump).size();
  };
  EXPECT_EQ(jumps(3), 2U);
  EXPECT_EQ(jumps(10), 1U);
}

TEST_P(Character, GravityIsLighterOnlyAtTheApex) {
  Playtest game = play({100, 300}, {kFloor}, "instant", {"gravity.apex_multiplier=0.5"});
  const auto& states = game.hold(45, "jump").history();
  for (int tick = 2; tick <= 45; ++tick) {
    const double before = states[tick - 1].body.velocity.y;
    EXPECT_NEAR(states[tick].body.velocity.y - before, (std::abs(before) < 60 ? 490 : 980) / 60.0,
                1e-9);
  }
}

TEST_P(Character, SlidesDownAWallAndJumpsOffItOnlyIfTunedTo) {
  const std::vector<Solid> wall{kFloor, block(108, -500, 16, 800)};
  Playtest game = play({100, 0}, wall, "forgiving", {"wall.slide_speed=50", "wall.jump_speed=380"});
  EXPECT_EQ(game.hold(30, forward()).body().velocity.y, 50);
  EXPECT_EQ(game.hold(1, forward_and("jump")).body().velocity.y, -380);
  EXPECT_EQ(vx(game.hold(8, forward_and("jump"))), -300);
  EXPECT_GT(vx(game.hold(1, forward_and("jump"))), -300);
  Playtest plain = play({100, 0}, wall);
  EXPECT_GT(plain.hold(20, forward()).hold(1, forward_and("jump")).body().velocity.y, 400);
}

TEST_P(Character, AHitCostsHealthKnocksBackAndLasts36Ticks) {
  Playtest game = play(with_hazard({50, 300}, Rect::sized(100, 250, 16, 50), 1), "instant");
  EXPECT_EQ(game.hold(9, forward()).ticks_of(Events::kHurt), Ticks{9});
  EXPECT_EQ(game.state().health, 2);
  EXPECT_EQ(game.body().velocity.y, -147.5127);
  EXPECT_EQ(game.state().animation, Animation::kHit);
  for (int i = 0; i < 18; ++i) game.hold(1, forward_and("jump attack")).hold(1, forward());
  EXPECT_NEAR(x(game), 95 - 36 * 1.4, 1e-6);
  EXPECT_EQ(game.body().velocity.y, 0) << "speed must not grow while hurt on the floor";
  EXPECT_TRUE(game.ticks_of(Events::kJump | Events::kAttack).empty());
  EXPECT_EQ(vx(game.hold(1, forward())), 300);
  game.hold(200, forward());
  EXPECT_EQ(game.ticks_of(Events::kHurt).size(), 2U);
  EXPECT_TRUE(game.state().dead && game.state().health == 0);
  EXPECT_EQ(game.state().animation, Animation::kDie);
}

TEST_P(Character, StayingInAHazardIsOneHitForEachHurt) {
  Playtest game = play(with_hazard({300, 300}, Rect::sized(0, 100, 640, 200), 1));
  EXPECT_EQ(game.wait(100).ticks_of(Events::kHurt), (Ticks{1, 37}));
  EXPECT_EQ(game.ticks_of(Events::kDeath), Ticks{73});
}

TEST_P(Character, AThinHazardIsNotTunnelled) {
  EXPECT_TRUE(play(with_hazard({100, -20000}, Rect::sized(0, 0, 200, 1), 0), "instant")
                  .wait(500)
                  .state()
                  .dead);
}

TEST_P(Character, AWaveBreaksOnlyWhatIsBreakableAndInFront) {
  const auto survives = [](const char* face, bool breakable) {
    Playtest game =
        play(with_hazard({100, 300}, Rect::sized(200, 284, 16, 16), 0, breakable), "instant");
    return !game.hold(1, face).hold(1, "attack").wait(60).hold(40, forward()).state().dead;
  };
  EXPECT_TRUE(survives(forward(), true));
  EXPECT_FALSE(survives(back(), true));
  EXPECT_FALSE(survives(forward(), false));
}

TEST_P(Character, ASlashLasts24Ticks) {
  Playtest game = play({100, 300}, {kFloor});
  for (int i = 0; i < 20; ++i) game.hold(1, "attack").wait(1);
  EXPECT_EQ(game.ticks_of(Events::kAttack), (Ticks{1, 25}));
  EXPECT_EQ(game.wait(8).state().animation, Animation::kSlash);
  EXPECT_EQ(game.wait(1).state().animation, Animation::kIdle);
}

TEST_P(Character, FallingTooFastKillsOnlyIfTunedTo) {
  EXPECT_FALSE(play({100, 0}, {kFloor}, "instant").wait(90).state().dead);
  // 30 ticks reach 490 px/s, and 31 reach 506.
  Playtest game = play({100, 0}, {kFloor}, "instant", {"gravity.lethal_fall_speed=500"});
  EXPECT_EQ(game.wait(90).ticks_of(Events::kDeath), Ticks{31});
}

TEST_P(Character, ClimbingDownIsNotFalling) {
  Playtest game = play(shaft({104, 200}), "forgiving", {"gravity.lethal_fall_speed=200"});
  EXPECT_EQ(game.hold(5, "down").body().velocity.y, 225);
  EXPECT_FALSE(game.state().dead);
}

TEST_P(Character, ACrushedCharacterTakesNoStep) {
  Playtest game = play({100, 300}, {moving(kFloor, {0, -100}, 60), block(0, 184, 640, 16)},
                       "forgiving", {"animation.footstep_ticks=1"});
  EXPECT_EQ(game.hold(68, forward()).state().events, Events::kFootstep);
  EXPECT_EQ(game.hold(1, forward()).state().events, Events::kDeath);
}

TEST_P(Character, AHitLeavesNoHiddenRateInTheSmoothDampFilter) {
  const auto speed_after_hurt = [](double start) {
    Playtest game =
        play(with_hazard({start, 200}, Rect::sized(100, 150, 16, 50), 1), "smooth-damp");
    game.hold_until(forward(), [](const State& s) { return s.hurt_ticks > 0; });
    return vx(game.wait(37));
  };
  // Hit while speeding up, and at a steady speed.
  EXPECT_EQ(speed_after_hurt(90), speed_after_hurt(20));
}

TEST_P(Character, FootstepsComeEveryHalfSecondOfRunning) {
  Playtest game = play({20, 300}, {kFloor});
  EXPECT_EQ(game.hold(95, forward()).wait(60).ticks_of(Events::kFootstep), (Ticks{30, 60, 90}));
}

TEST_P(Character, PushingOnAWallIsIdleUnlessTheInputAnimates) {
  const auto pushing = [](const char* preset) {
    return play({92, 300}, {kFloor, block(100, 0, 9, 300)}, preset).hold(5, forward()).state();
  };
  EXPECT_EQ(pushing("simple").animation, Animation::kIdle);
  EXPECT_EQ(pushing("designed").animation, Animation::kRun);
  EXPECT_EQ(pushing("simple").facing, GetParam().side);
}

}  // namespace
}  // namespace surefoot::testing
