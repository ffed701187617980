#include "replays/level_chunk.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/recent_cache.hpp"
#include "core/spares.hpp"
#include "replays/zstd_frames.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::replays {
namespace {

constexpr std::size_t kMaxFormat1Level = std::size_t{256} << 10U;
/// Up to here a level may be compressed by any ratio.
constexpr std::size_t kSmallLevel = std::size_t{8} << 20U;
constexpr std::uint64_t kMaxRatio = 256;
/// On maps, 9 takes half as long again to save 3%.
constexpr int kLevelEffort = 6;

/// Format 2 leaves both ends as they are, so levels that differ there share the compressed middle.
constexpr std::size_t kSmallestPacked = 3 * kLevelEndBytes;

struct SpareLevel {
  std::string level{};
  PackedPart part{};

  [[nodiscard]] std::size_t size() const { return level.size() + part.packed.size(); }
};

Spares<SpareLevel>& spare_levels() {
  static Spares<SpareLevel> levels;
  return levels;
}

}  // namespace

std::uint32_t format_for(std::string_view level) { return level.size() > kMaxFormat1Level ? 2 : 1; }

std::size_t max_level_size(std::uint32_t format, std::size_t stored_size) {
  const std::uint64_t earned = format == 1 ? stored_size : stored_size * kMaxRatio;
  return static_cast<std::size_t>(std::clamp<std::uint64_t>(earned, kSmallLevel, kMaxFileBytes));
}

std::string pack_level(std::string_view level) {
  if (level.size() < kSmallestPacked) return std::string(level);
  static RecentCache<std::string> packed(std::size_t{32} << 20U);
  const std::string_view middle = level.substr(kLevelEndBytes, middle_size(level.size()));
  std::string stored(level.substr(0, kLevelEndBytes));
  stored += *packed.get(middle, [](std::string_view bytes) {
    std::string frames = pack(bytes, kLevelEffort);
    if (bytes.size() + kSmallestPacked > kSmallLevel) pad(frames, bytes.size() / kMaxRatio);
    return frames;
  });
  return stored += level.substr(kLevelEndBytes + middle.size());
}

bool unpack_level(std::uint32_t format, std::string stored, std::size_t size, std::string& level,
                  PackedPart& part) {
  part = {.size = size};
  if (format > 1) {
    if (size < kSmallestPacked) return false;
    part = {.offset = kLevelEndBytes, .size = middle_size(size)};
  }
  const std::size_t tail_size = size - part.offset - part.size;
  if (stored.size() < part.offset + tail_size) return false;
  const std::string head = stored.substr(0, part.offset);
  const std::string tail = stored.substr(stored.size() - tail_size);
  stored.resize(stored.size() - tail_size);
  part.packed = std::move(stored.erase(0, part.offset));

  std::optional<SpareLevel> spare = spare_levels().take([&](const SpareLevel& each) {
    const PackedPart& known = each.part;
    return known.offset == part.offset && known.size == part.size && known.packed == part.packed;
  });
  if (spare) {
    level = std::move(spare->level);
    part.unpacked = std::move(spare->part.unpacked);
  } else {
    level.reserve(part.size + 3 * kLevelEndBytes);  // So that no longer end ever moves it.
  }
  level.resize(size);
  head.copy(level.data(), head.size());
  tail.copy(level.data() + size - tail_size, tail_size);
  if (spare) return true;
  if (!unpack(part.packed, std::span(level).subspan(part.offset, part.size))) return false;
  part.unpacked =
      std::make_unique<FrozenBytes>(std::string_view{level}.substr(part.offset, part.size));
  return true;
}

void give_back_level(std::string level, PackedPart part) {
  if (part.unpacked) spare_levels().give_back({std::move(level), std::move(part)});
}

}  // namespace surefoot::replays
