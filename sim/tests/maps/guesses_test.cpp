// A weak guess is either right or warned of.

#include <gmock/gmock.h>

#include "maps/fixture.hpp"

namespace surefoot::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Guesses : public Maps {
 protected:
  /// The role of the last layer's only object, and then a `?` for each warning of a guess.
  std::string verdict(const std::string& layers) {
    warnings.clear();
    std::string role = BuiltinGame::describe_level({write(row("Ground", "1") + layers)}, warnings)
                           .layers.back()
                           .role;
    for (const std::string& warning : warnings) {
      if (warning.find("[roles]") != std::string::npos) role += '?';
    }
    return role;
  }
  std::string verdict(std::string_view attributes, const std::string& key,
                      const std::string& value) {
    return verdict(objects("o", box(attributes, 0, {{key, value}})));
  }

  /// An LDtk level of 16 px entities, each given by its name, its x and its fields.
  Level load_entities(const std::vector<std::tuple<std::string, int, std::string>>& entities) {
    std::string list;
    for (const auto& [name, x, fields] : entities) {
      list += fmt::format(R"({}{{"__identifier":"{}","iid":"at{}","px":[{},0],"__pivot":[0,0],)"
                          R"("width":16,"height":16,"fieldInstances":[{}]}})",
                          list.empty() ? "" : ",", name, x, x, fields);
    }
    warnings.clear();
    return read_level({folder.write("w.ldtk", R"({"defs":{},"levels":[{"identifier":"A",
        "layerInstances":[{"__identifier":"Entities","__type":"Entities","__gridSize":16,
        "entityInstances":[)" + list + "]}]}]}")},
                      warnings);
  }
};

std::string ldtk_field(std::string_view name, std::string_view value) {
  return fmt::format(R"({{"__identifier":"{}","__value":{}}})", name, value);
}

TEST_F(Guesses, APropertyDoesNotOverruleWhatAThingIs) {
  EXPECT_EQ(verdict("type='platform'", "start", "1"), "solid");
  EXPECT_EQ(verdict("type='platform'", "start", "true"), "solid");
  EXPECT_EQ(verdict("type='player'", "canClimb", "true"), "spawn");
  EXPECT_EQ(verdict("type='player'", "damage", "1"), "spawn");
  EXPECT_EQ(verdict("type='enemy'", "canClimb", "true"), "decoration");
  EXPECT_EQ(verdict("type='enemy'", "deadly", "true"), "hazard?");
  EXPECT_EQ(verdict("type='crate'", "solid", "true"), "solid");
  EXPECT_EQ(verdict("type='platform'", "type", "oneway"), "one_way");
  EXPECT_EQ(verdict("type='tree'", "climbable", "true"), "ladder");
  EXPECT_EQ(verdict("type='cloud'", "type", "oneway"), "one_way?");
  EXPECT_EQ(verdict("type='crate'", "surface", "ice"), "ice?");
  EXPECT_EQ(verdict("", "player", "true"), "spawn?");
  EXPECT_EQ(verdict("", "playerStart", "true"), "spawn");
}

TEST_F(Guesses, AnItemsTypeIsNoRole) {
  for (const char* type : {"Ladder", "Ice", "Spike", "Player", "Block"}) {
    EXPECT_EQ(verdict("name='Item'", "type", type), "decoration") << type;
  }
  EXPECT_EQ(verdict("type='tutorial'", "type", "platforms"), "solid?");
  EXPECT_EQ(verdict(objects("Items", box("type='ladder'"))), "ladder?");
}

TEST_F(Guesses, ANameGivesWayToItsClassOrIsDoubted) {
  EXPECT_EQ(verdict(objects("o", box("type='door' name='ladders'"))), "ladder?");
  EXPECT_EQ(verdict(objects("o", box("type='platform' name='start'"))), "solid");
  EXPECT_EQ(verdict(objects("o", box("type='platform' name='finish'"))), "goal?");
  EXPECT_EQ(verdict(objects("o", box("type='platform' name='ice'"))), "ice");
}

