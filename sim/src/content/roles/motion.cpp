#include "content/roles/motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/roles/hints.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr double kMaxSpeed = 100'000;
constexpr std::array<std::string_view, 8> kPointFields{"path",   "points", "waypoints",   "route",
                                                       "patrol", "target", "destination", "to"};

const std::string* path_property(const MapObject& object) {
  const std::string* path = find_property(object.labels, "path");
  // Tiled writes an empty reference as 0.
  return path == nullptr || path->empty() || *path == "0" ? nullptr : path;
}

const std::vector<Vec2>* point_field(const MapObject& object) {
  for (const std::string_view key : kPointFields) {
    for (const auto& [name, points] : object.points) {
      if (folded(name) == key && !points.empty()) return &points;
    }
  }
  return nullptr;
}

bool has_any(const MapObject& object, std::initializer_list<std::string_view> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) {
    const std::string* value = find_property(object.labels, key);
    return value != nullptr && number_in(*value) != 0.0;
  });
}

double number_property(const MapObject& object, std::string_view key) {
  const std::string* value = find_property(object.labels, folded(key));
  if (value == nullptr) return 0;
  return parse_number(*value, fmt::format("{}: property '{}'", object.place, key));
}

}  // namespace

bool has_motion(const MapObject& object) {
  return point_field(object) != nullptr || path_property(object) != nullptr ||
         has_any(object, {"movex", "movey"});
}

std::optional<double> number_in(const std::string& text) {
  try {
    return parse_number(text, "");
  } catch (const Error&) {
    return std::nullopt;
  }
}

Paths::Paths(const Map& map) {
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) {
      if (object.is_tile) continue;
      by_id_.emplace(object.id, &object);
      const auto [entry, is_new] = by_name_.emplace(object.labels.name, &object);
      if (!is_new) entry->second = nullptr;
    }
  }
}

const MapObject* Paths::followed_by(const MapObject& object) const {
  const std::string* path = path_property(object);
  if (path == nullptr) return nullptr;
  for (const auto* index : {&by_id_, &by_name_}) {
    const auto found = index->find(*path);
    if (found != index->end() && found->second != &object) return found->second;
  }
  return nullptr;
}

std::vector<Vec2> Paths::offsets_of(const MapObject& object) const {
  std::vector<Vec2> offsets{{}};
  const Vec2 centre = bounds_of(object.outline).centre();
  if (const std::vector<Vec2>* points = point_field(object)) {
    for (const Vec2 point : *points) offsets.push_back(point - centre);
  } else if (const MapObject* line = followed_by(object)) {
    const std::vector<Vec2>& corners = line->outline.points;
    if (corners.size() == 1) return {{}, corners.front() - centre};
    for (const Vec2 corner : corners) offsets.push_back(corner - corners.front());
    if (line->outline.closed) offsets.emplace_back();
  } else {
    offsets.push_back({number_property(object, "move_x"), number_property(object, "move_y")});
  }
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  return offsets;
}

void Paths::set_route(const MapObject& object, bool should_move, Solid& solid,
                      Warnings& warnings) const {
  const auto stand_still = [&](std::string_view why) {
    warnings.push_back(fmt::format("{}: this platform stands still here; {}", object.place, why));
  };
  std::vector<Vec2> offsets = offsets_of(object);
  if (offsets.size() < 2) {
    if (const std::string* path = path_property(object)) {
      stand_still(fmt::format("its 'path', '{}', must name one line of the map", *path));
    } else if (has_any(object, {"changex", "changey"})) {
      stand_still(
          "'change_x', 'change_y' and their boundaries depend on the game's scale and frame "
          "rate, so give it 'move_x' or 'move_y' in px, and 'speed' in px/s");
    } else if ((should_move || has_any(object, {"speed"})) &&
               find_property(object.labels, "movex") == nullptr &&
               find_property(object.labels, "movey") == nullptr) {
      stand_still("give it a 'path', or 'move_x' or 'move_y' in px, and 'speed' in px/s");
    }
    return;
  }
  if (find_property(object.labels, "speed") == nullptr) {
    stand_still("give it a 'speed' in px/s");
    return;
  }
  solid.speed = number_property(object, "speed");
  if (solid.speed < 0 || solid.speed > kMaxSpeed) {
    throw Error(object.place, "'speed' must be from 0 to 100000 px/s");
  }
  const Rect bounds = bounds_of(solid.shape);
  for (const Vec2 offset : offsets) {
    if (!contains(padded({}, kMaxCoordinate), bounds + offset)) {
      throw Error(object.place, "its path goes past the limit of 4,000,000 px; shorten it");
    }
  }
  const MapObject* line = followed_by(object);
  if (line != nullptr && line->outline.closed && line->outline.points.size() > 2) {
    warnings.push_back(object.place +
                       ": its path is closed, but here a platform goes once round "
                       "and then back; draw the path as a polyline to confirm that");
  }
  solid.path = std::move(offsets);
}

}  // namespace surefoot
