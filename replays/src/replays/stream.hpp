#pragma once

// Ticks to a file's bytes and back. Replays and journals are the same stream; a journal has small
// blocks and no end mark.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replays/block.hpp"
#include "replays/chunks.hpp"
#include "replays/header_chunk.hpp"

namespace surefoot::replays {

class TickWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// Gives `sink` all that comes before the first block. `path` is the replay's.
  TickWriter(const std::filesystem::path& path, const ReplayHeader& header,
             const std::vector<Field>& fields, std::span<const double> first_row, Sink sink);

  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

  /// A tick that is refused leaves those before it as they were.
  void append(Input input, std::span<const double> row);
  /// Ends the block, however short it is.
  void flush();
  /// Writes the end mark, unless it is there already.
  void end();

 private:
  Layout start(const ReplayHeader& header, std::span<const double> first_row);
  void check(Input input, std::span<const double> row) const;

  std::filesystem::path path_;
  std::vector<Field> fields_;
  int tick_rate_;
  Sink sink_;
  ChunkWriter chunks_;
  BlockEncoder block_;
  std::uint64_t ticks_ = 0;
  bool ended_ = false;
};

/// Gives the ticks up to the first fault, and then throws `Error`.
class TickReader {
 public:
  /// `chunks` is at its first chunk.
  explicit TickReader(ChunkReader chunks);

  [[nodiscard]] const ChunkReader& chunks() const { return chunks_; }
  [[nodiscard]] const HeaderChunk& head() const { return head_; }

  /// Nothing at the end mark.
  [[nodiscard]] std::optional<Batch> next();

 private:
  void open_block();
  [[nodiscard]] Error bad_block() const;

  ChunkReader chunks_;
  HeaderChunk head_;
  BlockDecoder block_;
  std::string block_bytes_;
  std::uint64_t ticks_ = 0;
  bool ended_ = false;
};

/// Throws `Error` for more than 100 hours.
void check_length(const std::filesystem::path& path, std::uint64_t ticks, int tick_rate);

}  // namespace surefoot::replays
