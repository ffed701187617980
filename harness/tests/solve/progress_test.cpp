#include "surefoot/harness/progress.hpp"

#include <gtest/gtest.h>

#include <sstream>
#include <thread>

#include "harness/commands/progress_bar.hpp"
#include "solve/vault.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot::testing {
namespace {

class ProgressBar : public ::testing::Test {
 protected:
  GameType game = game_type<Vault>();
  std::ostringstream out;
  std::ostringstream err;
  Context context{.game = game, .program = "vault", .out = out, .err = err, .progress = true};
};

TEST_F(ProgressBar, IsOnlyForATerminal) {
  context.progress = false;
  EXPECT_FALSE(progress_bar(context, "Work"));
}

TEST_F(ProgressBar, WipesNothingIfItNeverShowed) {
  EXPECT_TRUE(progress_bar(context, "Work"));
  EXPECT_EQ(err.str(), "");
}

TEST_F(ProgressBar, ShowsOnceWorkHasLastedAndIsWipedWithItsLastCopy) {
  Progress bar = progress_bar(context, "Work");
  Progress copy = bar;
  std::this_thread::sleep_for(std::chrono::milliseconds(210));
  bar(0.5);
  bar = {};
  const std::string half = "\rWork [###############               ]  50%";
  EXPECT_EQ(err.str(), half);
  copy = {};
  EXPECT_EQ(err.str(), half + "\r\x1b[K");
  EXPECT_EQ(out.str(), "");
}

}  // namespace
}  // namespace surefoot::testing
