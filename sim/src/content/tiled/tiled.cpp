#include "content/tiled/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "content/maps/limits.hpp"
#include "content/tiled/object.hpp"

namespace surefoot {
namespace tiled {
namespace {

namespace fs = std::filesystem;

/// The tilesets and templates that a map names. Each file is read once, however it is spelt.
/// `folder` is that of the file which holds `node`.
class ExternalFiles {
 public:
  ExternalFiles(MapLimits& limits, Warnings& warnings) : limits_(limits), warnings_(warnings) {}

  /// Adds the tileset that `node` holds or names.
  void add_tileset(const Node& node, const fs::path& folder, Tilesets& tilesets) {
    const auto first_gid = static_cast<std::uint32_t>(node.integer("firstgid", 1, kIdBits));
    // An empty tileset shares its first gid with the next, so the later one wins.
    if (node.text("source").empty()) {
      tilesets[first_gid] = std::make_shared<const Tileset>(read_tileset(node, limits_, warnings_));
      return;
    }
    File& file = find(node, "source", folder, "tileset");
    if (!file.as_tileset) {
      const std::unique_ptr<Node> root = open(file, "tileset");
      if (root->field("source")) {
        throw Error(root->place(),
                    "tilesets can't include each other; name the last one in the map");
      }
      file.as_tileset = std::make_shared<const Tileset>(read_tileset(*root, limits_, warnings_));
    }
    tilesets[first_gid] = file.as_tileset;
  }

  /// The object of the template that `node` names, which lives as long as this does.
  const Object& template_of(const Node& node, const fs::path& folder) {
    File& file = find(node, "template", folder, "template");
    if (file.as_template) return *file.as_template;

    const std::unique_ptr<Node> root = open(file, "template");
    const std::unique_ptr<Node> object = root->child("object");
    if (!object) throw Error(root->place(), "the template has no object; save it again in Tiled");
    if (!object->text("template").empty()) {
      throw Error(object->place(),
                  fmt::format("templates can't include each other, as their nesting limit is one; "
                              "detach this one from '{}'",
                              object->text("template")));
    }
    if (const std::unique_ptr<Node> tileset = root->child("tileset")) {
      add_tileset(*tileset, file.path.parent_path(), file.tilesets);
    }
    return file.as_template.emplace(read_object(*object, {}, file.tilesets));
  }

 private:
  struct File {
    /// As messages name it.
    fs::path path;
    std::shared_ptr<const Tileset> as_tileset{};
    std::optional<Object> as_template{};
    /// A template's own, into which its object may point.
    Tilesets tilesets{};
  };

  File& find(const Node& node, const char* key, const fs::path& folder, std::string_view kind) {
    std::string name = node.text(key);
    File*& known = by_spelling_[folder.string() + '\0' + name];
    if (known != nullptr) return *known;

    std::ranges::replace(name, '\\', '/');
    // Tiled drops `..` without following links.
    fs::path path = (folder / name).lexically_normal();
    std::error_code failure;
    if (!fs::exists(path, failure) && fs::exists(folder / name, failure)) path = folder / name;
    const fs::path real_path = fs::canonical(path, failure);
    if (failure || !fs::is_regular_file(real_path, failure)) {
      throw Error(node.place(),
                  fmt::format("the {} '{}' can't be read: {}; check the path", kind, path.string(),
                              failure ? failure.message() : "it isn't a regular file"));
    }
    known = &by_real_path_.try_emplace(real_path.string(), File{.path = path}).first->second;
    return *known;
  }

  std::unique_ptr<Node> open(const File& file, std::string_view kind) {
    std::unique_ptr<Node> root = parse(limits_.read_text(file.path), file.path);
    check_kind(*root, kind);
    return root;
  }

  MapLimits& limits_;
  Warnings& warnings_;
  std::map<std::string, File> by_real_path_;
  std::map<std::string, File*> by_spelling_;
};

/// What a layer takes from the groups around it.
struct Inherited {
  std::vector<Labels> groups{};
  Vec2 offset{};
  bool visible = true;
};

/// For each gid in a layer, with its flips, the value of its cells.
using CellValues = std::unordered_map<std::uint32_t, std::uint32_t>;

class MapReader {
 public:
  MapReader(const std::filesystem::path& path, MapLimits& limits, Warnings& warnings)
      : folder_(path.parent_path()), limits_(limits), files_(limits, warnings) {}

  Map read(const Node& root) && {
    check_kind(root, "map");
    const std::string orientation = root.field("orientation").value_or("orthogonal");
    if (orientation != "orthogonal") {
      throw Error(root.place(),
                  fmt::format("{} maps aren't supported; only orthogonal ones are", orientation));
    }
    const auto side = [&](const char* key) {
      return static_cast<double>(root.integer(key, 1, static_cast<std::int64_t>(kMaxCoordinate)));
    };
    cell_size_ = {side("tilewidth"), side("tileheight")};
    root.for_each("tileset", [&](const Node& node) {
      limits_.tilesets.add(1, node.place());
      files_.add_tileset(node, folder_, tilesets_);
    });
    read_layers(root, {});
    return std::move(map_);
  }

