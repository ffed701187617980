#include "tile_maps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <vector>

namespace surefoot::workload {
namespace {

constexpr int kCorridorRows = 12;
constexpr int kFloorTop = (kMapRows - 1) * 16;

constexpr std::string_view kTmx =
    R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<tile id="1"><objectgroup><object id="1"><polygon points="0,16 16,0 16,16"/></object></objectgroup>
</tile></tileset>
<layer name="Collision" width="{0}" height="{1}">{2}</layer>
<objectgroup><object id="1" name="Player" x="32" y="{3}"><point/></object></objectgroup></map>)";

constexpr std::string_view kTmj =
    R"({{"tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, "name": "rock",
"tilewidth": 16, "tileheight": 16, "tilecount": 2, "columns": 2, "tiles": [{{"id": 1,
"objectgroup": {{"objects": [{{"id": 1, "polygon": [{{"x": 0, "y": 16}}, {{"x": 16, "y": 0}},
{{"x": 16, "y": 16}}]}}]}}}}]}}], "layers": [
{{"type": "tilelayer", "name": "Collision", "width": {0}, "height": {1}, "data": [{2}]}},
{{"type": "objectgroup", "objects": [{{"name": "Player", "x": 32, "y": {3}, "point": true}}]}}]}})";

constexpr std::string_view kLdtkProject =
    R"({{"defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"identifier": "wall"}},
{{"identifier": "rock"}}]}}]}}, "levels": [{{"identifier": "Map", "layerInstances": [
{{"__type": "IntGrid", "__identifier": "Collision", "__gridSize": 16, "layerDefUid": 1,
"__cWid": {0}, "__cHei": {1}, "intGridCsv": [{2}]}},
{{"__type": "Entities", "__identifier": "Entities", "__gridSize": 16, "entityInstances": [
{{"__identifier": "Player", "px": [32, {3}], "__pivot": [0, 0], "width": 0, "height": 0}}]}}]}}]}})";

std::vector<int> generate_cells(int columns) {
  std::minstd_rand random(1);
  std::vector<int> cells(static_cast<std::size_t>(columns) * (kMapRows - kCorridorRows));
  for (int& cell : cells) {
    if (random() % 10 < 3) cell = random() % 4 == 0 ? 2 : 1;
  }
  cells.resize(static_cast<std::size_t>(columns) * (kMapRows - 1), 0);
  cells.resize(static_cast<std::size_t>(columns) * kMapRows, 1);
  return cells;
}

}  // namespace

std::string generate_map(int columns, MapSyntax syntax) {
  const std::vector<int> cells = generate_cells(columns);
  const auto file = [&](std::string_view form, const std::string& data) {
    return fmt::format(fmt::runtime(form), columns, kMapRows, data, kFloorTop);
  };
  if (syntax == MapSyntax::kXml) {
    return file(kTmx, fmt::format("<data><tile gid=\"{}\"/></data>",
                                  fmt::join(cells, "\"/>\n<tile gid=\"")));
  }
  const std::string csv = fmt::format("{}", fmt::join(cells, ","));
  if (syntax == MapSyntax::kCsv) return file(kTmx, "<data encoding=\"csv\">" + csv + "</data>");
  return file(syntax == MapSyntax::kJson ? kTmj : kLdtkProject, csv);
}

}  // namespace surefoot::workload
