#include <gtest/gtest.h>

#include <cstdlib>

#include "content/ldtk/ldtk.hpp"
#include "content/maps/json_file.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {
namespace {

using testing::error_from;
using Names = std::vector<std::string>;

constexpr const char* kDefinitions = R"("defs": {
  "layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "Hazards"}],
              "intGridValues": [{"value": 2, "identifier": "lava", "groupUid": 1},
                                {"value": 1, "identifier": "rock"}]},
             {"uid": 2, "tilePivotY": 1, "intGridValues": [{"identifier": "old"}]}],
  "entities": [{"uid": 3, "width": 10, "height": 20, "pivotX": 0.5, "pivotY": 1}],
  "tilesets": [{"uid": 4, "tileGridSize": 16, "enumTags": [{"enumValueId": "Ice", "tileIds": [5]}],
                "customData": [{"tileId": 6, "data": "sharp\ndamage = 2"},
                               {"tileId": 7, "data": "{\"collides\": true}"}]}]})";

/// A level with one layer of 2 by 2 cells of 8 px, moved by (3, -4).
std::string level_with(const std::string& layer, const std::string& name = "One") {
  return R"({"identifier": ")" + name + R"(", "layerInstances": [{)" + layer +
         R"(, "__identifier": ")" + name + R"(", "__gridSize": 8, "__cWid": 2, "__cHei": 2,
         "layerDefUid": 1, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -4}]})";
}

std::string project_with(const std::string& members) {
  return "{" + members + ", " + kDefinitions + "}";
}

Map read(const std::string& text, std::string_view name = "", const std::string& path = "w.ldtk") {
  Warnings warnings;
  return read_ldtk_map(text, path, name, warnings);
}

Map read_layer(const std::string& layer) {
  return read(project_with(R"("levels": [)" + level_with(layer) + "]"));
}

const Tile& tile_at(const MapLayer& layer, std::size_t cell) {
  return layer.tiles.at(layer.chunks.at(0).cells.at(cell) - 1);
}

/// Each tile that was placed, in order, with its box in the level.
std::vector<Tile> placed_tiles(const MapLayer& layer) {
  std::vector<Tile> tiles;
  for (const Chunk& chunk : layer.chunks) {
    for (double column = chunk.column; const std::uint32_t cell : chunk.cells) {
      Tile& tile = tiles.emplace_back(layer.tiles.at(cell - 1));
      tile.box = tile.box + (layer.origin +
                             Vec2{column++, static_cast<double>(chunk.row)} * layer.cell_size.x);
    }
  }
  return tiles;
}

std::vector<Rect> boxes_of(const Map& map) {
  std::vector<Rect> boxes;
  for (const Tile& tile : placed_tiles(map.layers.at(0))) boxes.push_back(tile.box);
  return boxes;
}

