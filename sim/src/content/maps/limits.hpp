#pragma once

#include <cstdint>
#include <string>

#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {

inline constexpr std::uint64_t kMaxTiles = 16'000'000;
inline constexpr int kMaxMapNesting = 64;

/// What one map has taken, over all its layers and files. Count before allocating: each `add`
/// throws `Error` at `place`, naming the limit.
class MapLimits {
 public:
  void add_tiles(std::uint64_t count, const std::string& place) {
    if (count > kMaxTiles - tiles_) refuse_tiles(place);
    tiles_ += count;
  }

  void add_bytes(std::uint64_t count, const std::string& place) {
    if (count > kMaxFileBytes - bytes_) {
      throw Error(place, "the level is over the limit of 256 MB, unpacked; split it up");
    }
    bytes_ += count;
  }

  /// Counts a file, and then reads it.
  [[nodiscard]] std::string read_text(const std::filesystem::path& path) {
    std::error_code unknown_size;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
    if (!unknown_size) add_bytes(size, path.string());
    return read_text_file(path);
  }

  [[noreturn]] static void refuse_tiles(const std::string& place) {
    throw Error(place, "the level is over the limit of 16 million tiles; split it up");
  }

 private:
  std::uint64_t tiles_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace surefoot
