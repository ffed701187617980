#pragma once

// One column of a block: 64-bit values, as runs of the differences between them. Movement repeats
// the same few differences, so each is stored once, in a table, and runs refer to it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "replays/bytes.hpp"

namespace surefoot::replays {

/// What a column takes at most: this for its two counts, and this for each value.
inline constexpr std::size_t kColumnOverhead = 8;
inline constexpr std::size_t kMaxBytesPerValue = 9;

/// A run adds its difference once, on each of its ticks, or once and then keeps the value.
enum class RunKind : std::uint8_t { kStep, kRamp, kHold };

void append_column(std::string& bytes, std::span<const std::uint64_t> values);

class ColumnCursor {
 public:
  /// Takes a column from the front of `bytes`, which must outlive the cursor. False if it is cut.
  [[nodiscard]] bool open(std::string_view& bytes);

  /// Calls `store(i, value)` for the next `count` values. False if the bytes don't hold them.
  template <class Store>
  [[nodiscard]] bool read(std::size_t count, Store store) {
    // On a copy, which stays in registers whatever `store` writes to.
    ColumnCursor at = *this;
    for (std::size_t i = 0; i < count;) {
      if (at.left_ == 0) {
        if (!at.start_run()) return false;
        store(i++, at.value_);
        continue;
      }
      const std::size_t end = i + std::min<std::size_t>(at.left_, count - i);
      at.left_ -= end - i;
      if (at.slope_ == 0) {
        for (; i + 4 <= end; i += 4) {
          for (const std::size_t row : {i, i + 1, i + 2, i + 3}) store(row, at.value_);
        }
      }
      for (; i < end; ++i) store(i, at.value_ += at.slope_);
    }
    *this = at;
    return true;
  }

  /// Passes the next `count` values if the present run shows that they all equal the last one.
  [[nodiscard]] bool skip_unchanged(std::size_t count) {
    if (slope_ != 0 || left_ < count) return false;
    left_ -= count;
    return true;
  }

  [[nodiscard]] bool used_up() const {
    return left_ == 0 && runs_ == runs_end_ && table_used_ == table_size_;
  }

 private:
  [[gnu::always_inline]] bool read_varint(std::uint64_t& number) {
    // Nearly all take one byte or two, in no order that a branch could predict.
    if (runs_end_ - runs_ >= 2) [[likely]] {
      const std::uint64_t word = load_word<std::uint16_t>(runs_);
      if ((word & 0x8080U) != 0x8080U) [[likely]] {
        const std::uint64_t more = (word >> 7U) & 1U;
        number = (word & 0x7FU) | (word >> 8U << 7U) * more;
        runs_ += 1 + more;
        return true;
      }
    }
    number = 0;
    for (unsigned shift = 0; shift < 21 && runs_ != runs_end_; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(*runs_++);
      number |= (byte & 0x7FU) << shift;
      if (byte < 0x80U) return true;
    }
    return false;
  }

  // Moves to the run's first value.
  [[gnu::always_inline]] bool start_run() {
    std::uint64_t code = 0;
    if (!read_varint(code)) return false;
    std::uint64_t entry = code >> 2U;
    if (entry > table_used_) return false;
    table_used_ += entry == 0 ? 1 : 0;
    entry = entry == 0 ? table_used_ : entry;
    if (entry > table_size_) return false;
    const auto difference = load_word<std::uint64_t>(table_ + (entry - 1) * sizeof(std::uint64_t));
    value_ += difference;

    const auto kind = static_cast<RunKind>(code & 3U);
    if (kind == RunKind::kStep) return true;
    slope_ = kind == RunKind::kRamp ? difference : 0;
    return kind <= RunKind::kHold && read_varint(left_);
  }

  const char* table_ = nullptr;
  std::uint64_t table_size_ = 0;
  std::uint64_t table_used_ = 0;
  const char* runs_ = nullptr;
  const char* runs_end_ = nullptr;
  std::uint64_t value_ = 0;
  std::uint64_t slope_ = 0;
  std::uint64_t left_ = 0;
};

}  // namespace surefoot::replays
