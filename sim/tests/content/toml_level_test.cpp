#include <gtest/gtest.h>

#include "support/playtest.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/content/level_file.hpp"

namespace surefoot::testing {
namespace {

Level level_from(std::string_view text) {
  Scratch scratch;
  Warnings warnings;
  return read_level({scratch.write("a.toml", text)}, warnings);
}

constexpr std::string_view kEverything = R"(spawn = [1, 2.5]
[[solid]]
rect = [0, 10, 20, 5]
one_way = true
surface = "Ice"
path = [[0, 0], [0, -100]]
speed = 60
[[solid]]
polygon = [[0, 0], [4, 0], [4, 0], [0, 3], [0, 0]]
[[solid]]
rect = [0, 7, 9, 0]
[[ladder]]
rect = [1, 2, 3, 4]
[[hazard]]
polyline = [[0, 0], [5, 5]]
damage = 2
breakable = true
[[goal]]
rect = [5, 6, 7, 8]
)";

TEST(TomlLevel, SaysWhereASpawnBelongs) {
  const std::string error = error_from([] { return level_from("[[goal]]\nspawn = [0, 0]"); });
  EXPECT_TRUE(error.ends_with(":2: 'spawn' is inside a table here; move it to the top of the file"))
      << error;
}

TEST(TomlLevel, ReadsEveryKeyAndCleansShapes) {
  Solid lift = moving(one_way(block(0, 10, 20, 5)), {0, -100}, 60);
  lift.ice = true;
  const Level expected{
      .spawn = Vec2{1, 2.5},
      .solids = {lift, polygon({{0, 0}, {4, 0}, {0, 3}}), {Shape{{{0, 7}, {9, 7}}, false}}},
      .ladders = {{1, 2, 4, 6}},
      .hazards = {{Shape{{{0, 0}, {5, 5}}, false}, 2, true}},
      .goals = {{5, 6, 12, 14}}};
  EXPECT_EQ(level_from(kEverything), expected);
}

TEST(TomlLevel, NamesTheLineAndTheCause) {
  std::string too_many;
  for (int i = 0; i < 257; ++i) too_many += "[[hazard]]\nrect = [0, 0, 1, 1]\nbreakable = true\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"spawn = [1]", ":1: 'spawn' needs 2 numbers"},
      {"spawn = [1,5, 2]", "decimal comma"},
      {"spawn = [0, 4000001]", ":1: 'spawn' goes past the limit"},
      {"spawn = [nan, 0]", "a.toml:1:"},
      {"\n[[solids]]", "did you mean 'solid'"},
      {"[solid]\nrect = [0, 0, 1, 1]", ":1: start each solid with [[solid]]"},
      {"\n[[solid]]\none_way = true", ":2: give this table exactly one"},
      {"[[solid]]\nrect = [0, 0, -1, 1]", ":2: 'rect' has a negative size"},
      {"[[solid]]\nrect = [3, 3, 0, 0]", ":2: this shape is a single point"},
      {"[[solid]]\npolygon = [[0, 0], [1, 1]]", ":2: 'polygon' needs at least 3"},
      {"[[solid]]\nrect = [0, 0, 1, 1]\nsurface = 'icy'", ":3: unknown surface"},
      {"[[solid]]\nrect = [0, 0, 1, 1]\nspeed = 3", ":3: a moving platform needs both"},
      {"[[hazard]]\nrect = [0, 0, 1, 1]\ndamage = 0.5", ":3: 'damage' must be a whole"},
      {too_many, ":769: this goes past the limit of 256"},
  };
  for (const auto& bad : cases) {
    const std::string message = error_from([&] { return level_from(bad.first); });
    EXPECT_NE(message.find(bad.second), std::string::npos) << message;
  }
}

TEST(LevelRequest, ReplacesTheSpawnAndEveryGoal) {
  Warnings warnings;
  const Level level = read_level({{}, Vec2{-3, 4}, Rect{0, 0, 1, 1}}, warnings);
  EXPECT_EQ(level.spawn, (Vec2{-3, 4}));
  EXPECT_EQ(level.goals, (std::vector<Rect>{{0, 0, 1, 1}}));
  EXPECT_FALSE(level.solids.empty());
}

TEST(BuiltinGame, RefusesALevelWithoutASpawn) {
  Scratch scratch;
  Warnings warnings;
  const std::string path = scratch.write("a.toml", "");
  const std::string message = error_from([&] { return BuiltinGame::load_level({path}, warnings); });
  EXPECT_NE(message.find("has no spawn"), std::string::npos) << message;
}

TEST(StoredLevel, ReadsBackWholeAndRefusesEveryCut) {
  const Level level = level_from(kEverything);
  const std::string bytes = encode_level(level);
  EXPECT_EQ(decode_level(bytes), level);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(static_cast<void>(decode_level(bytes.substr(0, size))), Error) << size;
  }
  EXPECT_THROW(static_cast<void>(decode_level(bytes + '\0')), Error);
}

}  // namespace
}  // namespace surefoot::testing
