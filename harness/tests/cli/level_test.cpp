#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "harness/report/command_reports.hpp"
#include "harness/report/markup.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "support/walker.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

struct Surveyor : Walker {
  using Walker::Walker;

  static LevelDescription describe_level(const LevelRequest& request, Warnings& warnings) {
    LevelDescription level{.spawn = request.spawn,
                           .layers = {{"Rock\nface", "solid", "its name", 12, 0}},
                           .shapes = 2};
    if (request.goal) level.goals = {*request.goal};
    level.drawing.rect(Look::kOneWay, {0, 0, 100, 10});
    warnings.emplace_back("a doubt");
    return level;
  }
};

TEST(LevelCommand, ListsEachLayerWithItsRule) {
  const Outcome outcome = run_cli(game_type<Surveyor>(), {"level", "a.map", "--spawn=-1,2.5"});
  EXPECT_EQ(outcome.out,
            "layer      role   cells  objects  rule\n"
            "Rock face  solid     12        -  its name\n\n"
            "shapes  2\nspawn   -1,2.5\ngoal    none\n");
  EXPECT_EQ(outcome.err, "warning: a doubt\n");
}

TEST(LevelCommand, PrintsJson) {
  std::string json =
      run_cli(game_type<Surveyor>(), {"level", "a.map", "--json", "--goal", "1,2,3,4"}).out;
  std::erase_if(json, [](char letter) { return letter == ' ' || letter == '\n'; });
  EXPECT_EQ(json,
            R"({"spawn":null,"goals":[[1,2,3,4]],"shapes":2,"layers":[{"layer":"Rock\nface",)"
            R"("role":"solid","rule":"itsname","cells":12,"objects":0}],"warnings":["adoubt"]})");
}

TEST(LevelCommand, NamesTheHookThatAGameLacks) {
  const Outcome outcome = run_cli(game_type<Walker>(), {"level", "a.map"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_NE(outcome.err.find("describe_level"), std::string::npos);
}

TEST(LevelCommand, DrawsTheLevelButNeverOverIt) {
  if (!kIsPosix) GTEST_SKIP() << "Windows forbids this name";
  Scratch folder;
  const std::string map = folder.write("<a>.map", "mine");
  EXPECT_EQ(run_cli(game_type<Surveyor>(), {"level", map, "--svg", map}).exit, 2);
  EXPECT_EQ(read_file(map), "mine");

  ASSERT_EQ(run_cli(game_type<Surveyor>(), {"level", map, "--svg", folder.path("a.svg")}).exit, 0);
  const std::string svg = read_file(folder.path("a.svg"));
  EXPECT_NE(svg.find("<title>&lt;a&gt;.map</title>"), std::string::npos);
  EXPECT_NE(svg.find(R"(<path class="one-way" d="M20 64h300v30h-300z"/>)"), std::string::npos);
  EXPECT_NE(svg.find(">one-way</text>"), std::string::npos);
  EXPECT_EQ(svg.find(">hazard</text>"), std::string::npos);
}

TEST(Svg, PolygonsThatShareAPathWindTheSameWay) {
  Drawing drawing;
  drawing.polygon(Look::kSolid, {{0, 0}, {1, 0}, {1, 1}});
  drawing.polygon(Look::kSolid, {{1, 1}, {1, 0}, {0, 0}});
  EXPECT_NE(level_svg({.drawing = drawing}, "").find(R"("M20 64h3v3zM20 64h3v3z")"),
            std::string::npos);
}

TEST(Svg, LeavesOutWhatHasNoPlace) {
  Drawing drawing;
  drawing.rect(Look::kSolid, {0, 0, 1, 1});
  drawing.polygon(Look::kProp, {{0, 0}, {std::numeric_limits<double>::infinity(), 0}, {1, 1}});
  const std::string svg = level_svg({.drawing = drawing}, "");
  EXPECT_NE(svg.find(R"("M20 64h3v3h-3z")"), std::string::npos);
  EXPECT_EQ(svg.find(">prop</text>"), std::string::npos);
}

TEST(Markup, KeepsOnlyWhatXmlCanHold) {
  EXPECT_EQ(escape_xml("<é&\"😀'>\n"), "&lt;é&amp;&quot;😀&#39;&gt;\n");
  EXPECT_EQ(escape_xml("g\x01h\xFFi\xC0\xAFj\xED\xA0\x80k\xEF\xBF\xBFl\xE2\x82"), "ghijkl");
}

}  // namespace
}  // namespace surefoot::testing