::testing::AssertionResult holds(const std::string& text, std::string_view part) {
  return ::testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

TEST(Ldtk, IntGridValuesHaveTheirNamesAndGroups) {
  const MapLayer layer = read_layer(R"("__type": "IntGrid", "intGridCsv": [0,2,1,1])").layers.at(0);
  EXPECT_EQ(layer.origin, (Vec2{3, -4}));
  EXPECT_EQ(layer.cell_size, (Vec2{8, 8}));
  EXPECT_EQ(layer.chunks.at(0).cells.at(0), 0U);
  EXPECT_EQ(tile_at(layer, 1).labels.name, "lava");
  EXPECT_EQ(tile_at(layer, 1).labels.classes, Names{"Hazards"});
  EXPECT_EQ(tile_at(layer, 3).labels.properties.at("value"), "1");
}

TEST(Ldtk, TheOldIntGridCountsFromZero) {
  const Map map =
      read_layer(R"("__type": "IntGrid", "layerDefUid": 2, "intGrid": [{"coordId": 2, "v": 0}])");
  EXPECT_EQ(tile_at(map.layers.at(0), 2).labels.name, "old");
}

TEST(Ldtk, StackedTilesEachKeepTheirOwnTagsAndCustomData) {
  const Map map = read_layer(R"("__type": "Tiles", "layerDefUid": 2, "__tilesetDefUid": 4,
      "gridTiles": [{"px": [8,0], "t": 5}, {"px": [8,0], "t": 6}, {"px": [8,0], "t": 0},
                    {"px": [-1,8], "t": 7}])");
  const std::vector<Tile> tiles = placed_tiles(map.layers.at(0));
  ASSERT_EQ(tiles.size(), 4U);
  EXPECT_EQ(tiles[0].labels.classes, Names{"Ice"});
  EXPECT_EQ(tiles[1].labels.classes, Names{"sharp"});
  EXPECT_EQ(tiles[1].labels.properties.at("damage"), "2");
  EXPECT_EQ(tiles[2].labels.classes, Names{});
  EXPECT_EQ(tiles[2].box, tiles[0].box);
  EXPECT_EQ(tiles[3].labels.properties.at("collides"), "true");
  EXPECT_EQ(tiles[3].box, (Rect{2, -4, 18, 12}));
}

TEST(Ldtk, ALargeTileFlipsAboutItsCell) {
  const Map map = read_layer(R"("__type": "Tiles", "__tilesetDefUid": 4, "gridTiles": [
      {"px": [8,8], "f": 0}, {"px": [8,8], "f": 1}, {"px": [8,8], "f": 2}, {"px": [8,8], "f": 3}])");
  // The cell is from (11, 4) to (19, 12).
  EXPECT_EQ(
      boxes_of(map),
      (std::vector<Rect>{{11, 4, 27, 20}, {3, 4, 19, 20}, {11, -4, 27, 12}, {3, -4, 19, 12}}));
}

TEST(Ldtk, TilesAreCutOffAtTheEdgesOfTheLevel) {
  std::string level = level_with(R"("__type": "AutoLayer", "autoLayerTiles": [
      {"px": [0,0]}, {"px": [8,8]}, {"px": [16,8]}, {"px": [-16,8]}, {"px": [0,24]}])");
  level.insert(1, R"("pxWid": 16, "pxHei": 16, )");
  EXPECT_EQ(boxes_of(read(project_with(R"("levels": [)" + level + "]"))),
            (std::vector<Rect>{{3, 0, 11, 4}, {11, 4, 16, 12}}));
}

TEST(Ldtk, TilesPaintedOverAnIntGridKeepTheirTags) {
  const Map map = read_layer(R"("__type": "IntGrid", "intGridCsv": [1,0,0,0],
      "__tilesetDefUid": 4, "autoLayerTiles": [{"px": [0,0], "t": 5}])");
  EXPECT_EQ(tile_at(map.layers.at(1), 0).labels.classes, Names{"Ice"});
}

TEST(Ldtk, EntitiesHangFromTheirPivots) {
  const Map map = read_layer(R"("__type": "Entities", "entityInstances": [
      {"__identifier": "Lift", "px": [40,50], "__pivot": [1,0.5], "width": 30, "height": 8,
       "__tags": ["solid"], "fieldInstances": [
         {"__identifier": "speed", "__value": 1.5}, {"__identifier": "unset", "__value": null},
         {"__identifier": "to", "__value": {"entityIid": "abc"}},
         {"__identifier": "path", "__value": [{"cx": 1, "cy": 2}, null, {"cx": 0, "cy": 0}]}]},
      {"__identifier": "Old", "px": [40,50], "defUid": 3}])");
  const MapObject& lift = map.layers.at(0).objects.at(0);
  EXPECT_EQ(bounds_of(lift.outline), (Rect{13, 42, 43, 50}));
  EXPECT_EQ(lift.labels.classes, Names{"solid"});
  EXPECT_EQ(lift.labels.properties,
            (std::map<std::string, std::string>{{"speed", "1.5"}, {"to", "abc"}}));
  EXPECT_EQ(lift.points.at("path"), (std::vector<Vec2>{{15, 16}, {7, 0}}));
  EXPECT_EQ(bounds_of(map.layers.at(0).objects.at(1).outline), (Rect{38, 26, 48, 46}));
}

