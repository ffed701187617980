#include "content/toml_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr double kMaxPlatformSpeed = 100'000;
constexpr double kMaxDamage = 1'000'000;

void check_range(double coordinate, const toml::node& node, std::string_view key) {
  if (std::abs(coordinate) > kMaxCoordinate) {
    throw Error(place_of(node),
                fmt::format("'{}' goes past the limit of 4,000,000 px; move it nearer", key));
  }
}

template <std::size_t Count>
std::array<double, Count> as_numbers(const toml::node& node, std::string_view key,
                                     std::string_view form) {
  const toml::array* array = node.as_array();
  if (array == nullptr || array->size() != Count) {
    const bool too_many = array != nullptr && array->size() > Count;
    throw Error(place_of(node),
                fmt::format("'{}' needs {} numbers, as {}{}", key, Count, form,
                            too_many ? "; write a decimal point, not a decimal comma" : ""));
  }
  std::array<double, Count> numbers{};
  for (std::size_t i = 0; i < Count; ++i) numbers[i] = as_number((*array)[i], key);
  return numbers;
}

std::vector<Vec2> as_points(const toml::node& node, std::string_view key, std::size_t least) {
  std::vector<Vec2> points;
  for (const toml::node& point : as_array(node, key)) points.push_back(as_point(point, key));
  if (points.size() < least) {
    throw Error(place_of(node),
                fmt::format("'{}' needs at least {} points, as [[x, y], ...]", key, least));
  }
  return points;
}

bool flag_in(const toml::table& table, std::string_view key) {
  const toml::node* node = find_key(table, key);
  return node != nullptr && as_flag(*node, key);
}

Shape read_shape(const toml::table& table) {
  const toml::node* rect = find_key(table, "rect");
  const toml::node* polygon = find_key(table, "polygon");
  const toml::node* polyline = find_key(table, "polyline");
  const std::initializer_list<const toml::node*> shapes{rect, polygon, polyline};
  if (std::count(shapes.begin(), shapes.end(), nullptr) != 2) {
    throw Error(place_of(table), "give this table exactly one of 'rect', 'polygon' and 'polyline'");
  }
  if (rect != nullptr) return cleaned(Shape::of(as_rect(*rect, "rect")), place_of(*rect));
  if (polygon != nullptr) return cleaned({as_points(*polygon, "polygon", 3)}, place_of(*polygon));
  return cleaned({as_points(*polyline, "polyline", 2), false}, place_of(*polyline));
}

bool read_ice(const toml::table& table) {
  const toml::node* node = find_key(table, "surface");
  if (node == nullptr) return false;
  const std::string surface = lower_case(as_text(*node, "surface"));
  const std::vector<std::string> known{"ice", "normal"};
  if (std::find(known.begin(), known.end(), surface) == known.end()) {
    throw Error(place_of(*node),
                fmt::format("unknown surface '{}'; {}", surface, suggest(surface, known)));
  }
  return surface == "ice";
}

void read_route(const toml::table& table, Solid& solid) {
  const toml::node* path = find_key(table, "path");
  const toml::node* speed = find_key(table, "speed");
  if (path == nullptr && speed == nullptr) return;
  if (path == nullptr || speed == nullptr) {
    throw Error(place_of(path != nullptr ? *path : *speed),
                "a moving platform needs both a 'path' and a 'speed'");
  }
  solid.path = as_points(*path, "path", 2);
  const Rect bounds = bounds_of(solid.shape);
  for (const Vec2 offset : solid.path) {
    if (!contains(padded({}, kMaxCoordinate), bounds + offset)) {
      throw Error(place_of(*path), "'path' goes past the limit of 4,000,000 px; shorten it");
    }
  }
  solid.speed = as_number(*speed, "speed");
  if (solid.speed < 0 || solid.speed > kMaxPlatformSpeed) {
    throw Error(place_of(*speed), "'speed' must be from 0 to 100000 px/s");
  }
}

Solid read_solid(const toml::table& table) {
  check_keys(table, {"rect", "polygon", "polyline", "one_way", "surface", "path", "speed"});
  Solid solid{read_shape(table), flag_in(table, "one_way"), read_ice(table)};
  read_route(table, solid);
  return solid;
}

Hazard read_hazard(const toml::table& table) {
  check_keys(table, {"rect", "polygon", "polyline", "damage", "breakable"});
  Hazard hazard{.shape = read_shape(table), .breakable = flag_in(table, "breakable")};
  if (const toml::node* node = find_key(table, "damage")) {
    const double damage = as_number(*node, "damage");
    if (damage >= 1 && damage <= kMaxDamage) hazard.damage = static_cast<std::uint32_t>(damage);
    if (hazard.damage == 0 || hazard.damage != damage) {
      throw Error(place_of(*node),
                  "'damage' must be a whole number from 1 to 1000000; without it, a touch kills");
    }
  }
  return hazard;
}

Rect read_area(const toml::table& table) {
  check_keys(table, {"rect"});
  const toml::node* rect = find_key(table, "rect");
  if (rect == nullptr) throw Error(place_of(table), "add 'rect = [left, top, width, height]'");
  return as_rect(*rect, "rect");
}

std::vector<const toml::table*> tables_in(const toml::table& root, std::string_view key) {
  const toml::node* node = find_key(root, key);
  if (node == nullptr) return {};
  if (!node->is_array()) {
    throw Error(place_of(*node), fmt::format("start each {0} with [[{0}]], in two brackets", key));
  }
  std::vector<const toml::table*> tables;
  for (const toml::node& item : *node->as_array()) {
    tables.push_back(&as_table(item, key));
    if (const toml::node* spawn = find_key(*tables.back(), "spawn")) {
      throw Error(place_of(*spawn),
                  "'spawn' is inside a table here; move it to the top of the file");
    }
  }
  return tables;
}

}  // namespace

Vec2 as_point(const toml::node& node, std::string_view key) {
  const auto [x, y] = as_numbers<2>(node, key, "[x, y]");
  for (const double coordinate : {x, y}) check_range(coordinate, node, key);
  return {x, y};
}

Rect as_rect(const toml::node& node, std::string_view key) {
  const auto [left, top, width, height] = as_numbers<4>(node, key, "[left, top, width, height]");
  if (width < 0 || height < 0) {
    throw Error(place_of(node),
                fmt::format("'{}' has a negative size; it is [left, top, width, height]", key));
  }
  for (const double edge : {left, top, left + width, top + height}) check_range(edge, node, key);
  return Rect::sized(left, top, width, height);
}

Level parse_toml_level(std::string_view text, const std::filesystem::path& path) {
  const toml::table root = parse_toml(text, path);
  check_keys(root, {"spawn", "solid", "ladder", "hazard", "goal"});
  Level level;
  if (const toml::node* spawn = find_key(root, "spawn")) level.spawn = as_point(*spawn, "spawn");
  for (const auto* table : tables_in(root, "solid")) level.solids.push_back(read_solid(*table));
  for (const auto* table : tables_in(root, "ladder")) level.ladders.push_back(read_area(*table));
  for (const auto* table : tables_in(root, "goal")) level.goals.push_back(read_area(*table));
  std::size_t breakable = 0;
  for (const auto* table : tables_in(root, "hazard")) {
    level.hazards.push_back(read_hazard(*table));
    if (level.hazards.back().breakable && ++breakable > kMaxBreakableHazards) {
      throw Error(place_of(*table), "this goes past the limit of 256 breakable hazards");
    }
  }
  return level;
}

}  // namespace surefoot
