#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <pugixml.hpp>
#include <utility>

#include "content/maps/limits.hpp"
#include "content/tiled/node.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::tiled {
namespace {

namespace fs = std::filesystem;

/// Where the tag that opens at `start` closes, or the end of `text`.
std::size_t end_of_tag(std::string_view text, std::size_t start) {
  std::size_t at = start;
  for (; at < text.size() && text[at] != '>'; ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = std::min(text.find(text[at], at + 1), text.size() - 1);
    }
  }
  return at;
}

/// Whether `tag`, which lacks its `<`, has this name.
bool opens_with(std::string_view tag, std::string_view name) {
  if (tag.size() <= name.size() || !tag.starts_with(name)) return false;
  const char after = tag[name.size()];
  return after == ' ' || after == '/' || after == '>' || after == '\n' || after == '\t';
}

class XmlFile {
 public:
  XmlFile(std::string text, fs::path path) : path_(std::move(path)), text_(std::move(text)) {
    blocks_.resize(text_.size() / kBlock + 1);
    for (std::size_t at = text_.find('\n'); at < text_.size(); at = text_.find('\n', at + 1)) {
      blocks_[at / kBlock].line_ends[at % kBlock] = true;
    }
    std::size_t line = 1;
    for (Block& block : blocks_) {
      block.first_line = line;
      line += block.line_ends.count();
    }
    check_limits();
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      throw Error(place_at(static_cast<std::size_t>(result.offset)),
                  fmt::format("isn't valid XML: {}", lower_case(result.description())));
    }
  }

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

  [[nodiscard]] std::string place_at(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const Block& block = blocks_[offset / kBlock];
    return place_in(path_,
                    block.first_line + (block.line_ends << (kBlock - offset % kBlock)).count());
  }

 private:
  static constexpr std::size_t kBlock = 256;

  /// Parsing overwrites the text, so its lines are noted first, for each `kBlock` bytes.
  struct Block {
    std::size_t first_line = 0;
    std::bitset<kBlock> line_ends;
  };

  /// A parsed element takes ten times the room of its text, so this goes first.
  void check_limits() const {
    const std::string_view text = text_;
    // Groups have the limit to themselves.
    int groups = 0;
    int others = 0;
    const auto depth_of = [&](std::string_view tag) -> int& {
      return tag.starts_with("group") ? groups : others;
    };
    std::uint64_t tiles = 0;
    std::uint64_t objects = 0;
    std::uint64_t elements = 0;
    for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at)) {
      const std::string_view rest = text.substr(at + 1);
      if (rest.starts_with("!--")) {
        at = text.find("-->", at);
      } else if (rest.starts_with("![CDATA[")) {
        at = text.find("]]>", at);
      } else if (rest.starts_with('!') || rest.starts_with('?')) {
        ++at;
      } else if (rest.starts_with('/')) {
        --depth_of(rest.substr(1));
        ++at;
      } else {
        const auto count = [&](std::uint64_t& taken, const MapLimit& limit) {
          if (++taken > limit.most) limit.refuse(place_at(at));
        };
        if (opens_with(rest, "tile")) {
          count(tiles, kTileLimit);
        } else {
          count(elements, kElementLimit);
          if (opens_with(rest, "object")) count(objects, kObjectLimit);
        }
        at = end_of_tag(text, at);
        if (text[at - 1] != '/' && ++depth_of(rest) > kMaxMapNesting) {
          throw Error(place_at(at), fmt::format("is nested past the limit of {} levels; flatten it",
                                                kMaxMapNesting));
        }
      }
    }
  }

  fs::path path_;
  std::string text_;
  std::vector<Block> blocks_;
  pugi::xml_document document_;
};

bool is_layer(std::string_view tag) {
  return tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
}

class XmlNode final : public Node {
 public:
  XmlNode(std::shared_ptr<const XmlFile> file, pugi::xml_node element)
      : file_(std::move(file)), element_(element) {}

  [[nodiscard]] std::string place() const override {
    return file_->place_at(static_cast<std::size_t>(element_.offset_debug()));
  }

  [[nodiscard]] std::string kind() const override {
    const std::string tag = element_.name();
    return tag == "object" || tag == "tile" ? "" : tag;
  }

