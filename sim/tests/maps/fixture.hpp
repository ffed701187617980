#pragma once

// Small Tiled maps, written from their parts.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/playtest.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/content/level_file.hpp"

namespace surefoot::testing {

// Tile 1 is plain, 2 collides, 3 is a spike, 4 is a slope, 5 is a half block and 6 doesn't collide.
inline constexpr std::string_view kTileset = R"(<tileset firstgid="1" name="t" tilewidth="16"
 tileheight="16" tilecount="8" columns="8"><image source="t.png" width="128" height="16"/>
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2" type="Spikes"/>
<tile id="3"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
<tile id="4"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
<tile id="5"><properties><property name="collides" value="false"/></properties></tile>
</tileset>)";

inline std::string chunk(std::string_view name, std::string_view cells, int x, int y, int columns) {
  const auto rows = (std::count(cells.begin(), cells.end(), ',') + 1) / columns;
  return fmt::format(R"(<layer name="{}"><data encoding="csv"><chunk x="{}" y="{}" width="{}" )"
                     R"(height="{}">{}</chunk></data></layer>)",
                     name, x, y, columns, rows, cells);
}

inline std::string row(std::string_view name, std::string_view cells, int y = 0) {
  return chunk(name, cells, 0, y,
               static_cast<int>(std::count(cells.begin(), cells.end(), ',')) + 1);
}

inline std::string objects(std::string_view name, std::string_view content) {
  return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, content);
}

inline std::string box(std::string_view attributes, int x = 0,
                       const std::vector<std::pair<std::string, std::string>>& properties = {}) {
  std::string list;
  for (const auto& [name, value] : properties) {
    list += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
  }
  return fmt::format(R"(<object {} x="{}" y="100" width="32" height="16"><properties>{})"
                     "</properties></object>",
                     attributes, x, list);
}

class Maps : public ::testing::Test {
 protected:
  std::string write(const std::string& layers, std::string_view name = "map.tmx") {
    return folder.write(name,
                        fmt::format(R"(<map orientation="orthogonal" width="8" height="8" )"
                                    R"(tilewidth="16" tileheight="16" infinite="1">{}{}</map>)",
                                    kTileset, layers));
  }
  Level load(const std::string& layers) {
    warnings.clear();
    return read_level({write(layers)}, warnings);
  }
  std::string role_of(const std::string& name) {
    const std::string path = write(row("Ground", "1") + objects("o", box("type=\"" + name + "\"")));
    return BuiltinGame::describe_level({path}, warnings).layers.back().role;
  }

  Scratch folder;
  Warnings warnings;
};

}  // namespace surefoot::testing
