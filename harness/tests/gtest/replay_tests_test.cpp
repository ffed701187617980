#include "surefoot/gtest/replay_tests.hpp"

#include <string>
#include <vector>

#include "support/lander.hpp"
#include "support/scratch.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot::testing {
namespace {

std::vector<TestCase> write_project(Scratch& files) {
  files.write("low.txt", "10");
  files.write("soft landing.inputs", "level low.txt\n20\nexpect landed\n");
  files.write("soft-landing.inputs", "level low.txt\n9\nexpect landed\n");
  const std::vector<std::filesystem::path> paths{files.path()};
  Warnings warnings;
  static_cast<void>(
      run_tests(game_type<Lander>(), find_tests(paths, warnings), {.update = true}, warnings));
  return find_tests(paths, warnings);
}

// The two cases that this registers run with the others.
const bool kRegistered = [] {
  static Scratch files;
  write_project(files);
  register_replay_tests(game_type<Lander>(), {files.path()});
  return true;
}();

TEST(ReplayTests, EachTestIsACaseWithAPlainAndUniqueName) {
  ASSERT_TRUE(kRegistered);
  std::vector<std::string> names;
  const ::testing::UnitTest& all = *::testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const ::testing::TestSuite& suite = *all.GetTestSuite(i);
    if (std::string(suite.name()) != "Replays") continue;
    for (int j = 0; j < suite.total_test_count(); ++j) {
      names.emplace_back(suite.GetTestInfo(j)->name());
    }
  }
  EXPECT_EQ(names, (std::vector<std::string>{"soft_landing", "soft_landing_2"}));
}

TEST(ReplayTests, AFailureCarriesTheCommandLinesReport) {
  Scratch files;
  const TestCase test = write_project(files).front();
  files.write("low.txt", "1000");
  const ::testing::AssertionResult result = replay_test_passes(game_type<Lander>(), test);
  EXPECT_FALSE(result);
  const std::string report = result.message();
  EXPECT_TRUE(report.starts_with("broken: soft landing")) << report;
  EXPECT_NE(report.find(".inputs:3: 'expect landed' failed"), std::string::npos) << report;
}

}  // namespace
}  // namespace surefoot::testing
