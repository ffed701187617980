// Not for users to include: `replays/recorder.hpp` brings it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "surefoot/core/fields.hpp"

namespace surefoot {

/// Every field on every tick. Row 0 is the state before any input. Indices aren't checked.
struct Trace {
  std::vector<Field> fields{};
  /// Row after row.
  std::vector<double> cells{};

  [[nodiscard]] std::size_t rows() const {
    return fields.empty() ? 0 : cells.size() / fields.size();
  }
  [[nodiscard]] std::span<const double> row(std::size_t tick) const {
    return std::span(cells).subspan(tick * fields.size(), fields.size());
  }
  [[nodiscard]] double at(std::size_t tick, std::size_t column) const {
    return cells[tick * fields.size() + column];
  }
};

[[nodiscard]] std::optional<std::size_t> find_column(std::span<const Field> fields,
                                                     std::string_view name);

}  // namespace surefoot
