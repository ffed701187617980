// Reads the layers of one level, with what the project defines for them.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "content/ldtk/ldtk.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

using LabelsByNumber = std::map<std::int64_t, Labels>;

/// One of the lists in a project's `defs`, by uid.
class LdtkDefinitions {
 public:
  LdtkDefinitions(const Json& definitions, std::string_view list) {
    for (const Json& item : definitions.items(list))
      by_uid_.emplace(item.at("uid").integer(), item);
  }

  [[nodiscard]] const Json& at(const Json& uid) const {
    if (const auto found = by_uid_.find(uid.integer()); found != by_uid_.end())
      return found->second;
    throw Error(uid.place(), "'" + uid.key() + "' is " + uid.text() +
                                 ", which the project doesn't define; save it again in LDtk");
  }

 private:
  std::map<std::int64_t, Json> by_uid_;
};

bool add_json_data(std::string_view data, Labels& labels) {
  if (!data.starts_with('{')) return false;
  try {
    const JsonFile file(std::string(data), {});
    for (const Json& member : file.root().members()) {
      if (!member.is_null()) labels.properties[member.key()] = member.text();
    }
    return true;
  } catch (const Error&) {
    // Custom data is free text, so this is no fault.
    return false;
  }
}

std::string bare(std::string_view text) {
  constexpr std::string_view kWrapping = " \t\r\"'{}[]";
  text.remove_prefix(std::min(text.find_first_not_of(kWrapping), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kWrapping) + 1));
}

/// Custom data is a JSON object, or a list of `key=value`, `key: value` and lone words, which count
/// as tags.
void add_custom_data(std::string_view data, Labels& labels) {
  if (add_json_data(trim(data), labels)) return;
  while (!data.empty()) {
    const std::string_view entry = data.substr(0, data.find_first_of("\n,;"));
    data.remove_prefix(std::min(entry.size() + 1, data.size()));
    const std::size_t sign = entry.find_first_of("=:");
    if (sign != std::string_view::npos) {
      labels.properties[bare(entry.substr(0, sign))] = bare(entry.substr(sign + 1));
    } else if (!bare(entry).empty()) {
      labels.classes.push_back(bare(entry));
    }
  }
}

/// A layer definition's IntGrid values. A value's group is its class.
LabelsByNumber int_grid_labels(const Json& layer, MapLimits& limits) {
  std::map<std::int64_t, std::string> groups;
  for (const Json& group : layer.items("intGridValuesGroups")) {
    groups[group.at("uid").integer()] = group.string("identifier", "");
  }
  LabelsByNumber values;
  std::int64_t position = 0;
  for (const Json& value : layer.items("intGridValues")) {
    // Before LDtk 0.8, a value was its position in the list.
    Labels& labels = values[value.integer("value", ++position)];
    labels.name = value.string("identifier", "");
    const std::string& group = groups[value.integer("groupUid", 0)];
    if (!group.empty()) labels.classes = {group};
    labels.name_is_type = true;
    limits.bytes.add(sizeof(labels) + bytes_in(labels), value.place());
  }
  return values;
}

/// A tileset's tiles that have enum tags or custom data, by id.
LabelsByNumber tile_labels(const Json& tileset, MapLimits& limits) {
  LabelsByNumber tiles;
  for (const Json& tag : tileset.items("enumTags")) {
    const std::string name = tag.at("enumValueId").string();
    const std::string place = tag.place();
    for (const Json& id : tag.items("tileIds")) {
      limits.bytes.add(sizeof(Labels) + name.size(), place);
      tiles[id.integer()].classes.push_back(name);
    }
  }
  for (const Json& custom : tileset.items("customData")) {
    Labels& labels = tiles[custom.at("tileId").integer()];
    add_custom_data(custom.string("data", ""), labels);
    limits.bytes.add(sizeof(labels) + bytes_in(labels), custom.place());
  }
  return tiles;
}

double coordinate(double pixels, const Json& source) {
  if (pixels >= -kMaxCoordinate && pixels <= kMaxCoordinate) return pixels;
  throw Error(source.place(), "this reaches beyond the limit of 4,000,000 px; move it nearer");
}

Vec2 checked(Vec2 point, const Json& source) {
  return {coordinate(point.x, source), coordinate(point.y, source)};
}

Vec2 pair_of(const Json& array) {
  std::vector<double> numbers;
  for (const Json& item : array.items()) {
    numbers.push_back(coordinate(item.number(), item));
    if (numbers.size() > 2) break;
  }
  if (numbers.size() != 2) throw Error(array.place(), "'" + array.key() + "' must be [x, y]");
  return {numbers[0], numbers[1]};
}