TEST(Ldtk, FindsALevelAmongWorlds) {
  const auto level = [](const char* name) { return level_with(R"("__type": "Entities")", name); };
  const std::string text = project_with(
      R"("worlds": [{"identifier": "A", "levels": [)" + level("Start") + "," + level("Cave") +
      R"(]}, {"identifier": "B", "levels": [)" + level("Cave") + "," + level("Tower") + "]}]");
  EXPECT_EQ(read(text).layers.at(0).labels.name, "Start");
  EXPECT_EQ(read(text, "Tower").layers.at(0).labels.name, "Tower");
  EXPECT_EQ(read(text, "B/Cave").layers.at(0).labels.name, "Cave");
  EXPECT_TRUE(read(text, "A/Start").is_first);
  EXPECT_FALSE(read(text, "Tower").is_first);
  EXPECT_TRUE(holds(error_from([&] { return read(text, "Cave"); }), "'#A/Cave' or '#B/Cave'"));
  EXPECT_TRUE(holds(error_from([&] { return read(text, "Towr"); }), "did you mean 'Tower'"));
}

TEST(Ldtk, ASeparateLevelAndItsProjectNeedEachOther) {
  testing::Scratch folder;
  const std::string project =
      project_with(R"("levels": [{"identifier": "One", "externalRelPath": "w/One.ldtkl"}])");
  const auto from_project = [&] { return read(project, "", folder.path("w.ldtk")); };
  EXPECT_TRUE(holds(error_from(from_project), "w/One.ldtkl, which is missing"));

  const std::string level = level_with(R"("__type": "IntGrid", "intGridCsv": [2,0,0,0])");
  const std::string path = folder.write("w/One.ldtkl", level);
  EXPECT_EQ(tile_at(from_project().layers.at(0), 0).labels.name, "lava");
  EXPECT_TRUE(holds(error_from([&] { return read(level, "", path); }), "PROJECT.ldtk#One"));
  folder.write("w.ldtk", project);
  EXPECT_EQ(tile_at(read(level, "", path).layers.at(0), 0).labels.name, "lava");
}

TEST(Ldtk, RefusesWhatItCannotRead) {
  const auto error = [](const std::string& members) {
    return error_from([&] { return read_layer(R"("__type": "IntGrid", )" + members); });
  };
  EXPECT_TRUE(holds(error(R"("intGridCsv": [1])"), "w.ldtk:1: 'intGridCsv' has 1 values for 4"));
  EXPECT_TRUE(holds(error("\"intGridCsv\": [1,\n\n-1]"), "w.ldtk:3: 'intGridCsv' holds -1"));
  EXPECT_TRUE(holds(error(R"("intGrid": [{"coordId": 4, "v": 0}])"), "out of range"));
  EXPECT_TRUE(holds(error(R"("__cWid": 4001, "__cHei": 4000)"), "16 million tiles"));
  EXPECT_TRUE(holds(error(R"("__gridSize": 3000000)"), "4,000,000 px"));
  EXPECT_TRUE(holds(error("\n\"a\": 1e999"), "w.ldtk:2: this isn't valid JSON"));
}

TEST(JsonFile, RefusesTheSixtyFifthLevelOfNesting) {
  const auto error = [](std::size_t depth) {
    const std::string text = std::string(depth, '[') + R"("[\"[")" + std::string(depth, ']');
    return error_from([&] { return JsonFile(text, "a.json"); });
  };
  EXPECT_EQ(error(64), "no error");
  EXPECT_TRUE(holds(error(65), "a.json:1: this is over the limit of 64 levels"));
}

