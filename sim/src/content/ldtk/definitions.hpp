#pragma once

// What an LDtk project's `defs` say of the numbers in its levels.

#include <cstdint>
#include <map>

#include "content/maps/json_file.hpp"
#include "content/maps/map.hpp"

namespace surefoot {

using LabelsByNumber = std::map<std::int64_t, Labels>;

/// One of the lists in `defs`, by uid.
class LdtkDefinitions {
 public:
  LdtkDefinitions(const Json& definitions, std::string_view list);

  /// Throws `Error` at `uid` if the project doesn't define it.
  [[nodiscard]] const Json& at(const Json& uid) const;

 private:
  std::map<std::int64_t, Json> by_uid_;
};

/// A layer definition's IntGrid values. A value's group is its class.
[[nodiscard]] LabelsByNumber int_grid_labels(const Json& layer);

/// A tileset's tiles that have enum tags or custom data, by id. Custom data is a JSON object, or a
/// list of `key=value`, `key: value` and lone words, which count as tags.
[[nodiscard]] LabelsByNumber tile_labels(const Json& tileset);

}  // namespace surefoot