TEST_F(Guesses, AnEnemysSpawnerIsNotThePlayers) {
  EXPECT_EQ(verdict("type='spawn'", "enemyType", "bat"), "decoration");
  EXPECT_EQ(verdict("type='spawn'", "makes", "monster"), "decoration");
  EXPECT_EQ(verdict("type='spawn'", "makes", "bat"), "spawn?");
  EXPECT_EQ(verdict("type='spawn'", "type", "spikes"), "spawn?");
  EXPECT_EQ(verdict("type='spawn'", "coins", "3"), "spawn?");
  EXPECT_EQ(verdict(objects("o", box("type='spawn' name='bat'"))), "spawn?");
  EXPECT_EQ(verdict(objects("Spawns", box("name='one'", 0, {{"enemy", "bat"}}))), "decoration");
  EXPECT_EQ(verdict("type='spawn'", "facing", "left"), "spawn");
  EXPECT_EQ(verdict("type='spawn' name='player'", "weapon", "sword"), "spawn");
}

TEST_F(Guesses, ASpawnAmongUnknownThingsMayBeTheirs) {
  EXPECT_EQ(verdict(objects("Goblins", box("type='Spawn'"))), "spawn?");
  EXPECT_EQ(verdict(objects("BatSpawns", box("name='spawn_1'"))), "spawn?");
  EXPECT_EQ(verdict(objects("Goblins", box("type='PlayerSpawn'"))), "spawn");
  EXPECT_EQ(verdict(objects("Nodes", box("type='Start'"))), "spawn");
  EXPECT_EQ(verdict(objects("Entities", box("type='Spawn'"))), "spawn");
  EXPECT_EQ(verdict(objects("Gameplay", box("type='Spawn'"))), "spawn");
}

TEST_F(Guesses, AKillingFloorKills) {
  EXPECT_EQ(verdict(objects("o", box("type='killing_floor'"))), "hazard?");
}

TEST_F(Guesses, ZeroAndEmptyTextAreNoBooleans) {
  EXPECT_EQ(verdict("type='exit'", "nextLevel", "0"), "goal");
  EXPECT_EQ(verdict("type='chest'", "nextLevel", ""), "decoration");
  EXPECT_EQ(verdict("type='door'", "nextLevel", "1"), "decoration");
  EXPECT_EQ(verdict("type='wall'", "damage", "0"), "solid");
  EXPECT_EQ(verdict("type='wall'", "sensor", ""), "solid");
  EXPECT_EQ(verdict("type='wall'", "collides", "false"), "decoration");
  // A game may still mean them so.
  EXPECT_EQ(verdict("type='wall'", "collides", "0"), "solid?");
  EXPECT_EQ(verdict("type='wall'", "lava", ""), "solid?");
  EXPECT_EQ(verdict("", "solid", ""), "decoration?");
  EXPECT_EQ(verdict("", "solid", "1"), "solid");
  EXPECT_FALSE(load(objects("Hazards", box("", 0, {{"breakable", ""}}))).hazards.at(0).breakable);
  EXPECT_EQ(load_entities({{"Exit", 0, ldtk_field("nextLevel", "0")}}).goals.size(), 1U);
  EXPECT_THAT(load_entities({{"Bat", 0, ldtk_field("exit", R"("")")}}).goals, IsEmpty());
}

TEST_F(Guesses, AListedPropertyIsAMarkUnlessItIsZero) {
  folder.write("surefoot.toml", "[roles]\nsolid = ['Ground', 'hard']");
  EXPECT_EQ(verdict("", "hard", ""), "solid");
  EXPECT_EQ(verdict("", "body.hard", "true"), "solid");
  EXPECT_EQ(verdict("", "hard", "0"), "decoration");
}

