#include "content/tiled/tiled.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <cstdlib>

#include "content/maps/json_file.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using testing::error_from;
using ::testing::HasSubstr;
using testing::Scratch;
using Points = std::vector<Vec2>;

Map read(std::string_view text, const std::filesystem::path& path = "map") {
  Warnings warnings;
  return read_tiled_map(std::string(text), path, warnings);
}

std::string refusal(std::string_view text, const std::filesystem::path& path = "map") {
  return error_from([&] { return read(text, path); });
}

/// A map of 16 px cells whose `body` starts on line 2. Tile 1 is a slope, `width` by 16.
std::string tmx(std::string_view body, std::string_view options = "", int width = 16) {
  return fmt::format(
      R"(<map orientation="orthogonal" tilewidth="16" tileheight="16">)"
      R"(<tileset firstgid="1" tilewidth="{0}" tileheight="16" tilecount="4" {1}>)"
      R"(<tile id="0" type="slope"><objectgroup><object><polygon points="0,16 {0},0 {0},16"/>)"
      "</object></objectgroup></tile></tileset>\n{2}</map>",
      width, options, body);
}

std::string row(std::string_view attributes, std::string_view data, int width = 2) {
  return fmt::format(R"(<layer width="{}" height="1"><data {}>{}</data></layer>)", width,
                     attributes, data);
}

Tile tile_of(std::uint32_t gid, std::string_view options = "", int width = 16) {
  const std::string layer = row(R"(encoding="csv")", std::to_string(gid), 1);
  return read(tmx(layer, options, width)).layers.at(0).tiles.at(0);
}

MapObject object_of(std::string_view object, std::string_view options = "") {
  const std::string layer = fmt::format("<objectgroup>{}</objectgroup>", object);
  return read(tmx(layer, options)).layers.at(0).objects.at(0);
}

std::string dump(const Labels& labels) {
  return ::testing::PrintToString(std::tuple(labels.name, labels.classes, labels.properties));
}

std::string dump(const Shape& shape) {
  std::string text = shape.closed ? "closed" : "open";
  for (const Vec2 point : shape.points) text += fmt::format(" {},{}", point.x, point.y);
  return text;
}

/// All of a map but its places.
std::string dump(const Map& map) {
  std::string text;
  const auto add = [&](const Labels& labels, const Shape& outline, const auto& parts) {
    text += dump(labels) + dump(outline) + '\n';
    for (const TileShape& part : parts) text += dump(part.labels) + dump(part.shape) + '\n';
  };
  for (const MapLayer& layer : map.layers) {
    text += dump(layer.labels) + dump(Shape{{layer.origin}}) + (layer.visible ? "\n" : " hidden\n");
    for (const Labels& group : layer.groups) text += dump(group);
    for (const Tile& tile : layer.tiles) add(tile.labels, Shape::of(tile.box), tile.shapes);
    for (const Chunk& chunk : layer.chunks) {
      text += fmt::format("{},{} {}:", chunk.column, chunk.row, chunk.columns);
      for (const std::uint32_t cell : chunk.cells) text += fmt::format(" {}", cell);
    }
    for (const MapObject& object : layer.objects) add(object.labels, object.outline, object.shapes);
  }
  return text;
}

TEST(TiledCells, AreTheSameInEveryEncoding) {
  const Map elements = read(tmx(row("", R"(<tile/><tile gid="2147483649"/>)")));
  EXPECT_THAT(elements.layers.at(0).chunks.at(0).cells, ElementsAre(0, 1));
  for (const std::string& layer : {
           row(R"(encoding="csv")", "\n0,\n2147483649\n"),
           row(R"(encoding="base64")", "\n AAAAAAEAAIA=\n"),
           row(R"(encoding="base64" compression="zlib")", "eJxjYGBgYGRgaAAAAIwAgg=="),
           row(R"(encoding="base64" compression="gzip")",
               "H4sIAAAAAAACA2NgYGBgZGBoAAAsOyYwCAAAAA=="),
           row(R"(encoding="base64" compression="zstd")", "KLUv/QRYQQAAAAAAAAEAAICP3jsy"),
       }) {
    EXPECT_EQ(dump(read(tmx(layer))), dump(elements)) << layer;
  }
}

