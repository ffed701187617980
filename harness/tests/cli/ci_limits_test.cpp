// The reports for CI, against the rules of the systems that read them.

#include <cstdlib>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "cli/check_support.hpp"
#include "harness/report/markdown_report.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/ci_reports.hpp"
#include "surefoot/harness/suite.hpp"
#include "surefoot/harness/verify.hpp"

namespace surefoot::testing {
namespace {

void add_results(std::vector<TestResult>& results, std::size_t count, Verdict verdict) {
  for (std::size_t i = 0; i < count; ++i) {
    results.push_back({.test = {.name = "t" + std::to_string(results.size())}, .verdict = verdict});
  }
}

std::vector<std::string> annotations_of(const std::string& kind,
                                        const std::vector<TestResult>& results,
                                        const ReportOptions& options = {}) {
  std::istringstream commands(results_annotations(results, options, ""));
  std::vector<std::string> lines;
  for (std::string line; std::getline(commands, line);) {
    if (line.starts_with("::" + kind + " ")) lines.push_back(line);
  }
  return lines;
}

TEST(Annotations, AreTheWorstTenOfEachKindAndACountOfTheRest) {
  std::vector<TestResult> results;
  add_results(results, 10, Verdict::kBroken);
  EXPECT_EQ(annotations_of("error", results).size(), 10U);
  EXPECT_TRUE(annotations_of("notice", results).empty());

  add_results(results, 1, Verdict::kError);
  add_results(results, 13, Verdict::kDrifted);
  results.back().jumps = {{.before = TimingWindow{}}};
  const auto errors = annotations_of("error", results, {.allow_drift = true});
  const auto warnings = annotations_of("warning", results, {.allow_drift = true});
  const auto notices = annotations_of("notice", results, {.allow_drift = true});
  ASSERT_EQ(errors.size(), 10U);
  ASSERT_EQ(warnings.size(), 10U);
  ASSERT_EQ(notices.size(), 2U);
  EXPECT_TRUE(says(errors.front(), "title=error%3A t10::"));
  EXPECT_TRUE(says(warnings.front(), "title=drifted%3A t23::"));
  EXPECT_TRUE(says(notices[0], "::1 more test failed."));
  EXPECT_TRUE(notices[0].ends_with("%0Abroken: t9"));
  EXPECT_TRUE(says(notices[1], "::3 more tests passed with a warning."));
  EXPECT_TRUE(says(annotations_of("notice", results, {.question = Question::kVerify}).at(0),
                   "::14 more replays failed."));
}

TEST(Annotations, AreCutBetweenCharactersAndEscapes) {
  // Escaped, the unit is 10 bytes long, so these put each of its bytes at the cut.
  for (std::size_t shift = 0; shift < 10; ++shift) {
    std::string name(shift, 'a');
    for (int i = 0; i < 500; ++i) name += "%\xF0\x9F\x90\x90\n";
    const std::vector<TestResult> results(11, {.test = {.name = name}, .error = "the cause"});
    for (const std::string kind : {"error", "notice"}) {
      const std::string line = annotations_of(kind, results).at(0);
      const std::size_t title = line.find("title=") + 6;
      const std::size_t message = line.find("::", title) + 2;
      EXPECT_LE(message - 2 - title, 255U);
      EXPECT_LE(line.size() - message, 4096U);
      EXPECT_GT(line.size() - message, 4090U);
      EXPECT_TRUE(line.substr(message).starts_with(kind == "error" ? "the cause" : "1 more"));
      EXPECT_EQ(only_printable(line), line);
      std::string rest = line;
      for (const char* escape : {"%25", "%0A", "%3A"}) rest = replace_all(rest, escape, "");
      EXPECT_EQ(rest.find('%'), std::string::npos) << shift;
    }
  }
}

class StepSummary : public LanderProject {
 protected:
  StepSummary() {
    record("a", "level ../low.txt\n2\n");
    putenv(setting_.data());
  }
  ~StepSummary() override {
    static std::string cleared = "GITHUB_STEP_SUMMARY=";
    putenv(cleared.data());
  }

  std::string summary = files.write("summary", "");
  std::string passed = "### Movement tests passed\n\n1 test: 1 identical\n";

