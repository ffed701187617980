// What `test` keeps and draws for a report.

#include "harness/suite/loaded_test.hpp"
#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

using Costs = Retune;

class DrawingGame : public PlainGame {
 public:
  static inline int levels_drawn = 0;

  explicit DrawingGame(const Setup& setup)
      : PlainGame(setup), speed_(setup.params.at("run.max_speed")) {}

  /// It depends on the tuning, as a level may.
  void draw_level(Drawing& drawing) const {
    ++levels_drawn;
    drawing.rect(Look::kSolid, Rect::sized(0, 400, speed_, 32));
  }
  void draw(Drawing& /*drawing*/) const {}

 private:
  double speed_;
};

TEST_F(Costs, AReportDrawsALevelOnceForEachSetupHoweverManyTestsPlayIt) {
  for (const char* name : {"a", "b", "c"}) {
    files.write(fmt::format("tests/{}.inputs", name), "level ../level.toml\n20 right\n");
  }
  record(kTwoGaps, "level ../level.toml\n20 right\n");
  retune("run.max_speed = 77");
  DrawingGame::levels_drawn = 0;
  const std::string page = files.path("report.html");
  EXPECT_EQ(run<DrawingGame>({"test", tests, "--html", page}).exit, 1);
  EXPECT_EQ(DrawingGame::levels_drawn, 2);
  const std::string html = read_file(page);
  EXPECT_NE(html.find("h77v32"), std::string::npos);
  EXPECT_EQ(html.find("h77v32"), html.rfind("h77v32"));
  EXPECT_TRUE(says(html, "the level as recorded"));
}

TEST_F(Costs, ATestLoadedWithoutItsRecordedRunIsOtherwiseTheSame) {
  record(kTwoGaps, kTwoJumps);
  const GameType game = game_type<BuiltinGame>();
  const LoadedTest whole = load_test(game, nullptr, golden);
  const LoadedTest light = load_test(game, nullptr, golden, {}, RecordedRun::kSkip);
  EXPECT_TRUE(whole.recorded);
  EXPECT_FALSE(light.recorded);
  EXPECT_EQ(light.inputs, whole.inputs);
  EXPECT_EQ(light.before, whole.before);
  EXPECT_EQ(light.tick_rate, 60);
  ASSERT_EQ(light.intent.size(), 2U);
  EXPECT_EQ(light.intent[0].text, "never dead");
  EXPECT_EQ(light.intent[1].text, "eventually finished");
}

}  // namespace
}  // namespace surefoot::testing
