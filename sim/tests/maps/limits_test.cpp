// Small files that would unpack into a great deal.

#include <gmock/gmock.h>

#include "content/roles/merge.hpp"
#include "maps/fixture.hpp"

namespace surefoot::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string times(int count, std::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

class Limits : public Maps {
 protected:
  std::string refusal(const std::string& layers) {
    return error_from([&] { return load(layers); });
  }

  /// A column of `cells` tiles, which each have these collision shapes.
  static std::string column(int cells, const std::string& shapes) {
    return R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>)" +
           shapes + "</objectgroup></tile></tileset>" +
           chunk("Ground", times(cells - 1, "9,") + "9", 0, 0, 1);
  }

  static auto names(const std::string& file, const std::string& limit) {
    return AllOf(HasSubstr(file), HasSubstr("limit of " + limit));
  }
};

TEST_F(Limits, TilesMultiplyTheirShapesAndPoints) {
  const std::string slopes = times(1000, R"(<object><polygon points="0,16 6,0 6,16"/></object>)");
  EXPECT_THAT(refusal(column(2001, slopes)), names("map.tmx", "2 million shapes"));
  const std::string boxes = times(1000, R"(<object width="4" height="4"/>)");
  EXPECT_THAT(refusal(column(16'001, boxes)), names("map.tmx", "16 million shapes before merging"));
  EXPECT_THAT(refusal(column(2001, boxes)), names("map.tmx", "2 million shapes"));
  const std::string zigzag = "<object><polyline points='" + times(500, "0,0 1,1 ") + "'/></object>";
  EXPECT_THAT(refusal(column(10'001, zigzag)), names("map.tmx", "10 million points"));
}

TEST_F(Limits, BarsThatCrossAreCountedAsTheyAreCut) {
  std::vector<Rect> bars;
  for (int i = 0; i < 1500; ++i) {
    bars.push_back(Rect::sized(2 * i, 0, 1, 3000));
    bars.push_back(Rect::sized(0, 2 * i, 3000, 1));
  }
  EXPECT_THAT(error_from([&] { return merge_area(bars, "map"); }),
              names("map", "2 million shapes"));
}

TEST_F(Limits, ElementsAreCountedBeforeTheyAreParsed) {
  EXPECT_THAT(refusal(times(250'001, "<object/>")), names("map.tmx", "250,000 objects"));
  EXPECT_THAT(refusal(times(2'000'000, "<a/>")), names("map.tmx", "2 million XML elements"));
  for (const auto& [name, list] : {std::pair{"a.tmj", "objects"}, {"a.ldtk", "entityInstances"}}) {
    const std::string path =
        folder.write(name, fmt::format(R"({{"{}":[{}{{}}]}})", list, times(250'000, "{},")));
    EXPECT_THAT(error_from([&] { return read_level({path}, warnings); }),
                names(name, "250,000 objects"));
  }
}

TEST_F(Limits, LayersTilesetsAndPropertiesEndAtTenThousand) {
  EXPECT_EQ(refusal(times(10'000, "<imagelayer/>")), "no error");
  EXPECT_THAT(refusal(times(10'001, "<imagelayer/>")), names("map.tmx", "10,000 layers"));
  EXPECT_THAT(refusal(times(10'000, "<tileset firstgid='9'/>")),
              names("map.tmx", "10,000 tilesets"));
  std::vector<std::pair<std::string, std::string>> properties(10'001);
  for (int i = 0; auto& property : properties) property.first = std::to_string(i++);
  EXPECT_THAT(refusal(objects("o", box("", 0, properties))), names("map.tmx", "10,000 properties"));
}

TEST_F(Limits, ALayersNameCountsForEachOfItsObjects) {
  EXPECT_THAT(refusal(objects(times(10'000, "wall "), times(3000, "<object/>"))),
              names("map.tmx", "256 MB"));
}

}  // namespace
}  // namespace surefoot::testing
