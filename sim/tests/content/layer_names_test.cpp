// Names from other games that join a word of one role to a word of another.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "content/roles/map_level.hpp"
#include "content/tiled/tiled.hpp"

namespace surefoot {
namespace {

/// A floor, and `layer` above it.
Level level_with(const std::string& layer, Warnings& warnings) {
  const Map map = read_tiled_map(
      R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"/>
<layer name="Ground" width="1" height="3"><data encoding="csv">0,0,1</data></layer>)" +
          layer + "</map>",
      "map", warnings);
  return level_from_map(map, {}, "map", warnings).level;
}

std::string tiles(std::string_view name) {
  return fmt::format(
      R"(<layer name="{}" width="1" height="3"><data encoding="csv">1,0,0</data></layer>)", name);
}

std::string object(std::string_view layer, std::string_view name) {
  return fmt::format(
      R"(<objectgroup name="{}"><object name="{}" width="16" height="16"/></objectgroup>)", layer,
      name);
}

TEST(LayerNames, AThemeBeforeARoleIsThatRoleWithAWarning) {
  for (const char* name : {"Cloud Platforms", "flower_platform", "PlantWalls"}) {
    Warnings warnings;
    EXPECT_EQ(level_with(tiles(name), warnings).solids.size(), 2U) << name;
    EXPECT_EQ(warnings.size(), 1U) << name;
  }
  for (const char* name : {"Platform Flowers", "Background Cloud Platforms"}) {
    Warnings warnings;
    EXPECT_EQ(level_with(tiles(name), warnings).solids.size(), 1U) << name;
  }
}

TEST(LayerNames, ArtAroundThePlayerIsNoSpawn) {
  Warnings warnings;
  EXPECT_FALSE(level_with(tiles("Below Player") + tiles("Above Player"), warnings).spawn);
}

TEST(LayerNames, AnExitDoorIsAGoal) {
  Warnings warnings;
  EXPECT_EQ(level_with(object("Objects", "ExitDoor"), warnings).goals.size(), 1U);
}

TEST(LayerNames, AStrangerAmongSpawnsRaisesADoubt) {
  Warnings warnings;
  EXPECT_TRUE(level_with(object("Spawns", ""), warnings).spawn);
  EXPECT_TRUE(warnings.empty());
  EXPECT_TRUE(level_with(object("Spawns", "slime"), warnings).spawn);
  EXPECT_EQ(warnings.size(), 1U);
}

}  // namespace
}  // namespace surefoot
