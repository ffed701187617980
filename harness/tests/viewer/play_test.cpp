// What `play` refuses before it opens a window. The rest is in ../window.

#include <gtest/gtest.h>

#include "support/lander.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "support/walker.hpp"
#include "surefoot/viewer/commands.hpp"

namespace surefoot::testing {
namespace {

using ::testing::IsSubstring;

TEST(PlayRefuses, AGameThatCannotDraw) {
  const Outcome outcome = run_cli(game_type<Lander>(), {"play"}, viewer_commands());
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_PRED_FORMAT2(IsSubstring, "Draws", outcome.err);
}

TEST(PlayRefuses, ToSaveOverItsLevel) {
  Scratch folder;
  const std::string level = folder.write("level.txt", "a level");
  const Outcome outcome =
      run_cli(game_type<Walker>(), {"play", level, "-o", level}, viewer_commands());
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_PRED_FORMAT2(IsSubstring, "own level", outcome.err);
}

}  // namespace
}  // namespace surefoot::testing
