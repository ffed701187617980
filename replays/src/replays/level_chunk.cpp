#include "replays/level_chunk.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "core/recent_cache.hpp"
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

// Format 2 leaves both ends of a level as they are. The built-in game keeps its spawn in one and
// its goals in the other, so tests that differ in those still share the compressed middle.
constexpr std::size_t kEndBytes = 256;
constexpr std::size_t kSmallestPacked = 3 * kEndBytes;

/// The middle ends on a multiple of `kEndBytes`, so one more goal seldom moves that.
std::size_t middle_size(std::size_t size) { return (size / kEndBytes - 2) * kEndBytes; }

/// Unpacked levels that no reader has at present, the last given back first.
class SpareLevels {
 public:
  /// Empty if there is none.
  std::string take(const PackedPart& part) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(spare_, part, &Spare::part);
    if (found == spare_.end()) return {};
    bytes_ -= found->bytes();
    std::string level = std::move(found->level);
    spare_.erase(found);
    return level;
  }

  void give_back(std::string level, PackedPart part) {
    const std::scoped_lock lock(mutex_);
    spare_.push_front({std::move(level), std::move(part)});
    bytes_ += spare_.front().bytes();
    while (spare_.size() > kMaxCount || (bytes_ > kMaxBytes && spare_.size() > kMinCount)) {
      bytes_ -= spare_.back().bytes();
      spare_.pop_back();
    }
  }

 private:
  /// A test that fails has its golden open twice.
  static constexpr std::size_t kMinCount = 2;
  static constexpr std::size_t kMaxCount = 64;
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;

  struct Spare {
    std::string level;
    PackedPart part;

    [[nodiscard]] std::size_t bytes() const { return level.size() + part.packed.size(); }
  };

  std::mutex mutex_;
  std::list<Spare> spare_;
  std::size_t bytes_ = 0;
};

SpareLevels& spare_levels() {
  static SpareLevels levels;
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
  const std::string_view middle = level.substr(kEndBytes, middle_size(level.size()));
  std::string stored(level.substr(0, kEndBytes));
  stored += *packed.get(middle, [](std::string_view bytes) {
    std::string frames = pack(bytes, kLevelEffort);
    if (bytes.size() + kSmallestPacked > kSmallLevel) pad(frames, bytes.size() / kMaxRatio);
    return frames;
  });
  return stored += level.substr(kEndBytes + middle.size());
}

bool unpack_level(std::uint32_t format, std::string stored, std::size_t size, std::string& level,
                  PackedPart& part) {
  part = {.size = size};
  if (format > 1) {
    if (size < kSmallestPacked) return false;
    part = {.offset = kEndBytes, .size = middle_size(size)};
  }
  const std::size_t tail_size = size - part.offset - part.size;
  if (stored.size() < part.offset + tail_size) return false;
  const std::string head = stored.substr(0, part.offset);
  const std::string tail = stored.substr(stored.size() - tail_size);
  stored.resize(stored.size() - tail_size);
  part.packed = std::move(stored.erase(0, part.offset));

  level = spare_levels().take(part);
  const bool is_unpacked = !level.empty();
  level.reserve(part.offset + part.size + 2 * kEndBytes);  // For the longest tail.
  level.resize(size);
  head.copy(level.data(), head.size());
  tail.copy(level.data() + size - tail_size, tail_size);
  return is_unpacked || unpack(part.packed, std::span(level).subspan(part.offset, part.size));
}

void give_back_level(std::string level, PackedPart part) {
  if (!part.packed.empty()) spare_levels().give_back(std::move(level), std::move(part));
}

}  // namespace surefoot::replays
