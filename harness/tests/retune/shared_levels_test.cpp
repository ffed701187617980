#include "harness/run/setup/shared_levels.hpp"

#include "core/read_log.hpp"
#include "retune/support.hpp"

namespace surefoot::testing {
namespace {

class SharedLevels : public ::testing::Test {
 protected:
  SharedLevels() { write_tileset(16); }

  void write_tileset(int height) {
    scratch.write("maps/rock.tsx", fmt::format(R"(<tileset name="rock" tilewidth="16"
        tileheight="{}" tilecount="1" columns="1"/>)",
                                               height));
  }

  static std::string expected(const Recipe& recipe) {
    Warnings warnings;
    return BuiltinGame::load_level({recipe.level, recipe.spawn, recipe.goal}, warnings);
  }

  Scratch scratch;
  GameType game = game_type<BuiltinGame>();
  std::string map = scratch.write("maps/a.tmx", R"(
      <map width="2" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="rock.tsx"/>
      <layer name="Collision" width="2" height="1"><data encoding="csv">1,0</data></layer>
      <objectgroup><object id="1" name="player" x="8" y="0"><point/></object></objectgroup></map>)");
};

TEST_F(SharedLevels, AreReadOnceWhereverTheSpawnAndGoalAre) {
  SetupLoader loader(game);
  std::vector<FileAsRead> read;
  for (const double x : {1.0, -0.0, 2.5}) {
    const Recipe both{.level = map, .spawn = Vec2{x, 3}, .goal = Rect{x, 4, 9, 9}};
    for (const Recipe& recipe : {both, Recipe{.level = map}}) {
      const std::string bytes = expected(recipe);
      const ReadLog log(read);
      EXPECT_EQ(loader.load(recipe, scratch.path()).setup.level, bytes);
    }
  }
  EXPECT_EQ(read.size(), 4U) << "a map and a tileset, with the overrides and without";
}

struct MarkedGame : BuiltinGame {
  using BuiltinGame::BuiltinGame;
  static std::string load_level(const LevelRequest& request, Warnings& warnings) {
    return "mine" + BuiltinGame::load_level(request, warnings);
  }
};

TEST_F(SharedLevels, LeaveAGamesOwnLoaderAlone) {
  game.load_level = MarkedGame::load_level;
  for (const GameType& own : {game, game_type<MarkedGame>()}) {
    SetupLoader loader(own);
    for (const double x : {1.0, 2.0}) {
      const Recipe recipe{.level = map, .spawn = Vec2{x, 0}};
      EXPECT_EQ(loader.load(recipe, scratch.path()).setup.level, "mine" + expected(recipe));
    }
  }
}

TEST_F(SharedLevels, LoadedAfreshFollowEveryFile) {
  const Recipe recipe{.level = map};
  const auto load = [&] { return load_afresh(game, recipe, scratch.path()).setup.level; };
  std::string before;
  const auto expect_a_change = [&] {
    EXPECT_EQ(load(), expected(recipe));
    EXPECT_NE(std::exchange(before, load()), expected(recipe));
  };
  expect_a_change();
  write_tileset(32);
  expect_a_change();
  scratch.write("surefoot.toml", "[level.\"maps/a.tmx\"]\nspawn = [1, 1]\n");
  expect_a_change();
  scratch.write("maps/surefoot.toml", "[level.\"a.tmx\"]\nspawn = [2, 2]\n");
  expect_a_change();
  std::filesystem::remove(scratch.path("maps/rock.tsx"));
  EXPECT_NE(error_from(load), "no error");
  write_tileset(48);
  expect_a_change();
}

}  // namespace
}  // namespace surefoot::testing