std::int32_t positive(const Json& value) {
  if (coordinate(value.number(), value) < 1) {
    throw Error(value.place(), "'" + value.key() + "' must be 1 or more");
  }
  return static_cast<std::int32_t>(value.integer());
}

/// The instance's own size, which LDtk has written since 0.8, or else its definition's.
double entity_size(const Json& entity, std::string_view key, const LdtkDefinitions& definitions) {
  const Json* size = entity.find(key);
  return (size != nullptr ? *size : definitions.at(entity.at("defUid")).at(key)).number();
}

/// Adds a field's value, or one item of it. Several items are joined by commas.
void add_field_value(const std::string& name, const Json& value, const MapLayer& layer,
                     MapObject& object) {
  if (value.is_null()) return;
  if (value.is_object() && value.find("cx") != nullptr) {
    const Vec2 cell{value.at("cx").number() + 0.5, value.at("cy").number() + 0.5};
    object.points[name].push_back(checked(layer.origin + cell * layer.cell_size.x, value));
    return;
  }
  const Json* plain = value.is_object() ? value.find("entityIid") : &value;
  if (plain == nullptr) return;
  if (value.is_object()) object.labels.references.insert(name);
  std::string& text = object.labels.properties[name];
  text += text.empty() ? plain->text() : "," + plain->text();
}

/// What the editor shows of a level's tiles.
std::optional<Rect> mask_of(const Json& level) {
  if (level.find("pxWid") == nullptr) return std::nullopt;
  return Rect::sized(0, 0, level.at("pxWid").number(), level.at("pxHei").number());
}

/// Puts a tile in a cell, over whatever is there.
void add_cell(std::int32_t column, std::int32_t row, std::uint32_t value, MapLayer& layer) {
  std::vector<Chunk>& chunks = layer.chunks;
  if (chunks.empty() || chunks.back().row != row ||
      chunks.back().column + chunks.back().columns != column) {
    chunks.push_back({.column = column, .row = row, .rows = 1});
  }
  ++chunks.back().columns;
  chunks.back().cells.push_back(value);
}

class LayerReader {
 public:
  LayerReader(const Json& level, const Json& definitions, MapLimits& limits, Warnings& warnings)
      : mask_(mask_of(level)),
        layers_(definitions, "layers"),
        tilesets_(definitions, "tilesets"),
        entities_(definitions, "entities"),
        limits_(limits),
        warnings_(warnings) {}

  /// Adds what `instance` holds, front to back.
  void read(const Json& instance, std::vector<MapLayer>& layers) {
    limits_.layers.add(1, instance.place());
    const Json& type = instance.at("__type");
    const std::string kind = type.string();
    if (kind == "Entities") {
      layers.push_back(read_entities(instance));
    } else if (kind == "Tiles" || kind == "AutoLayer") {
      layers.push_back(read_tiles(instance, kind == "Tiles" ? "gridTiles" : "autoLayerTiles"));
    } else if (kind == "IntGrid") {
      // The tiles that rules paint over an IntGrid matter only for their tags. Under its name, all
      // of them would take its role, down to the grass.
      if (has_labelled_tiles(instance)) {
        layers.push_back(read_tiles(instance, "autoLayerTiles"));
        layers.back().labels.name = "(auto tiles)";
      }
      layers.push_back(read_int_grid(instance));
    } else {
      throw Error(type.place(), "layers of type '" + kind + "' aren't supported");
    }
  }

 private:
  static MapLayer empty_layer(const Json& instance, LayerKind kind) {
    const double size = positive(instance.at("__gridSize"));
    const Vec2 origin{instance.number("__pxTotalOffsetX", instance.number("pxOffsetX", 0)),
                      instance.number("__pxTotalOffsetY", instance.number("pxOffsetY", 0))};
    return {.kind = kind,
            .labels = {.name = instance.at("__identifier").string()},
            .visible = instance.flag("visible", true),
            .origin = checked(origin, instance),
            .cell_size = {size, size}};
  }

  /// Gives the layer its one chunk, with every cell empty.
  Chunk& add_chunk(const Json& instance, MapLayer& layer) {
    Chunk chunk{.columns = positive(instance.at("__cWid")),
                .rows = positive(instance.at("__cHei"))};
    const auto count = static_cast<std::size_t>(std::int64_t{chunk.columns} * chunk.rows);
    limits_.tiles.add(count, instance.place());
    const double size = layer.cell_size.x;
    checked(layer.origin + Vec2{chunk.columns * size, chunk.rows * size}, instance);
    chunk.cells.resize(count);
    return layer.chunks.emplace_back(std::move(chunk));
  }

