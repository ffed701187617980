#include "replays/column.hpp"

#include <unordered_map>

namespace surefoot::replays {
namespace {

void append_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80U; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
  bytes += static_cast<char>(number);
}

// How many values after the first go on adding `slope`.
std::size_t count_following(std::span<const std::uint64_t> values, std::uint64_t slope) {
  std::size_t count = 0;
  while (count + 1 < values.size() && values[count + 1] - values[count] == slope) ++count;
  return count;
}

}  // namespace

void append_column(std::string& bytes, std::span<const std::uint64_t> values) {
  std::unordered_map<std::uint64_t, std::uint64_t> entries;
  std::string table;
  std::string runs;
  for (std::uint64_t last = 0; !values.empty();) {
    const std::uint64_t difference = values[0] - last;
    RunKind kind = RunKind::kHold;
    std::size_t following = count_following(values, 0);
    if (following == 0) {
      following = count_following(values, difference);
      kind = following == 0 ? RunKind::kStep : RunKind::kRamp;
    }

    const auto [entry, is_new] = entries.try_emplace(difference, entries.size() + 1);
    if (is_new) append_word(table, difference);
    append_varint(runs, (is_new ? 0 : entry->second) << 2U | static_cast<std::uint64_t>(kind));
    if (kind != RunKind::kStep) append_varint(runs, following);

    last = values[following];
    values = values.subspan(following + 1);
  }
  append_word(bytes, static_cast<std::uint32_t>(entries.size()));
  append_word(bytes, static_cast<std::uint32_t>(runs.size()));
  bytes += table;
  bytes += runs;
}

bool ColumnCursor::open(std::string_view& bytes) {
  *this = {};
  if (bytes.size() < kColumnOverhead) return false;
  table_size_ = load_word<std::uint32_t>(bytes.data());
  const std::uint64_t runs_start = kColumnOverhead + table_size_ * sizeof(std::uint64_t);
  const std::uint64_t end = runs_start + load_word<std::uint32_t>(bytes.data() + 4);
  if (end > bytes.size()) return false;
  table_ = bytes.data() + kColumnOverhead;
  runs_ = bytes.data() + runs_start;
  runs_end_ = bytes.data() + end;
  bytes.remove_prefix(end);
  return true;
}

}  // namespace surefoot::replays
