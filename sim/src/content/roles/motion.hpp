#pragma once

// The properties that make a platform move.

#include <map>
#include <optional>
#include <string>

#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

/// Whether it has a property that gives a route.
[[nodiscard]] bool has_motion(const MapObject& object);

/// Empty if `text` isn't a finite number.
[[nodiscard]] std::optional<double> number_in(const std::string& text);

/// The lines of a map that a `path` property can name. It points into the map.
class Paths {
 public:
  explicit Paths(const Map& map);

  /// The line that `object` follows, or null.
  [[nodiscard]] const MapObject* followed_by(const MapObject& object) const;

  /// Sets the path and speed of `solid`, which is part of `object`. One that `should_move`, or that
  /// has half of what it needs, stands still with a warning. Throws `Error` for a bad value.
  void set_route(const MapObject& object, bool should_move, Solid& solid, Warnings& warnings) const;

 private:
  [[nodiscard]] std::vector<Vec2> offsets_of(const MapObject& object) const;

  std::map<std::string, const MapObject*> by_id_;
  /// Null where several share the name.
  std::map<std::string, const MapObject*> by_name_;
};

}  // namespace surefoot