TEST_F(Guesses, MembersOfAClassCountAsProperties) {
  const auto level_with = [&](std::string_view type, std::string_view name,
                              std::string_view value) {
    return read_level(
        {folder.write("a.tmj", fmt::format(R"({{"tilewidth":8,"tileheight":8,"layers":[
        {{"type":"objectgroup","name":"o","objects":[{{"type":"{}","width":8,"height":8,
        "properties":[{{"name":"{}","type":"class","value":{}}}]}}]}}]}})",
                                           type, name, value))},
        warnings);
  };
  EXPECT_EQ(level_with("spikes", "stats", R"({"hit":{"damage":3}})").hazards.at(0).damage, 3U);
  EXPECT_THAT(level_with("wall", "physics", R"({"sensor":true})").solids, IsEmpty());
  EXPECT_TRUE(level_with("wall", "stats", R"({"surface":"ice"})").solids.at(0).ice);
  EXPECT_THAT(level_with("wall", "motion", R"({"move_x":40,"speed":5})").solids,
              ElementsAre(moving(block(0, 0, 8, 8), {40, 0}, 5)));
  EXPECT_THAT(level_with("wall", "loot", R"({"type":"spikes"})").hazards, IsEmpty());
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Guesses, ATrackIsNoWall) {
  const std::string track = objects(
      "Walls", R"(<object id="7" name="platform_1"><polyline points="0,0 0,50"/></object>)");
  const auto named_by = [&](std::string_view type, std::string_view property) {
    return verdict(objects("o", fmt::format(R"(<object type="{}" name="{}" width="8" height="8">)"
                                            "<properties><property {}/></properties></object>",
                                            type, type == "lift" ? "platform_1" : "", property)) +
                   track);
  };
  EXPECT_EQ(named_by("lift", "name='line' value='platform_1'"), "ignore");
  EXPECT_EQ(named_by("enemy", "name='patrolRoute' value='platform_1'"), "ignore");
  EXPECT_EQ(named_by("lift", "name='along' type='object' value='7'"), "ignore");
  EXPECT_EQ(named_by("switch", "name='opens' type='object' value='7'"), "solid?");
  EXPECT_EQ(named_by("lift", "name='along' value='platform_1'"), "solid?");
  EXPECT_EQ(named_by("music", "name='track' value='7'"), "solid?");
  EXPECT_EQ(named_by("lift", "name='speed' value='7'"), "solid");
}

TEST_F(Guesses, ALineKeepsTheRoleOfItsClassThoughItIsPatrolled) {
  const auto patrolled = [&](std::string_view type) {
    return verdict(objects("o", box("type='enemy'", 0, {{"patrol", "a"}})) +
                   objects("p", fmt::format("<object name='a' type='{}'>"
                                            "<polyline points='0,0 50,9'/></object>",
                                            type)));
  };
  EXPECT_EQ(patrolled("slope"), "solid?");
  EXPECT_EQ(patrolled("lava"), "hazard?");
  EXPECT_EQ(patrolled("platform_path"), "ignore");
}

TEST_F(Guesses, ASolidThatNamesATrackIsNotLeftStillInSilence) {
  const auto load_with = [&](const std::string& key, const std::string& value) {
    load(objects("Collision", box("", 0, {{key, value}}) +
                                  "<object name='a'><polyline points='0,0 0,50'/></object>"));
  };
  load_with("rail", "a");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("stands still")));
  load_with("outline", "red");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Guesses, AnLdtkPathLeadsToTheEntitiesThatItRefersTo) {
  const auto lift = [](std::string_view name, std::string_view value) {
    return ldtk_field(name, value) + "," + ldtk_field("speed", "30");
  };
  for (const char* name : {"path", "target"}) {
    const Level level = load_entities(
        {{"Platform", 0, lift(name, R"({"entityIid":"at64"})")}, {"PlatformEnd", 64, ""}});
    EXPECT_THAT(level.solids, ElementsAre(moving(block(0, 0, 16, 16), {64, 0}, 30)));
    EXPECT_THAT(level.goals, IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
  }
  const Level level = load_entities(
      {{"Platform", 0, lift("path", R"([{"entityIid":"at96"},{"entityIid":"at32"}])")},
       {"Marker", 32, ""},
       {"Exit", 96, ""}});
  EXPECT_THAT(level.solids.at(0).path, ElementsAre(Vec2{}, Vec2{96, 0}, Vec2{32, 0}));
  EXPECT_THAT(level.goals, ElementsAre(Rect{96, 0, 112, 16}));
  load_entities({{"Platform", 0, lift("path", R"({"entityIid":"elsewhere"})")}});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("entities of this level")));
}