TEST(JsonFile, SkipsBlanksOnlyBetweenTokens) {
  const auto error = [](const std::string& text) {
    return error_from([&] { return JsonFile(text, "a.json"); });
  };
  EXPECT_EQ(error("[ \r\n\t\"a\\\"  b\" \n ]\n\n"), "no error");
  EXPECT_TRUE(holds(error("[1 \n\n 2\n\n]"), "a.json:3: this isn't valid JSON"));
  EXPECT_TRUE(holds(error("[\n\n\"a\\\" \nb\"]"), "a.json:3: this isn't valid JSON"));
}

TEST(JsonFile, ReadsEscapesAndKeepsNumbersAsWritten) {
  const JsonFile file(R"({"a\u0062": "\"\u00e9\ud83d\ude00\\", "n": [-1.50e1, 0.1, {"]": "}"}],
                          "last": true})",
                      "a.json");
  EXPECT_EQ(file.root().at("ab").string(), "\"\u00E9\U0001F600\\");
  Names items;
  for (const Json& item : file.root().items("n")) items.push_back(item.text());
  EXPECT_EQ(items, (Names{"-1.50e1", "0.1", R"({"]": "}"})"}));
  EXPECT_EQ(file.root().at("last").place(), "a.json:2");
  const JsonFile half(R"("\udc00")", "a.json");
  EXPECT_TRUE(
      holds(error_from([&] { return half.root().string(); }), "a.json:1: this isn't valid"));
}

TEST(JsonFile, RefusesEveryPartOfADocument) {
  const std::string text = R"({"a": [1.5e3, "b\n", null], "c": {}})";
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_TRUE(holds(error_from([&] { return JsonFile(text.substr(0, size), "a.json"); }),
                      "a.json:1: this isn't valid JSON"));
  }
}

TEST(JsonFile, RefusesTooManyTilesBeforeReadingThem) {
  std::string text = R"({"data": [)";
  text.resize(text.size() + 2 * kTileLimit.most + 1, '0');
  for (std::size_t at = text.find('0') + 1; at < text.size(); at += 2) text[at] = ',';
  EXPECT_TRUE(holds(error_from([&] { return JsonFile(text, "a.json"); }), "16 million tiles"));
}

TEST(Ldtk, SampleProjectsMatchTheirFacts) {
  const char* folder = std::getenv("SUREFOOT_LEVELS");
  if (folder == nullptr) GTEST_SKIP() << "set SUREFOOT_LEVELS to a folder with facts.json";
  const std::filesystem::path root = folder;
  const std::string text = read_text_file(root / "facts.json");
  const JsonFile facts(text, "facts.json");
  int checked = 0;
  for (const Json& fact : facts.root().items("levels")) {
    const std::filesystem::path path = root / fact.at("file").string();
    if (path.extension() != ".ldtk") continue;
    SCOPED_TRACE(fact.place());
    std::map<std::string, std::int64_t> counts;
    std::vector<Rect> players;
    for (const MapLayer& layer :
         read(read_text_file(path), fact.at("level").string(), path).layers) {
      for (const MapObject& object : layer.objects) {
        if (object.labels.name == "Player") players.push_back(bounds_of(object.outline));
      }
      if (layer.labels.name != fact.at("solid_layer").string()) continue;
      for (const std::uint32_t cell : layer.chunks.at(0).cells) {
        if (cell != 0) ++counts[layer.tiles.at(cell - 1).labels.name];
      }
    }
    std::map<std::string, std::int64_t> expected;
    for (const Json& count : fact.at("intgrid_counts").members()) {
      expected[count.key()] = count.integer();
    }
    EXPECT_EQ(counts, expected);
    std::vector<Rect> spawns;
    for (const Json& box : fact.items("spawn_boxes_xyxy")) {
      std::vector<double> edges;
      for (const Json& edge : box.items()) edges.push_back(edge.number());
      spawns.push_back({edges.at(0), edges.at(1), edges.at(2), edges.at(3)});
    }
    EXPECT_EQ(players, spawns);
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace surefoot
