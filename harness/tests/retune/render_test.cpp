#include <gif_lib.h>

#include <memory>
#include <pugixml.hpp>

#include "cli/render/canvas.hpp"
#include "cli/render/culling.hpp"
#include "retune/support.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

using Render = Retune;

struct Animation {
  int width = 0;
  int height = 0;
  int frames = 0;
  /// The rightmost column of the character, on each frame where it moved.
  std::vector<int> places;
};

Animation read_gif(const std::string& path) {
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), nullptr));
  if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw Error(path, "isn't a GIF");
  Animation animation{gif->SWidth, gif->SHeight, gif->ImageCount, {}};
  for (const SavedImage& image : std::span(gif->SavedImages, gif->ImageCount)) {
    const GifImageDesc& area = image.ImageDesc;
    int rightmost = -1;
    for (int at = 0; at < area.Width * area.Height; ++at) {
      const GifColorType colour = area.ColorMap->Colors[image.RasterBits[at]];
      if (colour.Red == 0x58 && colour.Blue == 0xFF)
        rightmost = std::max(rightmost, at % area.Width);
    }
    if (rightmost >= 0) animation.places.push_back(rightmost);
  }
  return animation;
}

TEST_F(Render, AGifPlaysTheRunInRealTime) {
  record(kTwoGaps, kTwoJumps);
  const std::string path = files.path("run.GIF");
  ASSERT_EQ(
      run({"render", golden, "-o", path, "--from", "60", "--to", "180", "--width", "320"}).exit, 0);
  const Animation animation = read_gif(path);
  EXPECT_EQ(animation.width, 320);
  EXPECT_EQ(animation.frames, 2 * 25 + 1);
  ASSERT_EQ(std::ssize(animation.places), animation.frames);
  EXPECT_TRUE(std::ranges::is_sorted(animation.places));
  EXPECT_GT(animation.places.back() - animation.places.front(), 250);
}

TEST_F(Render, ALongRunIsSpedUpAndAnEmptyOneIsOneFrame) {
  const std::string path = files.path("run.gif");
  record(kTwoGaps, "level ../level.toml\n");
  ASSERT_EQ(run({"render", golden, "-o", path}).exit, 0);
  EXPECT_EQ(read_gif(path).frames, 1);
  record(kTwoGaps, "level ../level.toml\n9000\n");
  EXPECT_TRUE(says(run({"render", golden, "-o", path, "--width", "160"}).err, "sped up"));
  EXPECT_EQ(read_gif(path).frames, 30 * 25 + 1);
}

TEST_F(Render, TheViewKeepsUpWithASpedUpRun) {
  record("spawn = [0, 0]\n[[solid]]\nrect = [-100, 0, 200000, 64]\n",
         "level ../level.toml\n36000 right\n");
  const std::string path = files.path("run.gif");
  ASSERT_EQ(run({"render", golden, "-o", path, "--width", "160"}).exit, 0);
  // The trail has the character's colour, and would reach the edge behind one that left.
  EXPECT_LT(std::ranges::max(read_gif(path).places), 155);
}

TEST_F(Render, AnSvgNamesEachRunAndItsFate) {
  if (!kIsPosix) GTEST_SKIP() << "Windows forbids this name";
  record(kTwoGaps, kTwoJumps);
  const std::string ghost = files.path("<b>&weak.replay");
  ASSERT_EQ(run({"record", script, "--set", "jump.speed=300", "-o", ghost}).exit, 0);
  const std::string path = files.path("runs.svg");
  ASSERT_EQ(run<PlainGame>({"render", golden, ghost, "-o", path}).exit, 0);
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_file(path.c_str()));
  EXPECT_TRUE(svg.select_node("//text[starts-with(., 'run: finished at tick')]"));
  EXPECT_TRUE(svg.select_node("//text[starts-with(., '<b>&weak: died at tick')]"));
}

TEST_F(Render, ATallLevelIsNoStrip) {
  record("spawn = [70, 0]\n[[solid]]\nrect = [0, 3000, 140, 200]\n", "level ../level.toml\n600\n");
  const std::string path = files.path("fall.svg");
  ASSERT_EQ(run({"render", golden, "-o", path}).exit, 0);
  // Its floor, at twice its size.
  EXPECT_TRUE(says(read_file(path), "h280v400"));
  ASSERT_EQ(run({"render", golden, "-o", files.path("fall.gif"), "--width", "160"}).exit, 0);
  EXPECT_GT(read_gif(files.path("fall.gif")).height, 160);
}

