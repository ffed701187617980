#include "content/roles/motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/roles/hints.hpp"
#include "sim/level/shape.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr double kMaxSpeed = 100'000;
constexpr std::array<std::string_view, 8> kPointFields{"path",   "points", "waypoints",   "route",
                                                       "patrol", "target", "destination", "to"};

// Games call the property that names a track by many words. Only `path` is followed, because the
// others come with speeds in units of their own.
constexpr std::array<std::string_view, 9> kTrackWords{
    "path", "line", "track", "route", "rail", "patrol", "waypoint", "curve", "follow"};

bool is_track_key(std::string_view property) {
  const std::string key = folded(property);
  return std::ranges::any_of(
      kTrackWords, [&](std::string_view word) { return key.find(word) != std::string::npos; });
}

// Its name doesn't count, as tracks are often named for what follows them.
bool has_role_by_class(const Labels& labels) {
  constexpr Topics kRoles = topic::kCollision | topic::kGround | topic::kOneWay | topic::kIce |
                            topic::kLadder | topic::kHazard | topic::kGoal;
  return std::ranges::any_of(hints_in(labels), [](const Hint& hint) {
    return hint.source == Source::kClass && !hint.doubtful && (hint.topics & kRoles) != 0;
  });
}

// Tiled writes an empty reference as 0.
bool names_something(const std::string& value) { return !value.empty() && value != "0"; }

const std::string* path_property(const MapObject& object) {
  const Labels& labels = object.labels;
  const std::string* path = find_property(labels, "path");
  if (path != nullptr && names_something(*path)) return path;
  if (!object.is_entity) return nullptr;
  for (const std::string_view key : kPointFields) {
    // Without a speed, a `target` is as likely what a switch opens.
    const bool is_vague = key == "target" || key == "destination" || key == "to";
    if (is_vague && find_property(labels, "speed") == nullptr) continue;
    for (const std::string& name : labels.references) {
      if (folded(name) == key) return &labels.properties.at(name);
    }
  }
  return nullptr;
}

// An entity that a path leads to may be a marker, or a thing in its own right.
PathUse use_of_stop(const MapObject& entity) {
  const Hints hints = hints_in(entity.labels);
  const auto surely = [&](Topics topics) {
    const Hint* hint = find_hint(hints, topics);
    return hint != nullptr && !hint->doubtful;
  };
  if (has_motion(entity) ||
      surely(topic::kPlayer | topic::kGoal | topic::kHazard | topic::kLadder)) {
    return PathUse::kNone;
  }
  const Topics roles =
      topic::kCollision | topic::kGround | topic::kOneWay | topic::kIce | topic::kStart;
  return surely(roles) ? PathUse::kPossible : PathUse::kSure;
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
  for (const MapLayer& layer : map.layers) {
    for (const MapObject& object : layer.objects) {
      for (const MapObject* followed : followed_by(object)) followed_.insert(followed);
      add_mentions(object);
    }
  }
}

void Paths::add_mentions(const MapObject& object) {
  const Labels& labels = object.labels;
  const bool moves =
      !labels.references.empty() && find_hint(hints_in(labels), topic::kMoving) != nullptr;
  for (const auto& property : labels.properties) {
    const std::string& name = property.first;
    const std::string& value = property.second;
    if (!names_something(value)) continue;
    const bool is_track = is_track_key(name);
    const auto mention = [&](Mentions& mentions, PathUse use) {
      mentions.of_lines[value] = std::max(mentions.of_lines[value], use);
      if (is_track) mentions.of_polygons[value] = std::max(mentions.of_polygons[value], use);
    };
    const bool is_reference = labels.references.contains(name);
    // A line's name in any other property may be chance: `surface=ice`.
    const bool is_sure = is_track || (moves && is_reference);
    const PathUse use = is_sure ? PathUse::kSure : PathUse::kPossible;
    if (is_reference) {
      mention(mentioned_ids_, use);
      continue;
    }
    // A plain number may be an id, or count anything else.
    const bool is_number = value.find_first_not_of("0123456789") == std::string::npos;
    if (is_track && is_number) mention(mentioned_ids_, PathUse::kPossible);
    if (is_track || !is_number) mention(mentioned_names_, use);
  }
}