 private:
  /// Windows has no `setenv`, and `putenv` keeps the string.
  std::string setting_ = "GITHUB_STEP_SUMMARY=" + summary;
};

TEST_F(StepSummary, KeepsWhatTheStepWroteBefore) {
  const std::string like_a_script = "level one";
  files.write("summary", like_a_script);
  EXPECT_EQ(run({"test", tests, "--markdown", summary}).exit, 0);
  EXPECT_EQ(run({"verify", tests, "--markdown", tests + "/../summary"}).exit, 0);
  EXPECT_EQ(read_file(summary), like_a_script + "\n\n" + passed +
                                    "\n\n### Replay checks passed\n\n1 replay: 1 identical\n");

  const std::string other = files.write("other.md", "old");
  EXPECT_EQ(run({"test", tests, "--markdown", other}).exit, 0);
  EXPECT_EQ(read_file(other), passed);
}

TEST_F(StepSummary, NeverGrowsPastAMebibyte) {
  const std::size_t most = (1U << 20U) - passed.size() - 2;
  files.write("summary", std::string(most, 'x'));
  EXPECT_EQ(run({"test", tests, "--markdown", summary}).err, "");
  EXPECT_EQ(read_file(summary).size(), 1U << 20U);

  files.write("summary", std::string(most + 1, 'x'));
  const Outcome outcome = run({"test", tests, "--markdown", summary});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_TRUE(says(outcome.err, "limit of 1 MiB"));
  EXPECT_EQ(read_file(summary).size(), most + 1);
}

TEST(Markdown, FitsAnyRoomThatIsLeft) {
  std::vector<TestResult> results;
  add_results(results, 30, Verdict::kBroken);
  const std::string counts = "### Movement tests failed\n\n30 tests: 30 broken\n";
  for (std::size_t room = 0; room < 2000; ++room) {
    const std::string text = markdown_within(room, results, {});
    ASSERT_LE(text.size(), room);
    ASSERT_EQ(text.starts_with(counts), room >= counts.size());
  }
}

std::set<std::string> attributes_of(pugi::xml_node node) {
  std::set<std::string> names;
  for (const pugi::xml_attribute attribute : node.attributes()) names.insert(attribute.name());
  return names;
}

// The xUnit plug-in refuses a file for an attribute that it doesn't know, or a fourth decimal.
TEST(JUnit, HasOnlyWhatJenkinsAccepts) {
  std::vector<TestResult> results;
  for (const Verdict verdict : {Verdict::kIdentical, Verdict::kBroken, Verdict::kError})
    add_results(results, 1, verdict);
  results[0].seconds = 1e-7;
  results[1].seconds = 0.0126;
  results[2].seconds = 1234567.5;
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(results_junit(results, {}).c_str()));

  using Names = std::set<std::string>;
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(attributes_of(suite.parent()), (Names{"name", "tests", "failures", "errors", "time"}));
  EXPECT_EQ(attributes_of(suite),
            (Names{"name", "tests", "failures", "errors", "time", "skipped"}));
  for (const pugi::xml_node test : suite) {
    EXPECT_EQ(attributes_of(test), (Names{"name", "classname", "time"}));
    if (test.first_child().empty()) continue;
    EXPECT_EQ(attributes_of(test.first_child()), (Names{"type", "message"}));
  }
  std::vector<std::string> times;
  for (const pugi::xpath_node& time : document.select_nodes("//@time"))
    times.emplace_back(time.attribute().value());
  EXPECT_EQ(times, (std::vector<std::string>{"1234567.513", "1234567.513", "0.000", "0.013",
                                             "1234567.500"}));
}

using Timing = LanderProject;

TEST_F(Timing, EveryTestAndReplayIsTimed) {
  record("a", "level ../low.txt\n2\n");
  Warnings warnings;
  const auto found = find_tests(std::vector<std::filesystem::path>{tests}, warnings);
  EXPECT_GT(run_tests(game_type<Lander>(), found, {}, warnings).at(0).seconds, 0);
  EXPECT_GT(verify_replays(game_type<Lander>(), found, {}).at(0).seconds, 0);
}

}  // namespace
}  // namespace surefoot::testing
