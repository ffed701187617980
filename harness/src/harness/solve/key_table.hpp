#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace surefoot::solver {

/// A map from the keys of `key_of` to indices. It is flat, since a search looks up a key every few
/// ticks and must know how much memory it holds.
class KeyTable {
 public:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

  [[nodiscard]] std::uint32_t find(std::uint64_t key) const { return slots_[slot_of(key)].index; }

  void set(std::uint64_t key, std::uint32_t index) {
    Slot& slot = slots_[slot_of(key)];
    if (slot.index == kAbsent) ++size_;
    slot = {key, index};
    if (2 * size_ > slots_.size()) grow();
  }

  [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t index = kAbsent;
  };

  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = key & mask;
    while (slots_[at].index != kAbsent && slots_[at].key != key) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.index != kAbsent) slots_[slot_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t size_ = 0;
};

}  // namespace surefoot::solver
