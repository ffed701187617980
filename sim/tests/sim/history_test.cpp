// What a simulator has cached, or been asked, changes no bit.

#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <random>

#include "support/playtest.hpp"

namespace surefoot::testing {
namespace {

// Wider than the candidate cache, with a lift that runs past a wall and a ramp.
Level course() {
  Level level{
      .spawn = Vec2{100, 400},
      .solids = {block(-16, -400, 16, 816), block(1600, -400, 16, 816),
                 polygon({{300, 400}, {400, 350}, {460, 400}}), one_way(block(500, 330, 90, 8)),
                 moving(one_way(block(20, 390, 64, 8)), {420, -90}, 70)},
      .ladders = {Rect::sized(200, 250, 16, 150)},
      .hazards = {{Shape::of(Rect::sized(1000, 390, 16, 10)), 1}}};
  for (int tile = 0; tile < 100; ++tile) level.solids.push_back(block(16 * tile, 400, 16, 16));
  return level;
}

/// Plays at random. Before each tick, `disturb` gets one of two simulators, which must stay alike.
void expect_no_effect(BodySync sync, const auto& disturb) {
  for (const char* shape : {"body.shape=box", "body.shape=capsule"}) {
    const surefoot::Setup setup = make_setup(course(), "forgiving", {shape, "health.max=1000"});
    Simulator disturbed(setup, sync);
    Simulator left_alone(setup);
    std::mt19937 random(3);
    Input input;
    for (int tick = 1; tick <= 6000; ++tick) {
      if (random() % 20 == 0) input.buttons = static_cast<std::uint32_t>(random() % 32);
      disturb(disturbed, random);
      disturbed.step(input);
      left_alone.step(input);
      const std::vector<double> found = observe(disturbed);
      ASSERT_EQ(
          std::memcmp(found.data(), observe(left_alone).data(), found.size() * sizeof(double)), 0)
          << shape << ", tick " << tick;
    }
    EXPECT_FALSE(left_alone.save().dead);
    EXPECT_GT(left_alone.counters()[1].count, 5U) << "the cache must have been refilled";
  }
}

TEST(History, BodiesThatAUserAddsAndRemovesChangeNoBit) {
  for (const BodySync sync : {BodySync::kOnDemand, BodySync::kStepped}) {
    std::vector<b2Body*> added;
    expect_no_effect(sync, [&](Simulator& game, std::mt19937& random) {
      if (game.save().tick == 0) added.clear();
      if (added.size() == 8) {
        const auto gone = added.begin() + static_cast<std::ptrdiff_t>(random() % 8);
        game.world().DestroyBody(*gone);
        added.erase(gone);
      }
      b2BodyDef body;
      body.type = static_cast<b2BodyType>(random() % 3);
      body.position = game.character().GetPosition();
      b2CircleShape ball;
      ball.m_radius = 0.5F;
      b2FixtureDef fixture;
      fixture.shape = &ball;
      fixture.isSensor = true;  // Or `Step` would spend seconds on the pile.
      // As the level's own fixtures are numbered.
      fixture.userData.pointer = 1 + random() % 100;
      added.push_back(game.world().CreateBody(&body));
      added.back()->CreateFixture(&fixture);
    });
  }
}

TEST(History, AskingForTheGroundChangesNoBit) {
  expect_no_effect(BodySync::kOnDemand, [](Simulator& game, std::mt19937& random) {
    if (game.save().body.on_floor && random() % 4 == 0) static_cast<void>(game.ground_id());
  });
}

TEST(History, AVisitToAnotherTimeAndPlaceChangesNoBit) {
  std::vector<State> seen;
  expect_no_effect(BodySync::kOnDemand, [&](Simulator& game, std::mt19937& random) {
    const State now = game.save();
    if (now.tick == 0) seen.clear();
    seen.push_back(now);
    // The same place as well, so that the caches stay and only the platform is elsewhere.
    State other = random() % 2 == 0 ? now : seen[random() % seen.size()];
    other.tick = random() % 1000;
    game.restore(other);
    game.step({now.buttons});
    game.restore(now);
  });
}

TEST(History, AStandstillTellsTheTwoZerosApart) {
  const Level slope{.spawn = Vec2{50, 0}, .solids = {polygon({{0, 100}, {100, 50}, {100, 100}})}};
  const surefoot::Setup setup = make_setup(slope, "forgiving", {"run.friction=0"});
  Simulator rested(setup);
  for (int tick = 0; tick < 120; ++tick) rested.step({});
  State edited = rested.save();
  edited.body.velocity.x = -0.0;
  Simulator fresh(setup);
  for (Simulator* game : {&rested, &fresh}) {
    game->restore(edited);
    game->step({});
  }
  EXPECT_EQ(std::signbit(rested.save().body.velocity.x),
            std::signbit(fresh.save().body.velocity.x));
}

}  // namespace
}  // namespace surefoot::testing