  [[nodiscard]] std::optional<std::string> field(const char* key) const override {
    if (const pugi::xml_attribute attribute = element_.attribute(key)) return attribute.value();
    return std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Node> child(const char* key) const override {
    const pugi::xml_node element = element_.child(key);
    return element.empty() ? nullptr : std::make_unique<XmlNode>(file_, element);
  }

  void for_each(std::string_view tag, const Visit& visit) const override {
    const pugi::xml_node parent = tag == "chunk" ? element_.child("data") : element_;
    for (const pugi::xml_node element : parent.children()) {
      if (tag == "layer" ? is_layer(element.name()) : tag == element.name()) visit(at(element));
    }
  }

  [[nodiscard]] bool is_marked(const char* key) const override {
    return !element_.child(key).empty();
  }

  [[nodiscard]] std::optional<std::vector<Vec2>> points(const char* key) const override {
    const pugi::xml_node element = element_.child(key);
    if (element.empty()) return std::nullopt;
    const std::string where = at(element).place();
    std::vector<Vec2> result;
    for (std::string_view rest = trim(element.attribute("points").value()); !rest.empty();) {
      const std::string_view point = rest.substr(0, rest.find(' '));
      result.push_back(parse_point(point, where));
      rest = trim(rest.substr(point.size()));
    }
    return result;
  }

  [[nodiscard]] std::optional<Vec2> image_size() const override {
    const pugi::xml_node image = element_.child("image");
    if (image.empty()) return std::nullopt;
    return at(image).pair("width", "height");
  }

  void add_properties_to(Labels& labels) const override { add_members("", labels); }

  [[nodiscard]] bool is_chunked() const override {
    const pugi::xml_node data = element_.child("data");
    return !data.child("chunk").empty() ||
           (data.first_child().empty() && file_->root().attribute("infinite").as_bool());
  }

  [[nodiscard]] Gids gids(const Node& layer, std::size_t count) const override {
    const bool is_chunk = &layer != this;
    const pugi::xml_node data = is_chunk ? element_.parent() : element_.child("data");
    if (data.empty()) throw Error(place(), "the layer has no data; save the map again in Tiled");
    const XmlNode cells = at(is_chunk ? element_ : data);
    const std::string_view encoding = data.attribute("encoding").value();
    const std::string_view content = cells.element_.child_value();
    if (encoding.empty()) return cells.tile_elements(count);
    if (encoding == "csv") return unpack_csv(content, count, cells.place());
    if (encoding != "base64") refuse_encoding(at(data), encoding);
    return unpack_base64(content, data.attribute("compression").value(), count, cells.place());
  }

 private:
  [[nodiscard]] XmlNode at(pugi::xml_node element) const { return {file_, element}; }

  [[nodiscard]] Gids tile_elements(std::size_t count) const {
    Gids result;
    for (const pugi::xml_node tile : element_.children("tile")) {
      result.push_back(static_cast<std::uint32_t>(at(tile).integer("gid", 0, UINT32_MAX)));
    }
    check_cell_count(result.size(), count, place());
    return result;
  }

  void add_members(const std::string& prefix, Labels& labels) const {
    for (const pugi::xml_node member : element_.child("properties").children("property")) {
      at(member).add_value(prefix + member.attribute("name").value(), labels);
    }
  }

  void add_value(const std::string& name, Labels& labels) const {
    const std::string type = text("type");
    if (type == "class") {
      add_members(member_prefix(name, *this), labels);
    } else if (type == "list") {
      const std::string prefix = member_prefix(name, *this);
      std::size_t index = 0;
      for (const pugi::xml_node item : element_.children("item")) {
        at(item).add_value(prefix + std::to_string(index++), labels);
      }
    } else if ((type == "float" || type == "int") && !text("value").empty()) {
      set_property(labels, name, format_number(number("value")), type);
    } else {
      // Text of several lines is the element's content.
      set_property(labels, name, field("value").value_or(element_.child_value()), type);
    }
  }

  std::shared_ptr<const XmlFile> file_;
  pugi::xml_node element_;
};

}  // namespace

std::unique_ptr<Node> parse_xml(std::string text, const fs::path& path) {
  const auto file = std::make_shared<const XmlFile>(std::move(text), path);
  return std::make_unique<XmlNode>(file, file->root());
}

}  // namespace surefoot::tiled
