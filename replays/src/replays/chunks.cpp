#include "replays/chunks.hpp"

#include <fmt/core.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/os/os.hpp"
#include "replays/bytes.hpp"
#include "replays/zstd_frames.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::replays {
namespace {

constexpr std::string_view kMagic = "\x89surefoot\r\n\x1a";
constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kPreambleBytes = kMagic.size() + 4 + kChecksumBytes;
constexpr std::size_t kFrameBytes = 13;
constexpr int kCompressionLevel = 9;

// The header and the level come before the first block.
constexpr std::uint64_t kChunksBeforeBlocks = 2;

std::size_t size_limit(std::uint32_t version, ChunkKind kind, std::size_t stored_size) {
  switch (kind) {
    case ChunkKind::kHeader:
      return kMaxHeaderBytes;
    case ChunkKind::kLevel:
      return max_level_size(version, stored_size);
    case ChunkKind::kBlock:
      return kMaxBlockBytes;
    case ChunkKind::kEnd:
      break;
  }
  return 0;
}

}  // namespace

std::string system_reason() { return std::generic_category().message(errno); }

Error unrecoverable(const std::filesystem::path& path, const std::string& fault) {
  return {path, fault +
                    "; it is too early in the file for `recover`, so restore it from a copy "
                    "or record it again"};
}

Error recoverable(const std::filesystem::path& path, const std::string& fault) {
  return {path, fault + "; the `recover` command keeps the part that is sound"};
}

void check_length(const std::filesystem::path& path, std::uint64_t ticks, int tick_rate) {
  if (ticks <= max_ticks(tick_rate)) return;
  throw Error(path,
              fmt::format("the run is longer than the limit of 100 hours ({} ticks); split it",
                          max_ticks(tick_rate)));
}

std::string ChunkWriter::preamble(std::uint32_t version) {
  version_ = version;
  std::string bytes(kMagic);
  append_word(bytes, version);
  return with_checksum(bytes);  // GCC 14 wrongly warns of a move from so short a string.
}

std::string ChunkWriter::chunk(ChunkKind kind, std::string_view payload, std::uint32_t ticks) {
  const std::string packed = kind == ChunkKind::kLevel && version_ > 1
                                 ? pack_level(payload)
                                 : pack(payload, kCompressionLevel);
  const std::string_view stored = packed.size() < payload.size() ? packed : payload;
  std::string bytes(1, static_cast<char>(kind));
  append_word(bytes, ticks);
  append_word(bytes, static_cast<std::uint32_t>(payload.size()));
  append_word(bytes, static_cast<std::uint32_t>(stored.size()));
  bytes += stored;
  return with_checksum(std::move(bytes));
}

std::string ChunkWriter::with_checksum(std::string bytes) {
  checksum_ = XXH64(bytes.data(), bytes.size(), checksum_);
  append_word(bytes, checksum_);
  return bytes;
}

ChunkReader::ChunkReader(std::filesystem::path path) : path_(std::move(path)) {
  detail::note_read(path_, "replay");
  // Before opening it, which would wait for ever on a pipe.
  std::error_code error;
  file_size_ = std::filesystem::file_size(path_, error);
  if (std::error_code absent; is_directory(path_, absent))
    throw Error(path_, "is a folder; name a replay file");
  if (error == std::errc::not_supported) {
    throw Error(path_, "isn't a regular file; save the replay to one first");
  }
  if (error) throw Error(path_, "can't be read: " + error.message());
  file_.reset(os::open_for_reading(path_));
  if (!file_) throw Error(path_, "can't be read: " + system_reason());
  // Every read seeks first, which would drop a buffer.
  static_cast<void>(std::setvbuf(file_.get(), nullptr, _IONBF, 0));
  read_preamble();
}

void ChunkReader::read_preamble() {
  std::array<char, kPreambleBytes> bytes{};
  const std::size_t size = std::min<std::uint64_t>(file_size_, bytes.size());
  read(0, bytes.data(), size);
  const std::string_view start(bytes.data(), size);
  if (start.starts_with("version https://git-lfs")) {
    throw Error(path_, "is a Git LFS pointer; run `git lfs pull` to get the replay");
  }
  if (!kMagic.starts_with(start.substr(0, kMagic.size()))) {
    throw Error(path_,
                "isn't a surefoot replay, or its first bytes are damaged; `record` and `play` "
                "make replays, and they must be copied as binary files");
  }
  if (size < kPreambleBytes) throw failure(size == 0 ? "is empty" : "is cut off");

  constexpr std::size_t kChecked = kPreambleBytes - kChecksumBytes;
  const auto checksum = load_word<std::uint64_t>(&bytes[kChecked]);
  version_ = load_word<std::uint32_t>(&bytes[kMagic.size()]);
  if (checksum != XXH64(bytes.data(), kChecked, 0) || version_ == 0) {
    throw failure("is damaged in its format version");
  }
  if (version_ > kFormatVersion) {
    throw Error(path_, fmt::format("is from a newer release: its format version is {}, and this "
                                   "build reads up to {}; upgrade surefoot",
                                   version_, kFormatVersion));
  }
  position_ = {.offset = kPreambleBytes, .checksum = checksum};
}

