// Each test of replays/corpus as a GoogleTest case.

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/gtest/replay_tests.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  surefoot::register_replay_tests(surefoot::game_type<surefoot::BuiltinGame>(), {SUREFOOT_CORPUS});
  return RUN_ALL_TESTS();
}
