// What a release stored that only the executable can open.

#include "engines/support.hpp"

namespace surefoot::testing {
namespace {

using Released = InProject;

TEST_F(Released, AClientStillConformsAndGivesTheSameBits) {
  folder = std::filesystem::absolute("replays/archive/0.2.0/games/python");
  EXPECT_EQ(run(0, "verify tests --rewind"), "1 replay: 1 identical\n");
  EXPECT_EQ(run(0, "test"), "1 test: 1 identical\n");
  run(0, "conformance --level start.txt");
}

// A later mover may count other work, but not twice as much.
TEST_F(Released, ABaselineIsStillRead) {
  folder = std::filesystem::absolute("replays/archive/0.2.0/project");
  EXPECT_THAT(
      run(0, "bench tests/wide.replay --seconds 0.01 --baseline counts.json --max-slowdown 100"),
      HasSubstr("Passed: no count"));
}

}  // namespace
}  // namespace surefoot::testing
