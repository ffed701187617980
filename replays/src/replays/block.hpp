#pragma once

// A block of ticks, by column: the buttons, each axis, then each field.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replays/column.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::replays {

/// What the columns of a file are, and the values that each may hold.
struct Layout {
  Layout(const Controls& controls, std::span<const Field> fields);

  /// The ticks in a full block: fewer for a wide trace, so that a block's memory is bounded.
  [[nodiscard]] std::size_t block_ticks() const;
  [[nodiscard]] std::size_t first_field() const { return 1 + axes; }
  [[nodiscard]] std::size_t width() const { return largest.size() - first_field(); }

  std::size_t axes = 0;
  /// For each column. A number's column holds its bits; the others hold small integers.
  std::vector<std::uint64_t> largest;
};

/// The first field whose value in `row` is not one of its flag's, choice's or set's values.
[[nodiscard]] std::optional<std::size_t> find_invalid_field(const Layout& layout,
                                                            std::span<const double> row);
[[nodiscard]] bool is_valid_input(const Layout& layout, Input input);

class BlockEncoder {
 public:
  explicit BlockEncoder(Layout layout);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t ticks() const { return columns_.front().size(); }

  /// The values must be valid.
  void add(Input input, std::span<const double> row);
  /// The bytes of the ticks added since the last call.
  [[nodiscard]] std::string take();

 private:
  Layout layout_;
  std::vector<std::vector<std::uint64_t>> columns_;
};

/// Decodes straight into a batch of rows that fits the first-level cache.
class BlockDecoder {
 public:
  explicit BlockDecoder(Layout layout);

  /// `bytes` must outlive the reading of the block. False if they aren't one.
  [[nodiscard]] bool open(std::string_view bytes, std::size_t ticks);
  [[nodiscard]] std::size_t ticks_left() const { return ticks_left_; }

  /// Nothing if the bytes are malformed or a value is out of range.
  [[nodiscard]] std::optional<Batch> next(std::uint64_t first_tick);

 private:
  struct Column {
    ColumnCursor cursor;
    /// Every row of the batch already holds the cursor's value.
    bool filled = false;
  };

  bool read_column(std::size_t index, std::size_t count);

  Layout layout_;
  std::vector<Column> columns_;
  std::size_t ticks_left_ = 0;
  std::vector<Input> inputs_;
  std::vector<double> rows_;
};

}  // namespace surefoot::replays