 private:
  /// The parsers have limited how deep this can go.
  void read_layers(const Node& parent, const Inherited& around) {
    std::size_t inherited_bytes = 0;
    for (const Labels& group : around.groups) inherited_bytes += sizeof(group) + bytes_in(group);

    parent.for_each("layer", [&](const Node& node) {
      limits_.layers.add(1, node.place());
      const std::string visible = node.text("visible");
      MapLayer layer{.labels = node.labels(),
                     .groups = around.groups,
                     .visible = around.visible && visible != "0" && visible != "false",
                     .origin = around.offset + node.pair("offsetx", "offsety"),
                     .cell_size = cell_size_};
      check_in_range(layer.origin, node);
      limits_.bytes.add(bytes_in(layer.labels) + inherited_bytes, node.place());

      const std::string kind = node.kind();
      if (kind == "group") {
        layer.groups.insert(layer.groups.begin(), std::move(layer.labels));
        read_layers(node, {std::move(layer.groups), layer.origin, layer.visible});
        return;
      }
      if (kind == "layer") {
        read_cells(node, layer);
      } else if (kind == "objectgroup") {
        read_objects(node, layer);
      } else if (kind == "imagelayer") {
        layer.kind = LayerKind::kImage;
      } else {
        throw Error(node.place(),
                    fmt::format("layers of type '{}' aren't supported", node.text("type")));
      }
      map_.layers.push_back(std::move(layer));
    });
  }

  void read_cells(const Node& node, MapLayer& layer) {
    layer.kind = LayerKind::kTiles;
    // Old versions could move a layer by whole cells.
    layer.origin += corner_of(node.pair("x", "y"));
    CellValues values;
    const auto add_chunk = [&](const Node& source) {
      Chunk chunk = sized_chunk(source);
      if (&source != &node) {
        chunk.column = static_cast<std::int32_t>(source.integer("x", INT32_MIN, INT32_MAX));
        chunk.row = static_cast<std::int32_t>(source.integer("y", INT32_MIN, INT32_MAX));
      }
      const Vec2 first{static_cast<double>(chunk.column), static_cast<double>(chunk.row)};
      const Vec2 span{static_cast<double>(chunk.columns), static_cast<double>(chunk.rows)};
      check_in_range(layer.origin + corner_of(first), source);
      check_in_range(layer.origin + corner_of(first + span), source);

      chunk.cells = source.gids(node, static_cast<std::size_t>(span.x * span.y));
      replace_gids(chunk.cells, source, layer, values);
      if (!chunk.cells.empty()) layer.chunks.push_back(std::move(chunk));
    };
    if (node.is_chunked()) {
      node.for_each("chunk", add_chunk);
    } else {
      add_chunk(node);
    }
  }

  /// With no cells yet, but counted against the limits.
  Chunk sized_chunk(const Node& node) {
    const std::string place = node.place();
    const Vec2 size = node.pair("width", "height");
    if (size.x * size.y > static_cast<double>(kTileLimit.most)) kTileLimit.refuse(place);
    const std::int64_t columns = node.integer("width", 0, INT32_MAX);
    const std::int64_t rows = node.integer("height", 0, INT32_MAX);
    const auto count = static_cast<std::uint64_t>(columns * rows);
    limits_.tiles.add(count, place);
    limits_.bytes.add(sizeof(Chunk) + count * sizeof(std::uint32_t), place);
    return {.columns = static_cast<std::int32_t>(columns), .rows = static_cast<std::int32_t>(rows)};
  }

  /// Turns gids into cell values, adding to the layer each tile that is new to it.
  void replace_gids(Gids& cells, const Node& source, MapLayer& layer, CellValues& values) {
    const std::string place = source.place();
    for (std::uint32_t& cell : cells) {
      const std::uint32_t gid =
          cell & (kIdBits | kFlipHorizontally | kFlipVertically | kFlipDiagonally);
      if ((gid & kIdBits) == 0) {
        cell = 0;
        continue;
      }
      std::uint32_t& value = values[gid];
      if (value == 0) {
        const TileRef found = find_tile(tilesets_, gid, source);
        const Vec2 size = found.tileset->fills_cell ? cell_size_ : found.source->size;
        Tile tile = drawn_tile(found, gid, {0, cell_size_.y}, size);
        check_in_range({tile.box.left, tile.box.top}, source);
        check_in_range({tile.box.right, tile.box.bottom}, source);
        limits_.bytes.add(bytes_in(tile), place);
        layer.tiles.push_back(std::move(tile));
        value = static_cast<std::uint32_t>(layer.tiles.size());
      }
      cell = value;
    }
  }

  void read_objects(const Node& group, MapLayer& layer) {
    layer.kind = LayerKind::kObjects;
    group.for_each("object", [&](const Node& node) {
      Object base = node.text("template").empty() ? Object{} : files_.template_of(node, folder_);
      const std::size_t inherited_bytes = bytes_in(base.labels) + base.points.size() * sizeof(Vec2);
      const Object object = read_object(node, std::move(base), tilesets_);
      MapObject result = to_map_object(object, node, layer.origin);
      const std::size_t own_bytes = bytes_in(result.labels) + bytes_in(result.outline);
      limits_.objects.add(1, result.place);
      limits_.bytes.add(std::max(inherited_bytes, own_bytes) + bytes_in(result.shapes),
                        result.place);
      if (object.form != Form::kText) layer.objects.push_back(std::move(result));
    });
  }

  [[nodiscard]] Vec2 corner_of(Vec2 cell) const {
    return {cell.x * cell_size_.x, cell.y * cell_size_.y};
  }

  std::filesystem::path folder_;
  MapLimits& limits_;
  ExternalFiles files_;
  Tilesets tilesets_;
  Vec2 cell_size_;
  Map map_;
};

}  // namespace
}  // namespace tiled

Map read_tiled_map(std::string text, const std::filesystem::path& path, Warnings& warnings) {
  MapLimits limits;
  limits.bytes.add(text.size(), path.string());
  return tiled::MapReader(path, limits, warnings).read(*tiled::parse(std::move(text), path));
}

}  // namespace surefoot