PathUse Paths::use_of(const MapObject* object) const {
  if (object == nullptr || object->is_tile) return PathUse::kNone;
  if (followed_.contains(object)) return object->is_entity ? use_of_stop(*object) : PathUse::kSure;
  const Shape& outline = object->outline;
  if (object->is_entity || outline.points.size() < 2) return PathUse::kNone;
  const auto find = [&](const Mentions& mentions, const std::string& key) {
    const auto& uses = outline.closed ? mentions.of_polygons : mentions.of_lines;
    const auto found = uses.find(key);
    return found == uses.end() ? PathUse::kNone : found->second;
  };
  // A platform may share the name of the track that it names.
  const Labels& labels = object->labels;
  const bool names_itself = std::ranges::any_of(
      labels.properties, [&](const auto& property) { return property.second == labels.name; });
  const PathUse use = std::max(find(mentioned_ids_, object->id),
                               names_itself ? PathUse::kNone : find(mentioned_names_, labels.name));
  if (use != PathUse::kSure) return use;
  // An enemy may patrol the ground under it.
  return is_upright_rect(outline) || has_role_by_class(labels) ? PathUse::kPossible : use;
}

bool Paths::names_track(const MapObject& object) const {
  return std::ranges::any_of(object.labels.properties, [&](const auto& property) {
    const auto& index = object.labels.references.contains(property.first) ? by_id_ : by_name_;
    return is_track_key(property.first) && names_something(property.second) &&
           index.contains(property.second);
  });
}

std::vector<const MapObject*> Paths::followed_by(const MapObject& object) const {
  const std::string* path = path_property(object);
  if (path == nullptr) return {};
  for (const auto* index : {&by_id_, &by_name_}) {
    const auto found = index->find(*path);
    if (found == index->end() || found->second == &object) continue;
    return found->second != nullptr ? std::vector{found->second} : std::vector<const MapObject*>{};
  }
  std::vector<const MapObject*> stops;
  for (std::string_view rest = *path; object.is_entity && !rest.empty();) {
    const std::string id(rest.substr(0, rest.find(',')));
    rest.remove_prefix(std::min(rest.size(), id.size() + 1));
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return {};
    stops.push_back(found->second);
  }
  return stops;
}

std::vector<Vec2> Paths::offsets_of(const MapObject& object) const {
  std::vector<Vec2> offsets{{}};
  const Vec2 centre = bounds_of(object.outline).centre();
  const std::vector<const MapObject*> followed = followed_by(object);
  if (const std::vector<Vec2>* points = point_field(object)) {
    for (const Vec2 point : *points) offsets.push_back(point - centre);
  } else if (object.is_entity && !followed.empty()) {
    for (const MapObject* stop : followed) {
      offsets.push_back(bounds_of(stop->outline).centre() - centre);
    }
  } else if (!followed.empty()) {
    const MapObject* line = followed.front();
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
      stand_still(object.is_entity
                      ? "its path must lead to other entities of this level"
                      : fmt::format("its 'path', '{}', must name one line of the map", *path));
    } else if (has_any(object, {"changex", "changey"})) {
      stand_still(
          "'change_x', 'change_y' and their boundaries depend on the game's scale and frame "
          "rate, so give it 'move_x' or 'move_y' in px, and 'speed' in px/s");
    } else if ((should_move || has_any(object, {"speed"}) || names_track(object)) &&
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
  const std::vector<const MapObject*> followed = followed_by(object);
  const MapObject* line = followed.empty() || object.is_entity ? nullptr : followed.front();
  if (line != nullptr && line->outline.closed && line->outline.points.size() > 2) {
    warnings.push_back(object.place +
                       ": its path is closed, but here a platform goes once round "
                       "and then back; draw the path as a polyline to confirm that");
  }
  solid.path = std::move(offsets);
}

}  // namespace surefoot
