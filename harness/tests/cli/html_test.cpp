// What `--html` writes for a game that neither draws nor can be measured. tests/browser opens the
// page of one that does.

#include <stdexcept>

#include "cli/check_support.hpp"
#include "harness/report/html/ticks.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

struct Placeless : Lander {
  using Lander::Lander;
  static const GameInfo& info() {
    static const GameInfo game = [] {
      GameInfo info = Lander::info();
      info.roles = {};
      return info;
    }();
    return game;
  }
};

/// Its ground is as wide as the level file is long.
struct Drawn : Lander {
  explicit Drawn(const surefoot::Setup& setup) : Lander(setup), width(setup.level.size()) {}
  void draw_level(Drawing& drawing) const {
    drawing.rect(Look::kSolid, {0, 0, static_cast<double>(width), 1});
    drawing.rect(Look::kGoal, {0, 5, 1, 6});
  }
  void draw(Drawing& /*drawing*/) const {}
  std::size_t width;
};

struct CannotDraw : Drawn {
  using Drawn::Drawn;
  void draw(Drawing& /*drawing*/) const { throw std::runtime_error("no <canvas>"); }
};

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class HtmlReport : public LanderProject {
 protected:
  /// Without the style and the script.
  template <class G = Lander>
  std::string page(int exit, std::vector<std::string> flags = {}, const char* command = "test") {
    flags.insert(flags.begin(), {command, tests, "--html", files.path("report.html")});
    const Outcome outcome = run<G>(flags);
    EXPECT_EQ(outcome.exit, exit) << outcome.err;
    const std::string html = read_file(files.path("report.html"));
    const std::size_t body = html.find("<body>");
    return html.substr(body, html.find("<script") - body);
  }

  const std::string fall = "level ../low.txt\n12\n";
};

TEST_F(HtmlReport, SaysSoWhenThereIsNothingToShow) {
  record("fall", fall);
  EXPECT_TRUE(says(page(0), "<h1>1 test passed</h1>"));
  EXPECT_EQ(occurrences(page(0), "<figure"), 0);
  EXPECT_TRUE(says(page(0, {}, "verify"), "<h1>1 replay passed</h1>"));
  EXPECT_TRUE(says(page(0, {"--shard", "2/2"}), "<h1>No tests in this shard</h1>"));
}

TEST_F(HtmlReport, PutsTheWorstFirstAndGroupsTheChanges) {
  record("a-drifts", "level ../high.txt\n5\n");
  record("b-crashes", fall);
  record("c-mars", "level ../high.txt\ntuning mars\n5\n");
  files.write("tests/d-new.inputs", fall);
  files.write("tests/e-error.inputs", "level ../low.txt\n5 fly\n");
  const std::string html = page(2, {"--set", "world.gravity=2"});
  std::size_t at = 0;
  for (const char* name : {"e-error", "b-crashes", "a-drifts", "c-mars", "d-new"}) {
    at = html.find(std::string("\"name\">") + name, at);
    ASSERT_NE(at, std::string::npos) << name;
  }
  EXPECT_TRUE(says(html, "In 2 tests: <code>a-drifts</code>, <code>b-crashes</code>"));
  EXPECT_TRUE(says(html, "<td>0.5</td><td><b>2</b></td><td>▲ +300%</td>"));
  EXPECT_EQ(occurrences(html, "Feel"), 0);
  EXPECT_EQ(occurrences(html, "class=\"scene\""), 4);
  // It falls 2, 4 and 6.
  EXPECT_TRUE(says(html, "dies at <span data-seek=\"3\">"));
}

TEST_F(HtmlReport, StartsWithTheFirstFailureInTime) {
  record("fall", fall + "expect landed\n");
  const auto expect_death_first = [&](const std::string& words) {
    // It falls 2, 4 and 6, and so crashes long before the script's line is judged.
    const std::string html = page(1, {"--set", "world.gravity=2"});
    EXPECT_TRUE(says(html, R"(<span class="cause">)" + words + R"( at <span data-seek="3">)"));
    const std::size_t list = html.find(R"(<ul class="failures">)");
    ASSERT_NE(list, std::string::npos);
    EXPECT_EQ(html.find("data-seek=", list), html.find(R"(data-seek="3")", list));
  };
  expect_death_first("now dies");
  // Without a golden, nothing in the intent forbids the death.
  std::filesystem::remove(files.path("tests/fall.replay"));
  expect_death_first("dies");
}

TEST(HtmlTicks, LinksOnlyTheTicksThatASentenceIsAbout) {
  EXPECT_EQ(html::with_links("tick 5 <b>: 57 at tick 57, not tick 570", {57}),
            R"(tick 5 &lt;b&gt;: 57 at <span data-seek="57">tick 57</span>, not tick 570)");
  EXPECT_EQ(html::with_links("ticks 3 to 9: now 9 ticks", {3, 9}),
            R"(ticks <span data-seek="3">3</span> to <span data-seek="9">9</span>: now 9 ticks)");
  EXPECT_EQ(html::with_links("x is -1.5e-14 ", {}),
            R"(x is <span class="number">-1.5e-14</span> )");
}

TEST_F(HtmlReport, ShowsTheGoldenThatAnUpdateReplaced) {
  record("fall", fall);
  retune("0.3");
  const std::string html = page(0, {"--update"});
  // 0.25 * 45 and 0.3 * 36 are the first falls of over 10.
  EXPECT_TRUE(says(html, "finishes at <span data-seek=\"9\">"));
  EXPECT_TRUE(says(html, "finishes at <span data-seek=\"8\">"));
  EXPECT_TRUE(says(html, "<td>0.25</td><td><b>0.3</b></td>"));
}

TEST_F(HtmlReport, PlotsTheDifferingFieldOfAGameWithNoPosition) {
  record<Placeless>("fall", fall);
  retune("0.3");
  EXPECT_TRUE(says(page<Placeless>(1), "<code>altitude</code>, from 0 at the bottom to 10"));
}

TEST_F(HtmlReport, DrawsALevelOnceAndOutlinesWhatChangedInIt) {
  for (const char* name : {"a", "b", "c"}) record<Drawn>(name, fall);
  files.write("low.txt", "9");
  const std::string html = page<Drawn>(1);
  EXPECT_EQ(occurrences(html, "<g id=\"s"), 2);
  EXPECT_TRUE(says(html, R"(<g id="s2"><path class="look solid" d="M0 0h2v1h-2z"/></g>)"));
  EXPECT_EQ(occurrences(html, R"(<g class="old-level"><use href="#s2")"), 3);
}

TEST_F(HtmlReport, KeepsTheVerdictWhenDrawingFails) {
  record("fall", fall);
  retune("0.3");
  EXPECT_TRUE(says(page<CannotDraw>(0, {"--allow-drift"}), "<code>no &lt;canvas&gt;</code>"));
}

TEST_F(HtmlReport, StaysSmallForALongRun) {
  files.write("high.txt", "1e10");
  record("long", "level ../high.txt\n72000\n");
  retune("0.26");
  const std::string html = page(1);
  EXPECT_TRUE(says(html, "one tick in 37 is drawn"));
  EXPECT_LT(html.size(), 200'000);
}

}  // namespace
}  // namespace surefoot::testing
