// Every report leads with the first failure in time.

#include "cli/check_support.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/html/ticks.hpp"
#include "harness/suite/searches.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

/// Under a gravity of 1 the lander is at 9, 7, 4 and 0, and so crashes on tick 4.
class FailureOrder : public LanderProject {
 protected:
  void break_test(const std::string& lines) {
    record("a", "level ../low.txt\n" + lines);
    retune("1");
  }

  std::string cause() {
    EXPECT_EQ(run({"test", tests, "--junit", files.path("r.xml")}).exit, 1);
    const std::string xml = read_file(files.path("r.xml"));
    const std::size_t start = xml.find("message=\"") + 9;
    return xml.substr(start, xml.find('"', start) - start);
  }
};

TEST_F(FailureOrder, IsByTickThenByLineWithInferencesLast) {
  break_test("12\nexpect sink < 3\nexpect never sink = 3\nexpect not crashed\n");
  const auto failures = json_of({"test", tests})["tests"][0]["failures"];
  std::vector<std::string> order;
  for (const auto& failure : failures) {
    order.push_back(failure["tick"].dump() + " " + failure["expect"].get<std::string>());
  }
  EXPECT_EQ(order, (std::vector<std::string>{"3 never sink = 3", "4 never crashed", "12 sink < 3",
                                             "12 not crashed", "12 eventually landed"}));
  const std::string text = run({"test", tests}).out;
  EXPECT_LT(text.find("never sink = 3"), text.find("must not die"));
  EXPECT_LT(text.find("must not die"), text.find("sink < 3"));
  EXPECT_EQ(cause(), "expect never sink = 3 failed at tick 3");
}

TEST_F(FailureOrder, ADeathComesBeforeALaterLine) {
  break_test("12\nexpect sink < 3\n");
  EXPECT_EQ(cause(), "now dies at tick 4");
  EXPECT_TRUE(says(run({"sweep", tests, "--vary", "world.gravity=0.25,1"}).out,
                   "a breaks: now dies at tick 4\n"));
}

TEST_F(FailureOrder, ALineThatFailsWithTheDeathDoesNotHideIt) {
  break_test("12\nexpect never sink = 4\n");
  EXPECT_EQ(cause(), "now dies at tick 4, and expect never sink = 4 failed at tick 4");
}

TEST_F(FailureOrder, ADeathIsToldWithoutAGolden) {
  files.write("tests/a.inputs", "level ../low.txt\n12\nexpect landed\n");
  retune("1");
  EXPECT_EQ(cause(), "dies at tick 4, and expect landed failed at tick 12");
  EXPECT_TRUE(says(run({"test", tests}).out, "the run dies at tick 4\n"));
  EXPECT_EQ(json_of({"test", tests})["tests"][0]["died"], 4);
}

TEST_F(FailureOrder, ADeathAsRecordedIsNoCause) {
  retune("1");
  break_test("12\n");
  files.write("tests/a.inputs", "level ../low.txt\n12\nexpect sink = 5\n");
  EXPECT_EQ(cause(), "expect sink = 5 failed at tick 12");
}

TEST(FirstCause, IsASearchOrANarrowJumpOnlyIfThatIsEarlier) {
  const auto broken_at = [](std::uint64_t tick) {
    return TestResult{.test = {.script = "a"},
                      .verdict = Verdict::kBroken,
                      .failures = {{.expectation = {.text = "x", .place = "a:9"}, .tick = tick}}};
  };
  SearchReport search;
  search.expectation.line = {.tick = 20, .text = "escapable", .place = "a:5"};
  JumpReport jump{.too_narrow = true};
  jump.now.tick = 20;
  for (const std::uint64_t tick : {19U, 21U}) {
    TestResult searched = broken_at(tick);
    searched.searches = {std::make_shared<const SearchReport>(search)};
    EXPECT_EQ(line_at_fault(searched), tick < 20 ? 9U : 5U);
    EXPECT_EQ(brief_cause(searched).starts_with("expect x failed"), tick < 20);
    const std::string text = format_result(searched, {});
    EXPECT_EQ(text.find("a:9") < text.find("a:5"), tick < 20);

    TestResult narrow = broken_at(tick);
    narrow.jumps = {jump};
    EXPECT_EQ(brief_cause(narrow).starts_with("expect x failed"), tick < 20);
    EXPECT_EQ(format_result(narrow, {}).find("the first failure is") == std::string::npos,
              tick < 20);
  }
}

TEST(FirstCause, IsTheEarliestOfADeathALineASearchAndAJumpInEveryOrder) {
  std::array<std::uint64_t, 4> ticks{10, 20, 30, 40};
  const std::array<std::string, 4> starts{"now dies", "expect x", "'expect escapable",
                                          "first jump"};
  do {
    SearchReport search;
    search.expectation.line = {.tick = ticks[2], .text = "escapable"};
    TestResult result{
        .test = {.has_golden = true},
        .failures = {{.expectation = {.text = "x", .place = "a:9"}, .tick = ticks[1]}}};
    result.diff.actual.fate.died = ticks[0];
    result.searches = {std::make_shared<const SearchReport>(search)};
    result.jumps = {{.too_narrow = true}};
    result.jumps[0].now.tick = ticks[3];
    const std::string& start = starts.at(std::ranges::min_element(ticks) - ticks.begin());
    EXPECT_TRUE(brief_cause(result).starts_with(start)) << brief_cause(result);
    result.repair = Repair{.edits = {{}}};
    EXPECT_TRUE(brief_cause(result).starts_with(start)) << brief_cause(result);
  } while (std::next_permutation(ticks.begin(), ticks.end()));
}

TEST(FirstCause, ComesBeforeTheEditsOfARepair) {
  TestResult result{.failures = {{.expectation = {.text = "x", .place = "a:9"}, .tick = 7}}};
  const Edit route{Edit::Kind::kSearch, 2, 3, 4};
  result.repair = Repair{.edits = {route}};
  result.repair->origins = {0, 1, 1, 1, 1, 3};
  EXPECT_TRUE(brief_cause(result).starts_with("expect x failed at tick 7; repaired: a new route"));
  EXPECT_EQ(html::repaired_tick_of(*result.repair, route), 2U);
}

}  // namespace
}  // namespace surefoot::testing
