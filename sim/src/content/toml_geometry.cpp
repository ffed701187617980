#include "content/toml_geometry.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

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

}  // namespace surefoot