Chunk ChunkReader::next() {
  const std::uint64_t start = position_.offset;
  const std::uint64_t left = file_size_ - start;
  if (left < kFrameBytes + kChecksumBytes) {
    throw failure("has no end mark: it is cut off, or its recording never finished");
  }
  std::array<char, kFrameBytes> frame{};
  read(start, frame.data(), frame.size());
  const Chunk chunk{.kind = static_cast<ChunkKind>(frame[0]),
                    .ticks = load_word<std::uint32_t>(&frame[1]),
                    .size = load_word<std::uint32_t>(&frame[5]),
                    .stored_size = load_word<std::uint32_t>(&frame[9]),
                    .offset = start + kFrameBytes};
  const std::uint64_t checked_size = kFrameBytes + chunk.stored_size;
  if (checked_size + kChecksumBytes > left) {
    throw failure(fmt::format("is cut off or damaged: the chunk at byte {} has no end", start));
  }

  std::array<char, kChecksumBytes> stored_checksum{};
  read(start + checked_size, stored_checksum.data(), stored_checksum.size());
  const std::uint64_t checksum = hash(start, checked_size);
  if (checksum != load_word<std::uint64_t>(stored_checksum.data())) {
    throw failure(fmt::format("is damaged: the chunk at byte {} fails its checksum", start));
  }
  check_shape(chunk);

  const std::uint64_t end = start + checked_size + kChecksumBytes;
  if (chunk.kind == ChunkKind::kEnd && end != file_size_) {
    throw failure(fmt::format("is damaged: it goes on after its end mark, at byte {}", end));
  }
  position_ = {.offset = end, .checksum = checksum, .chunks = position_.chunks + 1};
  return chunk;
}

void ChunkReader::check_shape(const Chunk& chunk) const {
  const bool is_block = chunk.kind == ChunkKind::kBlock;
  bool in_place = is_block || chunk.kind == ChunkKind::kEnd;
  if (position_.chunks < kChunksBeforeBlocks) {
    in_place = chunk.kind == (position_.chunks == 0 ? ChunkKind::kHeader : ChunkKind::kLevel);
  }
  if (!in_place || is_block != (chunk.ticks > 0) || chunk.stored_size > chunk.size ||
      chunk.size > size_limit(version_, chunk.kind, chunk.stored_size)) {
    throw failure(fmt::format("is damaged: the chunk at byte {} has an impossible kind or size",
                              position_.offset));
  }
}

void ChunkReader::load(const Chunk& chunk, std::string& payload) {
  if (chunk.kind == ChunkKind::kLevel) {
    static_cast<void>(load_level(chunk, payload));
    return;
  }
  // Growing in place would hold the old bytes, and twice the room, at once.
  if (chunk.size > payload.capacity()) std::string().swap(payload);
  payload.resize(chunk.size);
  if (chunk.stored_size == chunk.size) {
    read(chunk.offset, payload.data(), payload.size());
  } else if (!unpack(stored_bytes(chunk), payload)) {
    refuse_packing(chunk);
  }
}

PackedPart ChunkReader::load_level(const Chunk& chunk, std::string& level) {
  PackedPart part;
  if (chunk.stored_size == chunk.size) {
    level = stored_bytes(chunk);
  } else if (!unpack_level(version_, stored_bytes(chunk), chunk.size, level, part)) {
    refuse_packing(chunk);
  }
  return part;
}

std::string ChunkReader::stored_bytes(const Chunk& chunk) {
  std::string stored(chunk.stored_size, '\0');
  read(chunk.offset, stored.data(), stored.size());
  return stored;
}

void ChunkReader::refuse_packing(const Chunk& chunk) const {
  const std::string fault =
      fmt::format("is damaged: the chunk at byte {} can't be unpacked", chunk.offset - kFrameBytes);
  throw chunk.kind == ChunkKind::kBlock ? recoverable(path_, fault) : unrecoverable(path_, fault);
}

void ChunkReader::read(std::uint64_t offset, char* bytes, std::size_t size) {
  if (os::seek(file_.get(), offset) && std::fread(bytes, 1, size, file_.get()) == size) return;
  if (std::feof(file_.get()) != 0)
    throw Error(path_, "got shorter while it was being read; try again");
  throw Error(path_, "can't be read: " + system_reason());
}

std::uint64_t ChunkReader::hash(std::uint64_t offset, std::uint64_t size) {
  XXH64_state_t state{};
  XXH64_reset(&state, position_.checksum);
  std::string piece(std::min<std::uint64_t>(size, 1U << 16U), '\0');
  for (std::uint64_t done = 0; done < size; done += piece.size()) {
    piece.resize(std::min<std::uint64_t>(piece.size(), size - done));
    read(offset + done, piece.data(), piece.size());
    XXH64_update(&state, piece.data(), piece.size());
  }
  return XXH64_digest(&state);
}

Error ChunkReader::failure(const std::string& fault) const {
  return position_.chunks < kChunksBeforeBlocks ? unrecoverable(path_, fault)
                                                : recoverable(path_, fault);
}

}  // namespace surefoot::replays
