#include <map>
#include <utility>

#include "content/maps/json_file.hpp"
#include "content/tiled/node.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::tiled {
namespace {

/// Old versions wrote no `type`.
std::string kind_of_root(const Json& root) {
  if (root.find("layers") != nullptr) return "map";
  if (root.find("object") != nullptr) return "template";
  if (root.find("maps") != nullptr || root.find("patterns") != nullptr) return "world";
  return root.string("type", root.find("tilewidth") != nullptr ? "tileset" : "");
}

std::string kind_of_layer(const Json& layer) {
  const std::string type = layer.at("type").string();
  return type == "tilelayer" ? "layer" : type;
}

class JsonNode final : public Node {
 public:
  JsonNode(std::shared_ptr<const JsonFile> file, Json value, std::string kind = "")
      : file_(std::move(file)), value_(std::move(value)), kind_(std::move(kind)) {}

  [[nodiscard]] std::string place() const override { return value_.place(); }
  [[nodiscard]] std::string kind() const override { return kind_; }

  [[nodiscard]] std::optional<std::string> field(const char* key) const override {
    if (const Json* member = value_.find(key)) return member->text();
    if (old_id_ && std::string_view(key) == "id") return old_id_;
    return std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Node> child(const char* key) const override {
    const Json* member = value_.find(key);
    return member == nullptr ? nullptr : std::make_unique<JsonNode>(file_, *member);
  }

  void for_each(std::string_view tag, const Visit& visit) const override {
    if (tag == "tile" && has_old_tiles()) return visit_old_tiles(visit);
    for (const Json& item : value_.items(std::string(tag) + 's')) {
      visit(JsonNode(file_, item, tag == "layer" ? kind_of_layer(item) : ""));
    }
  }

  [[nodiscard]] bool is_marked(const char* key) const override {
    const Json* mark = value_.find(key);
    return mark != nullptr && (mark->is_object() || mark->flag());
  }

  [[nodiscard]] std::optional<std::vector<Vec2>> points(const char* key) const override {
    if (value_.find(key) == nullptr) return std::nullopt;
    std::vector<Vec2> result;
    for (const Json& point : value_.items(key)) {
      result.push_back({point.at("x").number(), point.at("y").number()});
    }
    return result;
  }

  [[nodiscard]] std::optional<Vec2> image_size() const override {
    if (text("image").empty()) return std::nullopt;
    return pair("imagewidth", "imageheight");
  }

  void add_properties_to(Labels& labels) const override {
    const Json* properties =
        old_properties_ != nullptr ? old_properties_ : value_.find("properties");
    if (properties == nullptr) return;
    if (properties->is_object()) return add_members("", *properties, labels);
    for (const Json& property : properties->items()) {
      if (const Json* value = property.find("value")) {
        add_value(property.at("name").string(), *value, property.string("type", ""), labels);
      }
    }
  }

  [[nodiscard]] bool is_chunked() const override { return value_.find("chunks") != nullptr; }

  [[nodiscard]] Gids gids(const Node& layer, std::size_t count) const override {
    const std::string encoding = layer.text("encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
      refuse_encoding(layer, encoding);
    }
    const Json& data = value_.at("data");
    if (encoding == "base64" && data.is_string()) {
      return unpack_base64(data.string(), layer.text("compression"), count, data.place());
    }
    Gids result = data.cells();
    check_cell_count(result.size(), count, data.place());
    return result;
  }

 private:
  /// Before Tiled 1.2, tiles and their properties were two objects, keyed by id.
  [[nodiscard]] bool has_old_tiles() const {
    const Json* tiles = value_.find("tiles");
    return tiles == nullptr || tiles->is_object();
  }

  void visit_old_tiles(const Visit& visit) const {
    static const JsonFile kNothing("{}", "");
    struct Parts {
      const Json* tile = &kNothing.root();
      const Json* properties = nullptr;
    };
    std::map<std::string, Parts> by_id;
    if (const Json* tiles = value_.find("tiles")) {
      for (const Json& tile : tiles->members()) by_id[tile.key()].tile = &tile;
    }
    if (const Json* all = value_.find("tileproperties")) {
      for (const Json& properties : all->members())
        by_id[properties.key()].properties = &properties;
    }
    for (const auto& [id, parts] : by_id) {
      if (parts.properties != nullptr)
        static_cast<void>(parse_count(id, parts.properties->place()));
      JsonNode node(file_, *parts.tile);
      node.old_id_ = id;
      node.old_properties_ = parts.properties;
      visit(node);
    }
  }

  void add_members(const std::string& prefix, const Json& object, Labels& labels) const {
    for (const Json& member : object.members()) {
      add_value(prefix + member.key(), member, "", labels);
    }
  }

  void add_value(const std::string& name, const Json& value, std::string_view type,
                 Labels& labels) const {
    if (value.is_object()) {
      add_members(member_prefix(name, *this), value, labels);
    } else if (value.is_array()) {
      const std::string prefix = member_prefix(name, *this);
      std::size_t index = 0;
      for (const Json& item : value.items()) {
        const Json* typed = item.is_object() ? item.find("value") : nullptr;
        add_value(prefix + std::to_string(index++), typed != nullptr ? *typed : item,
                  typed != nullptr ? item.string("type", "") : "", labels);
      }
    } else if (!value.is_null()) {
      const std::string written = value.text();
      const bool is_number = !value.is_string() && written != "true" && written != "false";
      set_property(labels, name, is_number ? format_number(value.number()) : written, type);
    }
  }

  std::shared_ptr<const JsonFile> file_;
  Json value_;
  std::string kind_;
  std::optional<std::string> old_id_;
  const Json* old_properties_ = nullptr;
};

}  // namespace

std::unique_ptr<Node> parse_json(std::string text, const std::filesystem::path& path) {
  const auto file = std::make_shared<const JsonFile>(std::move(text), path);
  const Json& root = file->root();
  return std::make_unique<JsonNode>(file, root, kind_of_root(root));
}

}  // namespace surefoot::tiled
