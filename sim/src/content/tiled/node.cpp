#include "content/tiled/node.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <utility>

#include "content/maps/limits.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::tiled {

double Node::number(const char* key, double absent) const {
  const std::optional<std::string> value = field(key);
  if (!value) return absent;
  // Finding the place costs more than reading a number, so only an odd one pays for it.
  double result = 0;
  const char* const end = value->data() + value->size();
  const auto [after, failure] = std::from_chars(value->data(), end, result);
  if (failure == std::errc{} && after == end && std::isfinite(result)) return result;
  return parse_number(*value, fmt::format("{}: {}", place(), key));
}

Vec2 Node::pair(const char* x, const char* y, Vec2 absent) const {
  return {number(x, absent.x), number(y, absent.y)};
}

std::int64_t Node::integer(const char* key, std::int64_t min, std::int64_t max) const {
  const double value = number(key);
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value > static_cast<double>(max)) {
    throw Error(place(), fmt::format("'{}' is {}; it must be a whole number within the limits of "
                                     "{} and {}",
                                     key, field(key).value_or("missing"), min, max));
  }
  return static_cast<std::int64_t>(value);
}

Labels Node::labels(Labels base) const {
  if (std::string name = text("name"); !name.empty()) base.name = std::move(name);
  // Tiled 1.9 alone wrote `class` for objects and tiles. A layer's `type` is its kind.
  std::string type = text("class");
  if (type.empty() && kind().empty()) type = text("type");
  if (!type.empty()) base.classes = {std::move(type)};
  add_properties_to(base);
  return base;
}

void Node::set_property(Labels& labels, const std::string& name, std::string value,
                        std::string_view type) const {
  labels.properties[name] = std::move(value);
  if (type == "object") labels.references.insert(name);
  if (labels.properties.size() > kPropertyLimit.most) kPropertyLimit.refuse(place());
}

std::unique_ptr<Node> parse(std::string text, const std::filesystem::path& path) {
  const std::string_view content = trim(text);
  if (content.starts_with('<')) return parse_xml(std::move(text), path);
  if (content.starts_with('{')) return parse_json(std::move(text), path);
  throw Error(path.string(),
              fmt::format("{}; save it again in Tiled",
                          content.empty() ? "is empty" : "is neither Tiled's XML nor its JSON"));
}

void check_kind(const Node& root, std::string_view wanted) {
  const std::string kind = root.kind();
  if (kind == wanted) return;
  if (kind == "map" || kind == "tileset" || kind == "template" || kind == "world") {
    throw Error(root.place(),
                fmt::format("is a Tiled {}, not a {}; name a {} instead", kind, wanted, wanted));
  }
  throw Error(root.place(), fmt::format("isn't a Tiled {}; check the path", wanted));
}

std::string member_prefix(const std::string& name, const Node& owner) {
  constexpr std::size_t kLongest = 256;
  if (name.size() <= kLongest) return name + '.';
  throw Error(
      owner.place(),
      fmt::format("a nested property's name is past the limit of {} bytes; shorten it", kLongest));
}

void refuse_encoding(const Node& node, std::string_view encoding) {
  throw Error(node.place(),
              fmt::format("the encoding '{}' isn't supported; choose csv or base64", encoding));
}

}  // namespace surefoot::tiled