TEST(TiledCells, FlipTheirShapes) {
  const auto slope = [](std::uint32_t flips) {
    return tile_of(flips | 1U).shapes.at(0).shape.points;
  };
  EXPECT_EQ(slope(0x8000'0000), (Points{{16, 16}, {0, 0}, {0, 16}}));
  EXPECT_EQ(slope(0x4000'0000), (Points{{0, 0}, {16, 16}, {16, 0}}));
  // A quarter turn clockwise.
  EXPECT_EQ(slope(0xA000'0000), (Points{{0, 0}, {16, 16}, {0, 16}}));
  EXPECT_EQ(slope(0x1000'0000), slope(0));
}

TEST(TiledCells, StandOnTheirBottomLeftCorner) {
  EXPECT_EQ(tile_of(1, "", 48).box, (Rect{0, 0, 48, 16}));
  EXPECT_EQ(tile_of(0x2000'0001, "", 48).box, (Rect{0, -32, 16, 16}));
  EXPECT_EQ(tile_of(0x2000'0001, "", 8).box, (Rect{0, 8, 16, 16}));
  EXPECT_EQ(tile_of(1, R"(tilerendersize="grid")", 32).box, (Rect{0, 0, 16, 16}));
  EXPECT_EQ(tile_of(1, R"(tilerendersize="grid" fillmode="preserve-aspect-fit")", 32).box,
            (Rect{0, 4, 16, 12}));
}

TEST(TiledCells, LargerThanTheGridFlipWithinTheirOwnBox) {
  EXPECT_EQ(tile_of(0x8000'0001, "", 48).shapes.at(0).shape.points,
            (Points{{48, 16}, {0, 0}, {0, 16}}));
  EXPECT_EQ(tile_of(0xA000'0001, "", 48).shapes.at(0).shape.points,
            (Points{{0, -32}, {16, 16}, {0, 16}}));
}

TEST(TiledObjects, WithATileHangFromTheirAlignment) {
  constexpr std::string_view kTile = R"(<object gid="1" x="64" y="128" width="32" height="16"/>)";
  const MapObject object = object_of(kTile);
  EXPECT_EQ(bounds_of(object.outline), (Rect{64, 112, 96, 128}));
  EXPECT_EQ(object.shapes.at(0).shape.points, (Points{{64, 128}, {96, 112}, {96, 128}}));
  EXPECT_THAT(object.labels.classes, ElementsAre("slope"));
  EXPECT_EQ(bounds_of(object_of(kTile, R"(objectalignment="top")").outline),
            (Rect{48, 128, 80, 144}));
  EXPECT_EQ(bounds_of(object_of(R"(<object x="64" y="128" width="32" height="16"/>)").outline),
            (Rect{64, 128, 96, 144}));
}

TEST(TiledObjects, TurnClockwiseAboutTheirPosition) {
  const Shape shape =
      object_of(R"(<object x="10" y="20" width="100" height="40" rotation="17"/>)").outline;
  // From cos 17 = 0.956304755963 and sin 17 = 0.292371704723.
  const Rect bounds = bounds_of(shape);
  EXPECT_NEAR(bounds.left, -1.6948681889, 1e-8);
  EXPECT_NEAR(bounds.top, 20, 1e-8);
  EXPECT_NEAR(bounds.right, 105.6304755963, 1e-8);
  EXPECT_NEAR(bounds.bottom, 87.4893607108, 1e-8);
}

TEST(TiledObjects, KeepTheirForm) {
  const auto outline = [](std::string_view form) {
    return object_of(fmt::format(R"(<object width="60" height="20"><{}/></object>)", form)).outline;
  };
  EXPECT_EQ(bounds_of(outline("ellipse")), (Rect{0, 0, 60, 20}));
  for (const Vec2 point : outline("ellipse").points) {
    const Vec2 unit{(point.x - 30) / 30, (point.y - 10) / 10};
    EXPECT_NEAR(dot(unit, unit), 1, 1e-9);
  }
  EXPECT_THAT(outline("capsule").points, ::testing::IsSupersetOf({Vec2{10, 0}, Vec2{50, 0}}));
  EXPECT_EQ(outline("point").points.size(), 1U);
  EXPECT_FALSE(object_of(R"(<object width="60"/>)").outline.closed);
  EXPECT_EQ(object_of(R"(<object><text>spawn</text></object><object id="2"/>)").id, "2");
}

TEST(TiledSyntaxes, GiveOneMapWithEachOthersTemplatesAndTilesets) {
  Scratch folder;
  folder.write("sets/old.json", R"({"tilewidth":16,"tileheight":16,"tileoffset":{"x":2,"y":3},
      "tiles":{"7":{"image":"a.png","imagewidth":8,"imageheight":4,"type":"crate"}},
      "tileproperties":{"7":{"a":"tile","b":"tile","c":"tile"}}})");
  folder.write("sets/box.tx", R"(<template><tileset firstgid="10" source="old.json"/>
      <object name="box" gid="17" width="16" height="4"><properties>
      <property name="b" value="template"/><property name="c" value="template"/>
      </properties></object></template>)");
  const Map xml = read(tmx(R"(<group name="outer" offsetx="100" visible="0">
      <group name="inner" class="part" offsety="10"><objectgroup name="things" offsetx="0.5">
      <object template="sets\box.tx" x="1" y="2" height="8"><properties>
      <property name="c" type="float" value="2.0"/><property name="d" type="class"><properties>
      <property name="e" type="bool" value="true"/></properties></property></properties></object>
      <object class="rope"><polyline points="0,0 4,-2"/></object></objectgroup></group></group>
      <layer><data encoding="csv"><chunk x="-16" y="-16" width="2" height="1">0,0</chunk></data>
      </layer>)"),
                       folder.path("map.tmx"));
  const Map json = read(R"({"tilewidth":16,"tileheight":16,"layers":[
      {"type":"group","name":"outer","offsetx":100,"visible":false,"layers":[
      {"type":"group","name":"inner","class":"part","offsety":10,"layers":[
      {"type":"objectgroup","name":"things","offsetx":0.5,"objects":[
      {"template":"sets/box.tx","x":1,"y":2,"height":8,"properties":[
      {"name":"c","type":"float","value":2},{"name":"d","type":"class","value":{"e":true}}]},
      {"type":"rope","polyline":[{"x":0,"y":0},{"x":4,"y":-2}]}]}]}]},
      {"type":"tilelayer","chunks":[{"x":-16,"y":-16,"width":2,"height":1,"data":[0,0]}]}]})",
                        folder.path("map.tmj"));
  EXPECT_EQ(dump(xml), dump(json));

  const MapLayer& things = json.layers.at(0);
  EXPECT_FALSE(things.visible);
  EXPECT_EQ(things.groups.at(0).name, "inner");
  // The tile is drawn at twice its size, and so is its offset.
  EXPECT_EQ(bounds_of(things.objects.at(0).outline), Rect::sized(105.5, 10, 16, 8));
  EXPECT_EQ(
      dump(things.objects.at(0).labels),
      dump(Labels{
          "box", {"crate"}, {{"a", "tile"}, {"b", "template"}, {"c", "2"}, {"d.e", "true"}}}));
  EXPECT_EQ(json.layers.at(1).chunks.at(0).row, -16);
}

TEST(TiledRefusals, NameTheCauseAndThePlace) {
  std::string deep;
  for (int level = 0; level < 100'000; ++level) deep += "<group>";
  const std::pair<std::string, const char*> cases[] = {
      {R"(<tileset firstgid="4"><tile id="0"><image width="8" height="8"/></tile></tileset>)" +
           row(R"(encoding="csv")", "4,5"),
       "gid 5 is in no tileset"},
      {row(R"(encoding="csv")", "1"), "has 1 cells"},
      {row(R"(encoding="csv")", "1;2"), "cell 1"},
      {row(R"(encoding="hex")", ""), "'hex'"},
      {row(R"(encoding="base64" compression="lz4")", ""), "'lz4'"},
      {row(R"(encoding="base64" compression="zlib")", "eJxjYGBgYGRgaAAAAIwAgg==", 1),
       "unpacks past"},
      {row(R"(encoding="base64" compression="zstd")", "KLUv/QRYQQAAAAAAAAEAAICP3jsy", 1),
       "unpacks past"},
      {row(R"(encoding="base64" compression="gzip")", "AAAA"), "damaged"},
      {R"(<layer width="99999999999" height="99999999999"/>)", "16 million tiles"},
      {R"(<tileset firstgid="9" source="gone.tsx"/>)", "'gone.tsx'"},
      {R"(<objectgroup><object x="nan"/></objectgroup>)", "finite"},
      {R"(<objectgroup><object x="4000001"/></objectgroup>)", "4,000,000"},
      {deep, "64 levels"},
      {"<layer>", "valid XML"},
  };
  for (const auto& [body, cause] : cases) {
    EXPECT_THAT(refusal(tmx(body)), AllOf(HasSubstr("map:2"), HasSubstr(cause)));
  }
  EXPECT_THAT(refusal("{\"tilewidth\":8,\"tileheight\":8,\"layers\":[\n"
                      R"({"type":"tilelayer","width":1,"height":1,"data":[3]}]})"),
              HasSubstr("map:2: the tile with gid 3"));
}

TEST(TiledRefusals, StartAtTheSixtyFifthGroupInBothSyntaxes) {
  std::string xml =
      R"(<objectgroup><object><polygon points="0,0 8,0 8,8"/></object></objectgroup>)";
  std::string json = R"({"type":"objectgroup","objects":[{"polyline":[{"x":0,"y":0}]}]})";
  const auto wrap = [&] {
    xml = "<group>" + xml + "</group>";
    json = R"({"type":"group","layers":[)" + json + "]}";
  };
  const auto maps = [&] {
    return std::vector{tmx(xml), R"({"tilewidth":8,"tileheight":8,"layers":[)" + json + "]}"};
  };
  for (int depth = 0; depth < 64; ++depth) wrap();
  for (const std::string& text : maps()) {
    Warnings warnings;
    EXPECT_EQ(read_tiled_map(text, "map", warnings).layers.at(0).groups.size(), 64U);
  }
  wrap();
  for (const std::string& text : maps()) EXPECT_THAT(refusal(text), HasSubstr("64 levels"));
}

TEST(TiledRefusals, CountLinesFarIntoAFile) {
  for (std::size_t blank = 0; blank < 600; ++blank) {
    const std::string body = std::string(blank, '\n') + "<layer width=\"-1\"\n/>\n";
    EXPECT_THAT(refusal(tmx(body)), HasSubstr("map:" + std::to_string(blank + 2) + ":"));
  }
}

TEST(TiledRefusals, NameWhatIsNotSupported) {
  for (const std::string kind : {"isometric", "hexagonal", "staggered", "oblique"}) {
    EXPECT_THAT(refusal("<map orientation='" + kind + "'/>"), HasSubstr(kind + " maps"));
  }
  EXPECT_THAT(refusal("<tileset/>"), HasSubstr("a Tiled tileset, not a map"));
  EXPECT_THAT(refusal(R"({"maps":[]})"), HasSubstr("a Tiled world, not a map"));
}

TEST(TiledRefusals, CoverFilesThatWouldNeverEnd) {
  Scratch folder;
  folder.write("a.tx", R"(<template><object template="b.tx"/></template>)");
  folder.write("b.tx", R"(<template><object template="a.tx"/></template>)");
  EXPECT_THAT(
      refusal(tmx(R"(<objectgroup><object template="a.tx"/></objectgroup>)"), folder.path("m")),
      HasSubstr("include each other"));
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="9" source="pipe"/>)"), folder.path("m")),
              HasSubstr("regular file"));
}

TEST(TiledTilesets, AreReadOnceHoweverTheyAreSpelt) {
  Scratch folder;
  folder.write("set.tsx", R"(<tileset><tile id="0"><image source="a.png"/></tile></tileset>)");
  Warnings warnings;
  static_cast<void>(read_tiled_map(
      tmx(R"(<tileset firstgid="8" source="set.tsx"/><tileset firstgid="9" source="./set.tsx"/>)"),
      folder.path("m"), warnings));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("image has no size")));
}

TEST(TiledTilesets, HoldMoreTilesThanTheyWereSavedWith) {
  Scratch folder;
  folder.write("set.tsx", R"(<tileset tilewidth="8" tileheight="8" tilecount="2">
      <image source="a.png" width="16" height="8"/></tileset>)");
  folder.write("set.tsj", R"({"tilewidth":8,"tileheight":8,"tilecount":2,
      "image":"a.png","imagewidth":16,"imageheight":8})");
  for (const std::string set : {"set.tsx", "set.tsj"}) {
    const Map map = read(tmx(R"(<tileset firstgid="20" source=")" + set + R"("/>)" +
                             row(R"(encoding="csv")", "19,90")),
                         folder.path("m"));
    EXPECT_EQ(map.layers.at(0).tiles.at(0).box, (Rect{0, 0, 16, 16}));
    EXPECT_EQ(map.layers.at(0).tiles.at(1).box, (Rect{0, 8, 8, 16}));
  }
}

TEST(TiledTilesets, GiveATileThePropertiesOfItsObjectGroup) {
  Scratch folder;
  folder.write("set.tsx", R"(<tileset><tile id="0"><properties><property name="a" value="tile"/>
      </properties><objectgroup><properties><property name="a" value="group"/>
      <property name="b" value="group"/></properties></objectgroup></tile></tileset>)");
  folder.write("set.tsj", R"({"tilewidth":8,"tileproperties":{"0":{"a":"tile"}},
      "tiles":{"0":{"objectgroup":{"type":"objectgroup","properties":{"a":"group","b":"group"}}}}})");
  for (const std::string set : {"set.tsx", "set.tsj"}) {
    const Map map = read(
        tmx(R"(<tileset firstgid="9" source=")" + set + R"("/>)" + row(R"(encoding="csv")", "9,0")),
        folder.path("m"));
    EXPECT_EQ(dump(map.layers.at(0).tiles.at(0).labels),
              dump(Labels{.properties = {{"a", "tile"}, {"b", "group"}}}));
  }
}

std::vector<double> numbers_in(const Json& array) {
  std::vector<double> numbers;
  for (const Json& item : array.items()) numbers.push_back(item.number());
  return numbers;
}

void expect_layer_facts(const MapLayer& layer, const Json& facts) {
  std::int64_t count = 0;
  std::optional<Rect> extent;
  for (const Chunk& chunk : layer.chunks) {
    for (int index = 0; index < chunk.columns * chunk.rows; ++index) {
      if (chunk.cells.at(static_cast<std::size_t>(index)) == 0) continue;
      const int down = index / chunk.columns;
      const Rect cell = Rect::sized(chunk.column + index % chunk.columns, chunk.row + down, 0, 0);
      extent = united(extent.value_or(cell), cell);
      ++count;
    }
  }
  EXPECT_EQ(count, facts.at("nonzero_cells_by_layer").integer(layer.labels.name, 0));
  if (facts.find("layers") == nullptr || !extent) return;
  const Json& more = facts.at("layers").at(layer.labels.name);
  EXPECT_THAT(numbers_in(more.at("offset")), ElementsAre(layer.origin.x, layer.origin.y));
  EXPECT_THAT(numbers_in(more.at("col_row_min_max")),
              ElementsAre(extent->left, extent->top, extent->right, extent->bottom));
}

void expect_facts(const Map& map, const Json& facts) {
  std::vector<Rect> boxes;
  for (const MapLayer& layer : map.layers) {
    if (layer.kind == LayerKind::kTiles) expect_layer_facts(layer, facts);
    for (const MapObject& object : layer.objects) boxes.push_back(bounds_of(object.outline));
  }
  EXPECT_EQ(std::ssize(boxes), facts.at("objects").integer());
  for (const char* key : {"object_boxes_xyxy", "spawn_boxes_xyxy", "goal_boxes_xyxy"}) {
    for (const Json& item : facts.items(key)) {
      const std::vector<double> edges = numbers_in(item);
      const Rect wanted{edges.at(0), edges.at(1), edges.at(2), edges.at(3)};
      EXPECT_TRUE(std::ranges::any_of(boxes, [&](const Rect& box) {
        return contains(padded(box, 0.001), wanted) && contains(padded(wanted, 0.001), box);
      })) << item.text();
    }
  }
}

TEST(TiledMaps, OfOtherGamesMatchTheirFacts) {
  const char* const levels = std::getenv("SUREFOOT_LEVELS");
  if (levels == nullptr) GTEST_SKIP() << "set SUREFOOT_LEVELS to a folder with a facts.json";
  const std::filesystem::path folder = levels;
  const std::string text = read_text_file(folder / "facts.json");
  const JsonFile file(text, "facts.json");
  int checked = 0;
  for (const Json& facts : file.root().items("levels")) {
    const std::filesystem::path path = folder / facts.at("file").string();
    if (extension_of(path) == ".ldtk") continue;
    SCOPED_TRACE(path);
    EXPECT_NO_THROW(expect_facts(read(read_text_file(path), path), facts));
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace surefoot
