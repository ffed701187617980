#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "content/roles/merge.hpp"
#include "maps/fixture.hpp"

namespace surefoot::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST_F(Maps, NamesAreReadByTheirWords) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"spawn", {"player_start", "mainPlayer", "PLAYER", "playerspawn", "Spawn Point", "Hero1"}},
      {"hazard", {"Spikes", "killZone", "Don't Touch", "Player Death Zones", "LAVA"}},
      {"one_way", {"OneWayPlatform", "jump-through", "one_way", "semisolids"}},
      {"ladder", {"Ladders", "climbable"}},
      {"ice", {"IceBlock", "slippery"}},
      {"goal", {"exit", "LevelEnd", "player_exit"}},
      {"solid", {"Walls", "Colliders", "boundaries"}},
      {"decoration",
       {"EnemySpawn", "player_bullet", "background", "collectibles", "ExitSign", "playground",
        "CameraBounds", "no_collision", "Dice", "Door", "skill", "Wall_shadows"}}};
  for (const auto& [role, names] : cases) {
    for (const std::string& name : names) {
      EXPECT_EQ(role_of(name), role) << name;
      EXPECT_THAT(std::exchange(warnings, {}), ::testing::Each(HasSubstr("no spawn"))) << name;
    }
  }
}

TEST_F(Maps, OnlyMarkedTilesOutsideSceneryCollide) {
  const Level level = load(row("Background", "2,3", 4) + row("Ground", "2,2,1,6,3"));
  EXPECT_THAT(level.solids, ElementsAre(block(0, 0, 32, 16)));
  EXPECT_THAT(level.hazards, ElementsAre(Hazard{block(64, 0, 16, 16).shape}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Maps, ArtOverACollisionLayerIsSilentButArtElsewhereIsNot) {
  EXPECT_EQ(load(row("Collision", "1,1") + row("Ground", "1,1")).solids.size(), 1U);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(load(row("Collision", "1,1") + row("Platforms", "1,1", 5)).solids.size(), 1U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(solid = ["Collision", "Platforms"])")));
}

TEST_F(Maps, TheLinesOfAWarningSettleItAndChangeNothing) {
  const std::string layers = row("Ground", "1") + row("Bombs", "1", 2) + row("Lava", "1", 4);
  const Level guessed = load(layers);
  ASSERT_THAT(warnings, ElementsAre(HasSubstr(R"(hazard = ["Bombs", "Lava"])")));
  folder.write("surefoot.toml", warnings[0].substr(warnings[0].find('\n')));
  EXPECT_EQ(load(layers), guessed);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Maps, AListReplacesTheGuessForItsRoleOnly) {
  folder.write("surefoot.toml", "[roles]\nsolid = ['foreground', 'Grund']\nhazard = ['floor']");
  const Level level = load(row("Foreground", "1") + row("Floor", "1", 2) + row("Walls", "1", 4) +
                           row("Lava", "1", 6) + row("Ladders", "1", 8));
  EXPECT_THAT(level.solids, ElementsAre(block(0, 0, 16, 16)));
  EXPECT_THAT(level.hazards, ElementsAre(Hazard{block(0, 32, 16, 16).shape}));
  EXPECT_EQ(level.ladders.size(), 1U);
  EXPECT_THAT(warnings, IsEmpty());
  static_cast<void>(BuiltinGame::describe_level({folder.path("map.tmx")}, warnings));
  EXPECT_THAT(warnings, Contains(HasSubstr("nothing here is called 'Grund'")));
}

TEST_F(Maps, AMisspeltProjectKeyGetsTheNearest) {
  folder.write("surefoot.toml", "[roles]\nhazzard = ['x']");
  EXPECT_THAT(error_from([&] { return load(""); }),
              AllOf(HasSubstr("surefoot.toml:2"), HasSubstr("'hazard'")));
}

TEST_F(Maps, TheProjectGivesAnyLevelASpawnAndAFlagWins) {
  const std::string path = folder.write("maps/a#1.toml", "spawn = [1, 1]");
  folder.write("surefoot.toml", "[level.'maps/a#1.toml']\nspawn = [5, 6]\ngoal = [1, 2, 3, 4]");
  EXPECT_EQ(read_level({path}, warnings).spawn, (Vec2{5, 6}));
  EXPECT_THAT(read_level({path}, warnings).goals, ElementsAre(Rect{1, 2, 4, 6}));
  EXPECT_EQ(read_level({path, Vec2{7, 8}}, warnings).spawn, (Vec2{7, 8}));
}

TEST_F(Maps, TheFirstLdtkLevelAnswersToBothItsPaths) {
  const std::string path = folder.path("w.ldtk");
  std::filesystem::copy_file("replays/corpus/levels/tower.ldtk", path);
  for (const std::string key : {"w.ldtk", "w.ldtk#Foot"}) {
    folder.write("surefoot.toml", "[level.'" + key + "']\nspawn = [5, 6]");
    EXPECT_EQ(read_level({path}, warnings).spawn, (Vec2{5, 6}));
    EXPECT_EQ(read_level({path + "#Foot"}, warnings).spawn, (Vec2{5, 6}));
    EXPECT_NE(read_level({path + "#Top"}, warnings).spawn, (Vec2{5, 6}));
  }
}

TEST_F(Maps, TheFormatIsFoundInAnyCaseOrByContent) {
  for (const char* name : {"a.TMX", "b.xml", "c#d.tmx"}) {
    EXPECT_EQ(read_level({write(row("Ground", "1"), name)}, warnings).solids.size(), 1U);
  }
  EXPECT_THAT(error_from([&] { return read_level({folder.path("a.TMX#x")}, warnings); }),
              HasSubstr("remove '#x'"));
}

TEST_F(Maps, SeveralSpawnsAreAWarningUnlessOneIsClearlyMeant) {
  EXPECT_EQ(load(objects("o", box("name='spawn'") + box("name='PlayerStart'", 64))).spawn,
            (Vec2{80, 116}));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(load(objects("o", box("name='player'", 64) + box("name='player'"))).spawn,
            (Vec2{16, 116}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("[level.\"map.tmx\"]\n  spawn = [16, 116]")));
  EXPECT_EQ(load(objects("Enemies", box("name='spawn'"))).spawn, std::nullopt);
}

TEST_F(Maps, PlatformsMoveByOffsetsOrAlongALine) {
  const Solid lift = moving(block(0, 100, 32, 16), {0, -50}, 30);
  EXPECT_THAT(load(objects("Platforms", box("", 0, {{"moveY", "-50"}, {"speed", "30"}}))).solids,
              ElementsAre(lift));
  const std::string line = R"(<object id="7" x="9" y="9"><polyline points="0,0 0,-50"/></object>)";
  EXPECT_THAT(
      load(objects("Collision", box("", 0, {{"path", "7"}, {"speed", "30"}}) + line)).solids,
      ElementsAre(lift));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(load(objects("Platforms", box("", 0, {{"change_y", "1"}}))).solids,
              ElementsAre(block(0, 100, 32, 16)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("stands still")));
}

TEST_F(Maps, HazardsHaveDamageAndAtMost256Break) {
  std::string crates;
  for (int i = 0; i < 256; ++i) crates += box("", 40 * i, {{"damage", "2"}, {"breakable", "true"}});
  EXPECT_EQ(load(objects("Hazards", crates)).hazards.at(255),
            (Hazard{block(10200, 100, 32, 16).shape, 2, true}));
  crates += box("", -40, {{"breakable", "true"}});
  EXPECT_THAT(error_from([&] { return load(objects("Hazards", crates)); }),
              AllOf(HasSubstr("map.tmx:"), HasSubstr("256 breakable")));
}

TEST_F(Maps, TilesPastTheCoordinateLimitAreRefused) {
  EXPECT_THAT(error_from([&] { return load(row("Ground", "1", 250'000)); }),
              HasSubstr("4,000,000"));
}

TEST_F(Maps, EachRoleMergesInItsOwnWay) {
  const Level level = load(row("Ground", "5,5,5", -4) + chunk("Ladders", "1,1,1,1", 4, 0, 2) +
                           chunk("OneWay", "1,1,1,1", 0, 0, 2));
  EXPECT_THAT(level.solids, ElementsAre(block(0, -56, 48, 8), one_way(block(0, 0, 32, 16)),
                                        one_way(block(0, 16, 32, 16))));
  EXPECT_THAT(level.ladders, ElementsAre(Rect{64, 0, 80, 32}, Rect{80, 0, 96, 32}));
}

TEST_F(Maps, RepaintingAndReorderingChangeNothing) {
  const Level level = load(row("Decor", "1,0,0") + row("Ground", "1,1,1") +
                           objects("Walls", box("") + box("", 64)));
  EXPECT_EQ(level.solids.size(), 3U);
  EXPECT_EQ(load(objects("Walls", box("", 64) + box("")) + row("Ground", "7,0,8") +
                 row("Floor", "0,1,1") + row("Decor", "3,2,4")),
            level);
}

TEST_F(Maps, AFlippedTileKeepsItsShape) {
  EXPECT_THAT(load(chunk("Ground", "2147483652", 2, 5, 1)).solids,
              ElementsAre(polygon({{32, 80}, {48, 96}, {32, 96}})));
}

TEST_F(Maps, ATileObjectHangsFromItsBottomAndClassIsType) {
  const std::string size = R"( x="64" y="128" width="32" height="16"/>)";
  EXPECT_THAT(load(objects("o", R"(<object class="solid" gid="1")" + size)).solids,
              ElementsAre(block(64, 112, 32, 16)));
  EXPECT_THAT(load(objects("o", R"(<object type="solid")" + size)).solids,
              ElementsAre(block(64, 128, 32, 16)));
}

TEST_F(Maps, ANegativeChunkIsStoodOn) {
  std::string cells = "0";
  for (int i = 1; i < 256; ++i) cells += i < 240 ? ",0" : ",1";
  Level level = load(chunk("Ground", cells, -16, -16, 16));
  level.spawn = Vec2{-128, -64};
  EXPECT_EQ(Playtest(level).wait(60).y(), -16);
}

std::vector<int> raster(const std::vector<Rect>& rects) {
  std::vector<int> covers;
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) {
      covers.push_back(
          static_cast<int>(std::count_if(rects.begin(), rects.end(), [&](const Rect& r) {
            return contains(r, Rect::sized(x, y, 1, 1));
          })));
    }
  }
  return covers;
}

TEST(Merging, CoversEachCellOnceHoweverTheAreaWasCut) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 dice(seed);
    const auto roll = [&](unsigned sides) { return static_cast<double>(dice() % sides); };
    std::vector<Rect> rects(1 + seed % 30);
    for (Rect& rect : rects) rect = Rect{0, 0, 1 + roll(4), 1 + roll(4)} + Vec2{roll(12), roll(12)};
    std::vector<int> covered = raster(rects);
    std::vector<Rect> cells;
    for (int i = 0; int& count : covered) {
      const std::div_t at = std::div(i++, 16);
      count = std::min(count, 1);
      if (count == 1) cells.push_back(Rect::sized(at.rem, at.quot, 1, 1));
    }
    ASSERT_EQ(raster(merge_area(rects, "map")), covered) << seed;
    ASSERT_EQ(merge_area(cells, "map"), merge_area(rects, "map")) << seed;
  }
}

}  // namespace
}  // namespace surefoot::testing
