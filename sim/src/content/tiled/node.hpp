#pragma once

// One view of Tiled's two syntaxes. An XML attribute and a plain JSON member are both fields.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/maps/map.hpp"

namespace surefoot::tiled {

/// Global tile ids, with their flip bits.
using Gids = std::vector<std::uint32_t>;

/// An XML element or a JSON object. It keeps its file's contents alive. Members throw `Error` at
/// its place for a value of the wrong form.
class Node {
 public:
  using Visit = std::function<void(const Node&)>;

  virtual ~Node() = default;

  /// "file:line".
  [[nodiscard]] virtual std::string place() const = 0;
  /// What a root or a layer is, by its name in XML: `map`, `layer`. Empty for an object or a tile.
  [[nodiscard]] virtual std::string kind() const = 0;
  [[nodiscard]] virtual std::optional<std::string> field(const char* key) const = 0;
  /// Null if there is none.
  [[nodiscard]] virtual std::unique_ptr<Node> child(const char* key) const = 0;
  /// `tag` is a child's name in XML; JSON has a list under its plural. `layer` means every kind.
  virtual void for_each(std::string_view tag, const Visit& visit) const = 0;

  /// Whether an object is marked as an `ellipse`, a `point` or the like.
  [[nodiscard]] virtual bool is_marked(const char* key) const = 0;
  /// An object's `polygon` or `polyline`.
  [[nodiscard]] virtual std::optional<std::vector<Vec2>> points(const char* key) const = 0;
  /// The size of a tileset's or a tile's image, if it has one; 0 where the file doesn't say.
  [[nodiscard]] virtual std::optional<Vec2> image_size() const = 0;
  /// Members of classes and items of lists are named `outer.inner`.
  virtual void add_properties_to(Labels& labels) const = 0;

  /// Whether a tile layer keeps its cells in chunks, or has none.
  [[nodiscard]] virtual bool is_chunked() const = 0;
  /// The `count` cells of this chunk of `layer`, or of the layer itself.
  [[nodiscard]] virtual Gids gids(const Node& layer, std::size_t count) const = 0;

  [[nodiscard]] std::string text(const char* key) const { return field(key).value_or(""); }
  [[nodiscard]] double number(const char* key, double absent = 0) const;
  [[nodiscard]] Vec2 pair(const char* x, const char* y, Vec2 absent = {}) const;
  /// 0 if absent.
  [[nodiscard]] std::int64_t integer(const char* key, std::int64_t min, std::int64_t max) const;
  /// Its name, class and properties, laid over `base`.
  [[nodiscard]] Labels labels(Labels base = {}) const;

 protected:
  /// `type` is Tiled's name for the type of the value, or empty.
  void set_property(Labels& labels, const std::string& name, std::string value,
                    std::string_view type) const;
};

/// The root of a file in either syntax.
[[nodiscard]] std::unique_ptr<Node> parse(std::string text, const std::filesystem::path& path);
[[nodiscard]] std::unique_ptr<Node> parse_xml(std::string text, const std::filesystem::path& path);
[[nodiscard]] std::unique_ptr<Node> parse_json(std::string text, const std::filesystem::path& path);

/// Throws `Error` unless `root` is of the kind `wanted`.
void check_kind(const Node& root, std::string_view wanted);

/// What the members of the property `name` start with. Each repeats it, so its length is limited.
[[nodiscard]] std::string member_prefix(const std::string& name, const Node& owner);

[[noreturn]] void refuse_encoding(const Node& node, std::string_view encoding);

/// These give exactly `count` ids, or throw `Error` at `place`. They never unpack more than that.
[[nodiscard]] Gids unpack_csv(std::string_view text, std::size_t count, const std::string& place);
[[nodiscard]] Gids unpack_base64(std::string_view text, std::string_view compression,
                                 std::size_t count, const std::string& place);

/// Throws `Error` at `place` unless the two agree.
void check_cell_count(std::size_t found, std::size_t declared, const std::string& place);

}  // namespace surefoot::tiled