  /// Returns the value of the cells that hold it.
  std::uint32_t add_tile(Tile tile, const Json& instance, MapLayer& layer) {
    limits_.bytes.add(bytes_in(tile), instance.place());
    layer.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(layer.tiles.size());
  }

  /// Reads a definition once, however many layers use it. A null one has no labels.
  const LabelsByNumber& labels_in(const Json* definition,
                                  LabelsByNumber (*read_labels)(const Json&, MapLimits&)) {
    const auto [entry, is_new] = labels_.try_emplace(definition);
    if (is_new && definition != nullptr) entry->second = read_labels(*definition, limits_);
    return entry->second;
  }

  static void read_values(const Json& instance, std::vector<std::uint32_t>& cells) {
    if (instance.find("intGridCsv") != nullptr || instance.find("intGrid") == nullptr) {
      const Json& csv = instance.at("intGridCsv");
      const std::size_t count = cells.size();
      cells = csv.cells();
      if (cells.size() == count) return;
      throw Error(csv.place(), fmt::format("'intGridCsv' has {} values for {} cells; save the "
                                           "project again in LDtk",
                                           cells.size(), count));
    }
    // Before LDtk 0.8: only the filled cells, with values that count from 0.
    for (const Json& cell : instance.items("intGrid")) {
      const std::int64_t index = cell.at("coordId").integer();
      const std::int64_t value = cell.at("v").integer() + 1;
      if (index < 0 || std::cmp_greater_equal(index, cells.size()) ||
          !std::in_range<std::uint32_t>(value)) {
        throw Error(cell.place(), "this cell's 'coordId' or 'v' is out of range");
      }
      cells[static_cast<std::size_t>(index)] = static_cast<std::uint32_t>(value);
    }
  }

  MapLayer read_int_grid(const Json& instance) {
    MapLayer layer = empty_layer(instance, LayerKind::kIntGrid);
    Chunk& chunk = add_chunk(instance, layer);
    read_values(instance, chunk.cells);

    const LabelsByNumber& defined =
        labels_in(&layers_.at(instance.at("layerDefUid")), int_grid_labels);
    // Values that the project has dropped share one tile, so that there are never millions.
    constexpr std::uint32_t kUndefined = 0;
    std::map<std::uint32_t, std::uint32_t> cell_of_value;
    for (std::uint32_t& cell : chunk.cells) {
      if (cell == 0) continue;
      const auto labels = defined.find(cell);
      const bool known = labels != defined.end();
      std::uint32_t& index = cell_of_value[known ? cell : kUndefined];
      if (index == 0) {
        Tile tile{.box = Rect::spanning({}, layer.cell_size)};
        if (known) {
          tile.labels = labels->second;
          tile.labels.properties["value"] = std::to_string(cell);
        } else {
          warnings_.push_back(fmt::format(
              "{}: layer '{}' holds values that the project doesn't define, such as {}; they count "
              "as one value without a name",
              instance.place(), layer.labels.name, cell));
        }
        index = add_tile(std::move(tile), instance, layer);
      }
      cell = index;
    }
    return layer;
  }

  /// Null if the layer has none. Before LDtk 0.6, only its definition named it.
  [[nodiscard]] const Json* tileset_of(const Json& instance) const {
    const Json& definition = layers_.at(instance.at("layerDefUid"));
    for (const Json* uid : {instance.find("__tilesetDefUid"), definition.find("tilesetDefUid"),
                            definition.find("autoTilesetDefUid")}) {
      if (uid != nullptr) return &tilesets_.at(*uid);
    }
    return nullptr;
  }

  [[nodiscard]] bool has_labelled_tiles(const Json& instance) {
    return instance.items("autoLayerTiles") != std::default_sentinel &&
           !labels_in(tileset_of(instance), tile_labels).empty();
  }

