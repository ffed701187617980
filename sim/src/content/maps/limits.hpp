#pragma once

// Tiles, templates and groups are copied to each use, so a small file can unpack into a great deal.
// docs/levels.md lists these limits.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "content/maps/map.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {

struct MapLimit {
  std::uint64_t most;
  std::string_view in_words;

  [[noreturn]] void refuse(const std::string& place) const;
};

inline constexpr MapLimit kByteLimit{kMaxFileBytes, "256 MB, unpacked"};
inline constexpr MapLimit kTileLimit{16'000'000, "16 million tiles"};
inline constexpr MapLimit kLayerLimit{10'000, "10,000 layers"};
inline constexpr MapLimit kTilesetLimit{10'000, "10,000 tilesets"};
inline constexpr MapLimit kObjectLimit{250'000, "250,000 objects"};
inline constexpr MapLimit kElementLimit{2'000'000, "2 million XML elements"};
inline constexpr MapLimit kPropertyLimit{10'000, "10,000 properties on one thing"};
inline constexpr MapLimit kUnmergedLimit{16'000'000, "16 million shapes before merging"};
inline constexpr MapLimit kShapeLimit{2'000'000, "2 million shapes"};
inline constexpr MapLimit kPointLimit{10'000'000, "10 million points"};
inline constexpr int kMaxMapNesting = 64;

/// How much of one limit is taken.
class MapTally {
 public:
  explicit MapTally(const MapLimit& limit) : limit_(&limit) {}

  /// Count before allocating. Throws `Error` at `place`, naming the limit.
  void add(std::uint64_t count, const std::string& place) {
    if (count > limit_->most - taken_) limit_->refuse(place);
    taken_ += count;
  }

 private:
  const MapLimit* limit_;
  std::uint64_t taken_ = 0;
};

/// What reading one map has taken, over all its layers and files.
struct MapLimits {
  MapTally bytes{kByteLimit};
  MapTally tiles{kTileLimit};
  MapTally layers{kLayerLimit};
  MapTally tilesets{kTilesetLimit};
  MapTally objects{kObjectLimit};

  /// Counts a file, and then reads it.
  [[nodiscard]] std::string read_text(const std::filesystem::path& path);
};

/// What a copy takes, beyond the value's own size.
[[nodiscard]] std::size_t bytes_in(const Labels& labels);
[[nodiscard]] std::size_t bytes_in(const Shape& shape);
[[nodiscard]] std::size_t bytes_in(const std::vector<TileShape>& shapes);
/// With its own size twice, as a growing list takes.
[[nodiscard]] std::size_t bytes_in(const Tile& tile);

}  // namespace surefoot
