#pragma once

// The properties that make a platform move.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

/// Whether it has a property that gives a route.
[[nodiscard]] bool has_motion(const MapObject& object);

/// Empty if `text` isn't a finite number.
[[nodiscard]] std::optional<double> number_in(const std::string& text);

/// Whether an object is only another's path, or a stop on it.
enum class PathUse : std::uint8_t { kNone, kPossible, kSure };

/// The objects of a map that others name as their paths. It points into the map.
class Paths {
 public:
  explicit Paths(const Map& map);

  /// `object` may be null.
  [[nodiscard]] PathUse use_of(const MapObject* object) const;

  /// Sets the path and speed of `solid`, which is part of `object`. One that `should_move`, or that
  /// has half of what it needs, stands still with a warning. Throws `Error` for a bad value.
  void set_route(const MapObject& object, bool should_move, Solid& solid, Warnings& warnings) const;

 private:
  [[nodiscard]] bool names_track(const MapObject& object) const;
  /// The strongest use of each id or name.
  struct Mentions {
    std::map<std::string, PathUse> of_lines{};
    std::map<std::string, PathUse> of_polygons{};
  };

  void add_mentions(const MapObject& object);
  /// The line that `object` follows, or the entities that it visits. Empty if any is missing.
  [[nodiscard]] std::vector<const MapObject*> followed_by(const MapObject& object) const;
  [[nodiscard]] std::vector<Vec2> offsets_of(const MapObject& object) const;

  std::map<std::string, const MapObject*> by_id_;
  /// Null where several share the name.
  std::map<std::string, const MapObject*> by_name_;
  std::set<const MapObject*> followed_;
  Mentions mentioned_ids_;
  Mentions mentioned_names_;
};

}  // namespace surefoot
