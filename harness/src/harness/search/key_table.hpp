#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace surefoot {

/// A map from the keys of `key_of`. It is flat, since a search looks up a key every few ticks and
/// must know how much memory it holds.
template <class Value>
class KeyTable {
 public:
  /// Null if it is absent. Valid until the next `set`.
  [[nodiscard]] Value* find(std::uint64_t key) {
    Slot& slot = slot_of(key);
    return slot.key == kFree ? nullptr : &slot.value;
  }

  void set(std::uint64_t key, Value value) {
    Slot& slot = slot_of(key);
    if (slot.key == kFree) ++size_;
    slot = {key | kTaken, value};
    if (2 * size_ > slots_.size()) grow();
  }

  [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  static constexpr std::uint64_t kFree = 0;
  static constexpr std::uint64_t kTaken = std::uint64_t{1} << 63U;

  struct Slot {
    std::uint64_t key = kFree;
    Value value{};
  };

  Slot& slot_of(std::uint64_t key) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = key & mask;
    while (slots_[at].key != kFree && slots_[at].key != (key | kTaken)) at = (at + 1) & mask;
    return slots_[at];
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.key != kFree) slot_of(slot.key) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t size_ = 0;
};

}  // namespace surefoot
