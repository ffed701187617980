#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

using TableRow = std::vector<std::string>;

/// Lines up the cells of a terminal's table. `alignments` has a `<` or `>` for each column. A
/// column that is empty throughout takes no room.
[[nodiscard]] std::string text_table(std::span<const TableRow> rows, std::string_view alignments);

}  // namespace surefoot
