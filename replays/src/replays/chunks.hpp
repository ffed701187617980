#pragma once

// The container: a preamble, then compressed chunks, each checksum seeded with the one before.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "replays/level_chunk.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::replays {

inline constexpr std::size_t kMaxHeaderBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxBlockBytes = std::size_t{19} << 20U;

enum class ChunkKind : std::uint8_t { kHeader = 'H', kLevel = 'L', kBlock = 'B', kEnd = 'E' };

struct Chunk {
  ChunkKind kind = ChunkKind::kEnd;
  std::uint32_t ticks = 0;
  std::uint32_t size = 0;
  /// Equal to `size` if the payload isn't compressed.
  std::uint32_t stored_size = 0;
  /// Of the payload, in the file.
  std::uint64_t offset = 0;
};

/// Why the last call to the system failed.
[[nodiscard]] std::string system_reason();

/// For a fault before the first block, and for one after it, when there is something to recover.
[[nodiscard]] Error unrecoverable(const std::filesystem::path& path, const std::string& fault);
[[nodiscard]] Error recoverable(const std::filesystem::path& path, const std::string& fault);

/// Throws `Error` for more than 100 hours.
void check_length(const std::filesystem::path& path, std::uint64_t ticks, int tick_rate);

/// Makes the bytes of one file, in order.
class ChunkWriter {
 public:
  [[nodiscard]] std::string preamble(std::uint32_t version = kFormatVersion);
  [[nodiscard]] std::string chunk(ChunkKind kind, std::string_view payload = {},
                                  std::uint32_t ticks = 0);

 private:
  std::string with_checksum(std::string bytes);

  std::uint32_t version_ = 0;
  std::uint64_t checksum_ = 0;
};

class ChunkReader {
 public:
  /// Reads the preamble.
  explicit ChunkReader(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }

  /// Checks the next chunk's checksum, place and sizes, in constant memory. Not for use after the
  /// end mark.
  Chunk next();

  /// Unpacks a chunk that `next` gave.
  void load(const Chunk& chunk, std::string& payload);
  /// The same for the level. The result is for `give_back_level`.
  [[nodiscard]] PackedPart load_level(const Chunk& chunk, std::string& level);

  struct Position {
    std::uint64_t offset = 0;
    std::uint64_t checksum = 0;
    std::uint64_t chunks = 0;
  };
  [[nodiscard]] Position position() const { return position_; }
  void go_to(Position position) { position_ = position; }

 private:
  void read_preamble();
  void read(std::uint64_t offset, char* bytes, std::size_t size);
  std::string stored_bytes(const Chunk& chunk);
  [[noreturn]] void refuse_packing(const Chunk& chunk) const;
  std::uint64_t hash(std::uint64_t offset, std::uint64_t size);
  void check_shape(const Chunk& chunk) const;
  [[nodiscard]] Error failure(const std::string& fault) const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::uint64_t file_size_ = 0;
  std::uint32_t version_ = 0;
  Position position_;
};

}  // namespace surefoot::replays
