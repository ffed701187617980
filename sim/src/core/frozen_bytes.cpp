#include "core/frozen_bytes.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>

#include "core/spares.hpp"

namespace surefoot {
namespace {

/// Fewer bytes are quicker to compare or copy than to look up.
constexpr std::size_t kWorthFreezing = std::size_t{16} << 10U;
constexpr std::size_t kMaxRememberedComparisons = 4096;

std::uintptr_t address_of_bytes(std::string_view bytes) {
  return reinterpret_cast<std::uintptr_t>(bytes.data());
}

/// The frozen bytes of the process, and what comparing them gave.
struct FrozenRanges {
  struct Range {
    std::uintptr_t end = 0;
    /// Never given twice, as an address may be.
    std::uint64_t serial = 0;
  };
  /// The frozen part of some bytes, as offsets in them.
  struct Part {
    std::uint64_t serial = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  /// The serial and address of each side, and the size.
  using Comparison =
      std::tuple<std::uint64_t, std::uintptr_t, std::uint64_t, std::uintptr_t, std::size_t>;

  std::mutex mutex;
  std::map<std::uintptr_t, Range> by_start;
  std::uint64_t serials = 0;
  std::map<Comparison, bool> results;

  /// The one around their midpoint, or an empty one.
  [[nodiscard]] Part part_of(std::string_view bytes) const {
    const std::uintptr_t start = address_of_bytes(bytes);
    const std::uintptr_t midpoint = start + bytes.size() / 2;
    auto found = by_start.upper_bound(midpoint);
    if (found == by_start.begin() || (--found)->second.end <= midpoint) return {};
    return {found->second.serial, std::max(found->first, start) - start,
            std::min<std::size_t>(found->second.end - start, bytes.size())};
  }
};

FrozenRanges& frozen_ranges() {
  // Never destroyed: static caches hold frozen bytes until the process ends.
  static FrozenRanges& ranges = *new FrozenRanges;
  return ranges;
}

struct SpareCopy {
  std::string bytes{};
  std::unique_ptr<FrozenBytes> middle{};

  [[nodiscard]] std::size_t size() const { return bytes.size(); }
};

Spares<SpareCopy>& spare_copies() {
  static Spares<SpareCopy> copies;
  return copies;
}

}  // namespace

FrozenBytes::FrozenBytes(std::string_view bytes) : bytes_(bytes) {
  if (bytes.size() < kWorthFreezing) return;
  FrozenRanges& ranges = frozen_ranges();
  const std::scoped_lock lock(ranges.mutex);
  const std::uintptr_t start = address_of_bytes(bytes);
  ranges.by_start[start] = {start + bytes.size(), ++ranges.serials};
}

FrozenBytes::~FrozenBytes() {
  if (bytes_.size() < kWorthFreezing) return;
  FrozenRanges& ranges = frozen_ranges();
  const std::scoped_lock lock(ranges.mutex);
  ranges.by_start.erase(address_of_bytes(bytes_));
}

bool same_bytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size() || a.size() < kWorthFreezing) return a == b;
  FrozenRanges& ranges = frozen_ranges();
  std::unique_lock lock(ranges.mutex);
  const FrozenRanges::Part in_a = ranges.part_of(a);
  const FrozenRanges::Part in_b = ranges.part_of(b);
  lock.unlock();
  const std::size_t begin = std::max(in_a.begin, in_b.begin);
  const std::size_t end = std::min(in_a.end, in_b.end);
  if (begin >= end) return a == b;
  if (a.substr(0, begin) != b.substr(0, begin) || a.substr(end) != b.substr(end)) return false;

  a = a.substr(begin, end - begin);
  b = b.substr(begin, end - begin);
  const FrozenRanges::Comparison comparison{in_a.serial, address_of_bytes(a), in_b.serial,
                                            address_of_bytes(b), a.size()};
  lock.lock();
  if (const auto known = ranges.results.find(comparison); known != ranges.results.end()) {
    return known->second;
  }
  lock.unlock();
  const bool same = a == b;
  lock.lock();
  if (ranges.results.size() == kMaxRememberedComparisons) ranges.results.clear();
  return ranges.results[comparison] = same;
}

LentCopy::LentCopy(std::string& copy, std::string_view original) : copy_(copy) {
  if (original.size() < kWorthFreezing) {
    copy = original;
    return;
  }
  const std::string_view middle = original.substr(kLevelEndBytes, middle_size(original.size()));
  std::optional<SpareCopy> spare = spare_copies().take(
      [&](const SpareCopy& each) { return same_bytes(each.middle->bytes(), middle); });
  if (spare) {
    copy = std::move(spare->bytes);
    middle_ = std::move(spare->middle);
    copy.resize(kLevelEndBytes + middle.size());
    copy += original.substr(copy.size());
    original.copy(copy.data(), kLevelEndBytes);
  } else {
    copy.reserve(middle.size() + 3 * kLevelEndBytes);  // So that no longer end ever moves it.
    copy = original;
    middle_ =
        std::make_unique<FrozenBytes>(std::string_view{copy}.substr(kLevelEndBytes, middle.size()));
  }
}

LentCopy::~LentCopy() {
  if (middle_) spare_copies().give_back({std::move(copy_), std::move(middle_)});
}

}  // namespace surefoot
