// init, shards and the reports for CI, with games other than the built-in one.

#include <filesystem>

#include "cli/check_support.hpp"
#include "harness/report/markup.hpp"
#include "support/walker.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot::testing {
namespace {

using Ci = LanderProject;

TEST_F(Ci, InitUsesTheGamesOwnParametersButtonsAndName) {
  ASSERT_EQ(run({"init", files.path("new")}).exit, 0);
  EXPECT_EQ(run({"test", files.path("new")}).out, "1 test: 1 identical\n");
  EXPECT_TRUE(says(read_file(files.path("new/inputs/each-input.inputs")), "20 burn"));
  EXPECT_TRUE(says(read_file(files.path("new/.github/workflows/movement.yml")), "lander test"));
  EXPECT_TRUE(says(read_file(files.path("new/.github/workflows/movement.yml")), "KIND: \"deb\""));
  EXPECT_TRUE(says(read_file(files.path("new/tunings/default.toml")), "# world.gravity = 0.25"));
  EXPECT_EQ(run<Walker>({"init", files.path("bare")}).exit, 0);
  EXPECT_EQ(run({"init", files.path("own"), "--level", files.path("low.txt")}).exit, 0);
  EXPECT_EQ(run({"test", files.path("own")}).exit, 0);
}

TEST_F(Ci, InitTellsTheWorkflowWhereToGetSurefoot) {
  const Outcome outcome = run({"init", files.path("new"), "--surefoot-url", R"(git@host:"a"\b#c)",
                               "--surefoot-ref", "1234e56"});
  EXPECT_EQ(outcome.out.find("SUREFOOT_URL"), std::string::npos);
  const std::string workflow = read_file(files.path("new/.github/workflows/movement.yml"));
  EXPECT_TRUE(says(workflow, R"(  SUREFOOT_URL: "git@host:\"a\"\\b#c")"));
  EXPECT_TRUE(says(workflow, R"(  SUREFOOT_REF: "1234e56")"));
  EXPECT_TRUE(says(run({"init", files.path("plain")}).out, "set SUREFOOT_URL at the top of"));
  EXPECT_TRUE(says(outcome.err, "no SSH key"));
  EXPECT_TRUE(says(run({"init", files.path("bad"), "--surefoot-url", "https://me:key@host/a"}).err,
                   "holds a login"));
  EXPECT_TRUE(says(run({"init", files.path("unpinned"), "--surefoot-url", "https://host/@a"}).err,
                   "without --surefoot-ref"));
  for (const std::string bad : {"${{github.token}}", "a\nb", "a b"}) {
    EXPECT_TRUE(says(run({"init", files.path("bad"), "--surefoot-ref", bad}).err,
                     "--surefoot-ref: must be"));
    EXPECT_FALSE(std::filesystem::exists(files.path("bad")));
  }
}

TEST_F(Ci, InitReplacesNothingAndLeavesNothingWhenItFails) {
  EXPECT_TRUE(says(run({"init", files.path()}).err, "surefoot.toml: already exists"));
  EXPECT_FALSE(std::filesystem::exists(files.path(".github")));
  EXPECT_EQ(run({"init", files.path("a/b"), "--level", files.write("bad.txt", "x")}).exit, 2);
  EXPECT_FALSE(std::filesystem::exists(files.path("a")));

  const std::string attributes = files.write("repo/.gitattributes", "mine");
  EXPECT_EQ(run({"init", files.path("repo")}).exit, 0);
  EXPECT_EQ(read_file(attributes), "mine");
}

TEST_F(Ci, ShardsTogetherGiveTheWholeResult) {
  for (const std::string name : {"1", "2", "3"}) record(name, "level ../low.txt\n" + name + "\n");
  retune("0.5");
  for (const std::string command : {"test", "verify"}) {
    auto joined = nlohmann::json::array();
    for (const std::string shard : {"1/4", "2/4", "3/4"}) {
      const auto part = json_of({command, tests, "--shard", shard}).at("tests");
      joined.insert(joined.end(), part.begin(), part.end());
    }
    EXPECT_EQ(joined, json_of({command, tests}).at("tests"));
    EXPECT_EQ(run({command, tests, "--shard", "4/4"}).exit, 0);
  }
  for (const std::string bad : {"0/2", "3/2", "1/0", "1", "a/b", "1/2/3"}) {
    EXPECT_EQ(run({"test", tests, "--shard", bad}).exit, 2) << bad;
  }
}

TEST_F(Ci, ReportsAreWrittenOnFailureButNeverOverATestsFile) {
  const std::string golden = record("a", "level ../low.txt\n2\nexpect landed\n");
  const std::string report = files.path("out/report");
  EXPECT_EQ(run({"test", tests, "--junit", report}).exit, 1);
  EXPECT_TRUE(says(read_file(report), R"(tests="1" failures="1" errors="0")"));
  EXPECT_TRUE(says(read_file(report), "a.inputs:3: "));
  for (const std::string& path :
       {golden, files.path("low.txt"), files.path("tuning.toml"), report}) {
    const std::string before = read_file(path);
    EXPECT_EQ(run({"test", tests, "--markdown", path, "--junit", report}).exit, 2) << path;
    EXPECT_EQ(read_file(path), before);
  }
}

TEST(CiReports, NamesStayText) {
  const std::vector<TestResult> results{
      {.test = {.name = "<b>|`\n::%,\x01\xFF", .script = "a,b"}, .error = "a,b:7: bad"}};
  EXPECT_TRUE(says(results_junit(results, {}), "name=\"&lt;b&gt;|`&#10;::%,\""));
  EXPECT_TRUE(says(results_markdown(results, {}),
                   "| <code>&#60;b&#62;&#124;&#96;&#10;&#58;&#58;%,</code> |"));
  const std::string annotation = results_annotations(results, {}, "");
  EXPECT_TRUE(says(annotation, "::error file=a%2Cb,line=7,title=error%3A <b>|`%0A%3A%3A%25%2C::"));
  EXPECT_EQ(annotation.find('\n'), annotation.size() - 1);
  EXPECT_EQ(without_workflow_commands("a::b\n  ::c\r::d ##[e]"), "a::b\n  \\::c\r\\::d ##\\[e]");
  EXPECT_EQ(nlohmann::json::parse(json_without_workflow_commands(R"("##[e]")")), "##[e]");
}

TEST(CiReports, ANameBecomesNoLink) {
  const std::vector<TestResult> results{{.test = {.name = "at www.example.org"}}};
  EXPECT_TRUE(says(results_markdown(results, {}), "| <code>at www&#46;example.org</code> |"));
}

TEST(CiReports, ALongSummaryKeepsTheWorstAndFitsInAComment) {
  std::vector<TestResult> results(2000, {.test = {.name = "a"}, .verdict = Verdict::kDrifted});
  results.push_back({.test = {.name = "z"}, .verdict = Verdict::kBroken});
  const std::string text = results_markdown(results, {});
  EXPECT_LE(text.size(), kMaxMarkdownBytes);
  EXPECT_TRUE(says(text, "---|\n| **broken** | <code>z</code>"));
  EXPECT_TRUE(says(text, "more are left out"));
}

}  // namespace
}  // namespace surefoot::testing
