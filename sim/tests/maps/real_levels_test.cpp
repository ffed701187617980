// Other people's maps, against facts from an independent reader. $SUREFOOT_LEVELS names the folder
// that holds them and their facts.json.

#include <gmock/gmock.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/playtest.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/content/level_file.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

class RealLevels : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* set = std::getenv("SUREFOOT_LEVELS");  // NOLINT(concurrency-mt-unsafe)
    if (set == nullptr) GTEST_SKIP() << "set SUREFOOT_LEVELS to a folder with a facts.json";
    folder = set;
  }

  template <class Check>
  void for_each_level(Check check) {
    const json facts = json::parse(read_file(folder / "facts.json"));
    ASSERT_FALSE(facts.at("levels").empty());
    for (const json& level : facts.at("levels")) {
      std::string name = level.at("file");
      if (level.contains("level")) name += "#" + level.at("level").get<std::string>();
      SCOPED_TRACE(name);
      check(level, LevelRequest{folder / name});
    }
  }

  fs::path folder;
  Warnings warnings;
};

TEST_F(RealLevels, HaveTheRightCountsAndSpawn) {
  for_each_level([&](const json& facts, const LevelRequest& request) {
    const LevelDescription level = BuiltinGame::describe_level(request, warnings);
    std::map<std::string, std::size_t> in_layer;
    std::map<std::string, std::size_t> cells;
    std::map<std::string, std::size_t> objects;
    std::size_t all_objects = 0;
    for (const LayerRole& row : level.layers) {
      in_layer[row.layer] += row.cells;
      cells[row.role] += row.cells;
      objects[row.role] += row.objects;
      all_objects += row.objects;
    }
    const json by_layer = facts.value("nonzero_cells_by_layer", json::object());
    for (const auto& [layer, count] : by_layer.items()) EXPECT_EQ(in_layer[layer], count) << layer;
    if (facts.contains("objects")) {
      EXPECT_EQ(all_objects, facts.at("objects"));
    }
    if (facts.contains("format_only")) return;

    const json kinds = facts.value("cells_by_kind", facts.value("intgrid_counts", json::object()));
    const json things = facts.value("objects_by_kind", json::object());
    const json& solid_cells = facts.at("solid_cells");
    EXPECT_EQ(cells["solid"], solid_cells.is_null() ? json(0) : solid_cells);
    EXPECT_EQ(cells["ladder"], kinds.value("ladder", 0U));
    EXPECT_EQ(cells["hazard"], kinds.value("hazard", 0U));
    EXPECT_EQ(objects["hazard"], things.value("hazard", 0U));
    if (solid_cells.is_null()) {
      // The facts take any `floating` as one-way, even this map's nine that say "false".
      const unsigned denied = request.path.filename() == "sandbox2.tmx" ? 9 : 0;
      EXPECT_EQ(objects["solid"], things.value("solid", 0U) + denied);
      EXPECT_EQ(objects["one_way"], things.value("oneway", 0U) - denied);
    }

    std::optional<Vec2> feet;
    for (const std::vector<double> box : facts.at("spawn_boxes_xyxy")) {
      feet = Vec2{(box[0] + box[2]) / 2, box[3]};
    }
    EXPECT_EQ(level.spawn, feet);
  });
}

TEST_F(RealLevels, EveryDropLandsOnItsSurface) {
  for_each_level([&](const json& facts, const LevelRequest& request) {
    Level level = read_level(request, warnings);
    for (const json& probe : facts.at("drop_probes")) {
      level.spawn = Vec2{probe.at("x"), probe.at("y")};
      Playtest game(level);
      EXPECT_TRUE(game.wait(60).body().on_floor) << probe;
      EXPECT_NEAR(game.y(), probe.at("surface_y"), 0.25) << probe;
    }
  });
}

TEST_F(RealLevels, XmlAndJsonGiveTheSameLevel) {
  for (const std::string map : {"tiny-platformer/level", "format-pytiled/all_layer_types/map"}) {
    const Level level = read_level({folder / (map + ".tmx")}, warnings);
    EXPECT_FALSE(level.solids.empty());
    EXPECT_EQ(read_level({folder / (map + ".json")}, warnings), level);
  }
}

TEST_F(RealLevels, AMissingLevelFileIsNamed) {
  const Scratch copy;
  const fs::path project = copy.path("SeparateLevelFiles.ldtk");
  fs::copy_file(folder / "ldtk/SeparateLevelFiles.ldtk", project);
  EXPECT_THAT(error_from([&] { return read_level({project}, warnings); }),
              ::testing::HasSubstr("World_Level_0.ldtkl"));
}

}  // namespace
}  // namespace surefoot::testing
