#pragma once

// Large maps, as an editor would save them.

#include <cstdint>
#include <string>

namespace surefoot::workload {

enum class MapSyntax : std::uint8_t { kCsv, kXml, kJson, kLdtk };

inline constexpr int kMapRows = 200;

/// A floor and a free corridor, with the spawn in it. Above that, three cells in ten are solid, and
/// a quarter of those are ramps, or in LDtk blocks too. They lie at random, so few of them merge.
[[nodiscard]] std::string generate_map(int columns, MapSyntax syntax = MapSyntax::kCsv);

}  // namespace surefoot::workload
