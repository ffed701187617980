#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"

namespace surefoot::testing {
namespace {

TEST(Description, OffersTheLargestLayerAsTheMissingGround) {
  Scratch folder;
  folder.write("surefoot.toml", "roles.solid = []");
  const std::string map = folder.write("map.tmx", R"(
    <map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="all" tilewidth="16" tileheight="16" tilecount="1"/>
      <layer name="Decoration" width="3" height="1"><data encoding="csv">0,1,0</data></layer>
      <layer name="Ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer>
    </map>)");
  Warnings warnings;
  EXPECT_EQ(BuiltinGame::describe_level({map}, warnings).shapes, 0U);
  EXPECT_THAT(warnings, ::testing::Contains(::testing::EndsWith(R"(solid = ["Ground"])")));
}

}  // namespace
}  // namespace surefoot::testing