TEST_F(Render, RefusesAnotherFormatAndARangeOutsideTheRun) {
  record(kTwoGaps, kTwoJumps);
  EXPECT_TRUE(says(run({"render", golden, "-o", files.path("a.png")}).err, ".svg or a .gif"));
  EXPECT_EQ(run({"render", golden, "-o", files.path("a.svg"), "--from", "999"}).exit, 2);
  EXPECT_FALSE(std::filesystem::exists(files.path("a.svg")));
}

TEST_F(Render, ASweepsChartHasABarForEachRange) {
  record(kTwoGaps, kTwoJumps);
  const std::string path = files.path("sweep.svg");
  const auto bars = [&](const Words& more) {
    Words words{"sweep", tests, "--svg", path, "--vary", "jump.speed=200,250,385,420"};
    words.insert(words.end(), more.begin(), more.end());
    run(words);
    pugi::xml_document svg;
    EXPECT_TRUE(svg.load_file(path.c_str()));
    Words titles;
    for (const auto& title : svg.select_nodes("//rect/title"))
      titles.emplace_back(title.node().child_value());
    return titles;
  };
  const Words repaired = bars({"--repair", "--budget", "200000"});
  ASSERT_EQ(repaired.size(), 6);
  EXPECT_TRUE(says(read_file(path), "holds after a repair"));
  EXPECT_EQ(Words(repaired.begin(), repaired.begin() + 3),
            (Words{"broken: 200 to 250", "repaired: 385 to 385", "holds: 420 to 420"}));
  EXPECT_EQ(bars({"--vary", "run.max_speed=100,300"}),
            (Words{"broken: 200 to 420", "broken: 200 to 385", "holds: 420 to 420"}));
  EXPECT_FALSE(says(read_file(path), "holds after a repair"));
}

TEST_F(Render, AReportCallsAWindowRecordedOnlyIfThereIsAGolden) {
  record(kTwoGaps, kTwoJumps);
  const std::string path = files.path("report.html");
  const auto page = [&] {
    run({"test", tests, "--set", "jump.speed=425", "--html", path});
    return read_file(path);
  };
  EXPECT_TRUE(says(page(), "<th>Jump at</th><th>Recorded</th>"));
  std::filesystem::remove(golden);
  EXPECT_TRUE(says(page(), "<th>Jump at</th><th>Before</th>"));
}

TEST(Culling, AViewHasTheFiguresThatComeNearItHoweverWideTheLevel) {
  std::vector<Rect> views;
  for (int i = 0; i < 100; ++i) views.push_back(Rect::sized(10 * i + 1, 0, 30, 10));
  for (const int tiles : {200, 2000}) {
    Drawing level;
    for (int i = 0; i < tiles; ++i) level.rect(Look::kSolid, Rect::sized(10 * i, 0, 10, 10));
    const auto visible = render::figures_in_views(level, views, 0.5);
    const auto with_margin = render::figures_in_views(level, views, 2);
    ASSERT_EQ(visible.size(), views.size());
    for (std::size_t i = 1; i < views.size(); ++i) {
      const Figure* first = &level.figures[i];
      EXPECT_EQ(visible[i], (std::vector{first, first + 1, first + 2, first + 3})) << i;
      EXPECT_EQ(with_margin[i].size(), 5U) << i;
    }
  }
}

TEST(Canvas, FillsAnOutlineThatWandersOffBothSides) {
  // A bar over the top row, and a hook that comes in from the left to cover the last row's start.
  const std::vector<Vec2> outline{{-9, 0}, {7, 0},  {8, 5},  {9, -3}, {12, 9}, {6, 8},  {5, 1},
                                  {-2, 1}, {-4, 7}, {-3, 2}, {1, 2},  {1, 3},  {-2, 3}, {-9, 9}};
  render::Canvas canvas(2, 3, 0);
  canvas.fill(outline, 0xFF);
  EXPECT_EQ(canvas.pixels(), (std::vector<render::Colour>{0xFF, 0xFF, 0, 0, 0xFF, 0}));
}

TEST(Canvas, CoversPixelsInProportion) {
  render::Canvas canvas(3, 1, 0x000000);
  canvas.fill(Rect{-5, -5, 1.5, 5}, 0xFF8040);
  EXPECT_EQ(canvas.pixels(), (std::vector<render::Colour>{0xFF8040, 0x7F4020, 0x000000}));
}

}  // namespace
}  // namespace surefoot::testing