  MapLayer read_tiles(const Json& instance, std::string_view list) {
    MapLayer layer = empty_layer(instance, LayerKind::kTiles);
    if (instance.items(list) == std::default_sentinel) return layer;

    const std::string place = instance.place();
    const double grid = layer.cell_size.x;
    const Json* tileset = tileset_of(instance);
    const LabelsByNumber& labelled = labels_in(tileset, tile_labels);
    const double size = tileset != nullptr ? positive(tileset->at("tileGridSize")) : grid;
    // A tile of another size than the grid shares the layer's pivot with its cell.
    const Json& definition = layers_.at(instance.at("layerDefUid"));
    const Vec2 pivot{definition.number("tilePivotX", 0), definition.number("tilePivotY", 0)};

    // By the tile's id if it has labels, and its box in the cell.
    std::map<std::tuple<std::int64_t, double, double, double, double>, std::uint32_t> seen;
    for (const Json& placed : instance.items(list)) {
      // Rules may nudge a tile off the grid.
      const Vec2 at = pair_of(placed.at("px"));
      const Vec2 cell{std::round(at.x / grid), std::round(at.y / grid)};
      // A flip mirrors the tile about the middle of its cell.
      const std::int64_t flips = placed.integer("f", 0);
      const Vec2 anchor{(flips & 1) != 0 ? 1 - pivot.x : pivot.x,
                        (flips & 2) != 0 ? 1 - pivot.y : pivot.y};
      const Vec2 corner = at - cell * grid + checked(anchor * (grid - size), definition);
      Rect box = Rect::sized(corner.x, corner.y, size, size);
      if (mask_) {
        const Rect shown = *mask_ + -(layer.origin + cell * grid);
        if (!overlap(box, shown)) continue;
        box = {std::max(box.left, shown.left), std::max(box.top, shown.top),
               std::min(box.right, shown.right), std::min(box.bottom, shown.bottom)};
      }
      const auto labels = labelled.find(placed.integer("t", -1));
      const bool plain = labels == labelled.end();
      std::uint32_t& value =
          seen[{plain ? -1 : labels->first, box.left, box.top, box.right, box.bottom}];
      if (value == 0) value = add_tile({plain ? Labels() : labels->second, box}, instance, layer);
      limits_.tiles.add(1, place);
      const std::size_t chunks = layer.chunks.size();
      add_cell(static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y), value, layer);
      limits_.bytes.add((layer.chunks.size() - chunks) * sizeof(Chunk), place);
    }
    return layer;
  }

  [[nodiscard]] Rect entity_box(const Json& entity, Vec2 origin) const {
    const Vec2 size{entity_size(entity, "width", entities_),
                    entity_size(entity, "height", entities_)};
    Vec2 pivot;
    if (const Json* own = entity.find("__pivot")) {
      pivot = pair_of(*own);
    } else {
      const Json& definition = entities_.at(entity.at("defUid"));
      pivot = {definition.number("pivotX", 0), definition.number("pivotY", 0)};
    }
    const Vec2 corner =
        origin + pair_of(entity.at("px")) - Vec2{pivot.x * size.x, pivot.y * size.y};
    return Rect::spanning(checked(corner, entity), checked(corner + size, entity));
  }

  [[nodiscard]] MapLayer read_entities(const Json& instance) const {
    MapLayer layer = empty_layer(instance, LayerKind::kObjects);
    for (const Json& entity : instance.items("entityInstances")) {
      const Rect box = entity_box(entity, layer.origin);
      const bool point = box.width() == 0 && box.height() == 0;
      MapObject object{.labels = {.name = entity.at("__identifier").string(), .name_is_type = true},
                       .id = entity.string("iid", ""),
                       .place = entity.place(),
                       .outline = point ? Shape{{box.centre()}, false} : Shape::of(box),
                       .is_entity = true};
      for (const Json& tag : entity.items("__tags")) object.labels.classes.push_back(tag.string());
      for (const Json& field : entity.items("fieldInstances")) {
        const std::string name = field.at("__identifier").string();
        const Json* value = field.find("__value");
        if (value != nullptr && value->is_array()) {
          for (const Json& item : value->items()) add_field_value(name, item, layer, object);
        } else if (value != nullptr) {
          add_field_value(name, *value, layer, object);
        }
      }
      layer.objects.push_back(std::move(object));
    }
    return layer;
  }

  std::optional<Rect> mask_;
  LdtkDefinitions layers_;
  LdtkDefinitions tilesets_;
  LdtkDefinitions entities_;
  std::map<const Json*, LabelsByNumber> labels_;
  MapLimits& limits_;
  Warnings& warnings_;
};

}  // namespace

Map read_ldtk_layers(const Json& level, const Json& definitions, MapLimits& limits,
                     Warnings& warnings) {
  LayerReader reader(level, definitions, limits, warnings);
  Map map;
  for (const Json& instance : level.at("layerInstances").items()) reader.read(instance, map.layers);
  // LDtk lists the front layer first.
  std::reverse(map.layers.begin(), map.layers.end());
  return map;
}

}  // namespace surefoot
