#include "replays/block.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "replays/chunks.hpp"

namespace surefoot::replays {
namespace {

constexpr std::size_t kMaxBlockTicks = std::size_t{1} << 16U;
constexpr std::size_t kMaxBlockValues = std::size_t{1} << 21U;
static_assert(kMaxBlockValues * kMaxBytesPerValue + (1 + kMaxAxes + kMaxFields) * kColumnOverhead <=
              kMaxBlockBytes);

constexpr std::uint64_t kAnyBits = std::numeric_limits<std::uint64_t>::max();

std::uint64_t mask_of(std::size_t bits) { return (std::uint64_t{1} << bits) - 1; }

std::uint64_t largest_value(const Field& field) {
  switch (field.kind) {
    case FieldKind::kFlag:
      return 1;
    case FieldKind::kChoice:
      return field.names.size() - 1;
    case FieldKind::kSet:
      return mask_of(field.names.size());
    case FieldKind::kNumber:
      break;
  }
  return kAnyBits;
}

// As bits, so that NaN, -0 and negative numbers all count as too large.
bool is_whole_number_up_to(double value, std::uint64_t largest) {
  return std::bit_cast<std::uint64_t>(value) <=
             std::bit_cast<std::uint64_t>(static_cast<double>(largest)) &&
         static_cast<double>(static_cast<std::uint32_t>(value)) == value;
}

std::size_t batch_ticks(std::size_t width) {
  constexpr std::size_t kBatchBytes = std::size_t{24} << 10U;
  return std::clamp<std::size_t>(kBatchBytes / (width * sizeof(double)), 16, 256);
}

}  // namespace

Layout::Layout(const Controls& controls, std::span<const Field> fields)
    : axes(controls.axes.size()), largest{mask_of(controls.buttons.size())} {
  largest.insert(largest.end(), axes, std::uint64_t{2} * kAxisScale);
  for (const Field& field : fields) largest.push_back(largest_value(field));
}

std::size_t Layout::block_ticks() const {
  return std::min(kMaxBlockTicks, kMaxBlockValues / largest.size());
}

std::optional<std::size_t> find_invalid_field(const Layout& layout, std::span<const double> row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::uint64_t largest = layout.largest[layout.first_field() + i];
    if (largest != kAnyBits && !is_whole_number_up_to(row[i], largest)) return i;
  }
  return std::nullopt;
}

bool is_valid_input(const Layout& layout, Input input) {
  for (std::size_t i = 0; i < kMaxAxes; ++i) {
    const int reach = i < layout.axes ? kAxisScale : 0;
    if (input.axes[i] < -reach || input.axes[i] > reach) return false;
  }
  return input.buttons <= layout.largest.front();
}

BlockEncoder::BlockEncoder(Layout layout)
    : layout_(std::move(layout)), columns_(layout_.largest.size()) {}

void BlockEncoder::add(Input input, std::span<const double> row) {
  columns_.front().push_back(input.buttons);
  for (std::size_t i = 0; i < layout_.axes; ++i) {
    const int from_left = input.axes[i] + kAxisScale;
    columns_[1 + i].push_back(static_cast<std::uint64_t>(from_left));
  }
  std::size_t column = layout_.first_field();
  for (const double value : row) {
    const bool is_number = layout_.largest[column] == kAnyBits;
    columns_[column++].push_back(is_number ? std::bit_cast<std::uint64_t>(value)
                                           : static_cast<std::uint32_t>(value));
  }
}

std::string BlockEncoder::take() {
  std::string bytes;
  for (std::vector<std::uint64_t>& column : columns_) {
    append_column(bytes, column);
    column.clear();
  }
  return bytes;
}

BlockDecoder::BlockDecoder(Layout layout)
    : layout_(std::move(layout)),
      columns_(layout_.largest.size()),
      inputs_(batch_ticks(layout_.width())),
      rows_(inputs_.size() * layout_.width()) {}

bool BlockDecoder::open(std::string_view bytes, std::size_t ticks) {
  for (Column& column : columns_) {
    column.filled = false;
    if (!column.cursor.open(bytes)) return false;
  }
  if (!bytes.empty() || ticks > layout_.block_ticks()) return false;
  ticks_left_ = ticks;
  return true;
}

std::optional<Batch> BlockDecoder::next(std::uint64_t first_tick) {
  const std::size_t count = std::min(ticks_left_, inputs_.size());
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!read_column(i, count)) return std::nullopt;
    if (count == ticks_left_ && !columns_[i].cursor.used_up()) return std::nullopt;
  }
  ticks_left_ -= count;
  return Batch{.first_tick = first_tick,
               .inputs = std::span(inputs_).first(count),
               .rows = std::span(rows_).first(count * layout_.width())};
}

bool BlockDecoder::read_column(std::size_t index, std::size_t count) {
  // Most columns stay the same for many batches, and cost nothing while they do.
  Column& column = columns_[index];
  if (column.filled && column.cursor.skip_unchanged(count)) return true;
  column.filled = ColumnCursor(column.cursor).skip_unchanged(count);

  const std::uint64_t largest = layout_.largest[index];
  const auto read_integers = [&](auto store) {
    std::uint64_t highest = 0;
    const bool complete = column.cursor.read(count, [&](std::size_t i, std::uint64_t value) {
      highest = std::max(highest, value);
      store(i, static_cast<std::uint32_t>(value));
    });
    return complete && highest <= largest;
  };

  Input* const inputs = inputs_.data();
  if (index == 0) {
    return read_integers([=](std::size_t i, std::uint32_t held) { inputs[i].buttons = held; });
  }
  if (index < layout_.first_field()) {
    return read_integers([=](std::size_t i, std::uint32_t from_left) {
      inputs[i].axes[index - 1] = static_cast<std::int16_t>(from_left - kAxisScale);
    });
  }
  double* const cells = &rows_[index - layout_.first_field()];
  const std::size_t width = layout_.width();
  if (largest != kAnyBits) {
    return read_integers([=](std::size_t i, std::uint32_t value) { cells[i * width] = value; });
  }
  return column.cursor.read(count, [=](std::size_t i, std::uint64_t bits) {
    cells[i * width] = std::bit_cast<double>(bits);
  });
}

}  // namespace surefoot::replays
