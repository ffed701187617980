#pragma once

// The ways in which Tiled packs a layer's tile ids into text.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::tiled {

/// Global tile ids, with their flip bits.
using Gids = std::vector<std::uint32_t>;

/// These give exactly `count` ids, or throw `Error` at `place`. They never unpack more than that.
[[nodiscard]] Gids unpack_csv(std::string_view text, std::size_t count, const std::string& place);
[[nodiscard]] Gids unpack_base64(std::string_view text, std::string_view compression,
                                 std::size_t count, const std::string& place);

/// Throws `Error` at `place` unless the two agree.
void check_cell_count(std::size_t found, std::size_t declared, const std::string& place);

}  // namespace surefoot::tiled
