#pragma once

#include <algorithm>
#include <cstdint>

#include "harness/run/cursor.hpp"
#include "surefoot/harness/progress.hpp"

namespace surefoot {

/// What a search may spend. It counts the ticks that its cursor makes the game play, replayed ones
/// too, and not seconds: so a result is the same on any machine.
class Budget {
 public:
  struct Limits {
    std::uint64_t ticks = UINT64_MAX;
    std::size_t bytes = SIZE_MAX;
    Progress progress{};
  };

  /// It counts from now on. `cursor` must outlive it.
  Budget(const Cursor& cursor, Limits limits)
      : cursor_(&cursor),
        limits_(std::move(limits)),
        first_(cursor.ticks_spent()),
        whole_{first_, limits_.ticks} {}

  /// The next `ticks` of this budget. What the part spends, the whole spends too.
  [[nodiscard]] Budget part(std::uint64_t ticks, std::size_t bytes = SIZE_MAX) const {
    Budget part = *this;
    part.first_ = cursor_->ticks_spent();
    part.limits_.ticks = ticks;
    part.limits_.bytes = std::min(bytes, limits_.bytes);
    return part;
  }

  [[nodiscard]] std::uint64_t total() const { return limits_.ticks; }
  [[nodiscard]] std::size_t bytes() const { return limits_.bytes; }
  [[nodiscard]] std::uint64_t spent() const { return cursor_->ticks_spent() - first_; }
  [[nodiscard]] std::uint64_t left() const { return total() - std::min(total(), spent()); }
  [[nodiscard]] bool exhausted() const { return spent() >= total(); }

  /// Whether the cursor's marks and the search's own `array_bytes` pass the memory cap. While an
  /// array doubles, it takes three times its size.
  [[nodiscard]] bool memory_is_full(std::size_t array_bytes) const {
    return cursor_->snapshot_bytes() + 3 * (cursor_->log_bytes() + array_bytes) > limits_.bytes;
  }

  /// Reports the share of the whole budget that is spent.
  void report_progress() const {
    if (!limits_.progress) return;
    limits_.progress(static_cast<double>(cursor_->ticks_spent() - whole_.first) /
                     static_cast<double>(whole_.ticks));
  }

 private:
  struct Whole {
    std::uint64_t first;
    std::uint64_t ticks;
  };

  const Cursor* cursor_;
  Limits limits_;
  std::uint64_t first_;
  Whole whole_;
};

}  // namespace surefoot