TEST_F(Guesses, ASpawnIsWarnedOfIfTheRunStartsFarFromIt) {
  // Ground, a room 32 px high with a slope, a gap 16 px high, and a pillar.
  const std::string ground = chunk("Ground",
                                   "1,1,1,1,1,1,1,1,1,1, 0,0,0,0,1,1,1,1,1,1, 0,0,0,0,0,0,0,1,1,1,"
                                   "1,1,1,1,1,1,1,1,1,1",
                                   0, 0, 10) +
                             row("Floor", "0,4,1", -1);
  int warned = 0;
  for (int y = -40; y <= 100; y += 14) {
    for (int x = 0; x <= 160; x += 16) {
      const Level level =
          load(ground + objects("o", fmt::format("<object name='player' x='{}' y='{}'/>", x, y)));
      const Vec2 push = Playtest(level).body().position - *level.spawn;
      const double distance = std::max(std::abs(push.x), std::abs(push.y));
      if (distance <= 12) {
        EXPECT_THAT(warnings, IsEmpty()) << x << ',' << y;
      } else if (distance > 18 && !warnings.empty()) {
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("buried")));
        ++warned;
      } else {
        EXPECT_LE(distance, 18) << x << ',' << y;
      }
    }
  }
  EXPECT_GT(warned, 10);
}

TEST_F(Guesses, ABuriedSpawnCanBeConfirmed) {
  const std::string layers = objects(
      "o", "<object type='wall' width='99' height='99'/><object name='start' x='50' y='50'/>");
  load(layers);
  ASSERT_THAT(warnings, ElementsAre(HasSubstr("buried")));
  folder.write("surefoot.toml", warnings[0].substr(warnings[0].find('\n')));
  EXPECT_EQ(load(layers).spawn, (Vec2{50, 50}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Guesses, AGivenSpawnIsWarnedOfIfItIsBuriedForAnyBody) {
  // A floor from y = 100 down, under a gap 8 px high.
  const auto read_at = [&](int y) {
    const std::string path = folder.write(
        "a.toml", fmt::format("spawn = [100, {}]\n[[solid]]\nrect = [0, 100, 200, 99]\n"
                              "[[solid]]\nrect = [0, 0, 200, 92]",
                              y));
    warnings.clear();
    EXPECT_EQ(read_level({path}, warnings).solids.size(), 2U);
    return path;
  };
  read_at(112);
  EXPECT_THAT(warnings, IsEmpty());
  read_at(113);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.toml: the spawn at 100,113 is buried")));

  const std::string path = read_at(100);
  EXPECT_EQ(BuiltinGame::describe_level({path, Vec2{90, 150}}, warnings).spawn, (Vec2{90, 150}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("--spawn: the spawn at 90,150 is buried")));

  folder.write("surefoot.toml", "[level.'a.toml']\nspawn = [100, 150]");
  read_at(100);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("100,150 is buried")));
  read_at(150);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Guesses, ManyDoubtsHideNeitherTheSpawnsNorTheirNumber) {
  std::string things;
  for (int i = 0; i < 20; ++i) things += box(fmt::format("name='trap{}'", i));
  load(objects("o", things + box("name='entrance'")));
  EXPECT_THAT(warnings, Contains(HasSubstr("guessed spawn")));
  EXPECT_THAT(warnings, Contains(HasSubstr("21 in all")));
}

}  // namespace
}  // namespace surefoot::testing
