#pragma once

// The level chunk. The goldens of one level all hold it, so it is packed and unpacked once for all.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/frozen_bytes.hpp"

namespace surefoot::replays {

/// The oldest format that suits the level. Format 2 differs from 1 only in this chunk.
[[nodiscard]] std::uint32_t format_for(std::string_view level);

/// A large level must take room in the file too, or a few bytes could ask for 256 MB.
[[nodiscard]] std::size_t max_level_size(std::uint32_t format, std::size_t stored_size);

/// As format 2 stores it, unless that is no smaller than `level`.
[[nodiscard]] std::string pack_level(std::string_view level);

/// The compressed part of a stored level, and where its contents go.
struct PackedPart {
  std::string packed{};
  std::size_t offset = 0;
  std::size_t size = 0;
  /// Those contents. It must go before the level does.
  std::unique_ptr<FrozenBytes> unpacked{};
};

/// Makes `level` what `stored` holds, which is `size` bytes, and fills `part`. False if damaged.
[[nodiscard]] bool unpack_level(std::uint32_t format, std::string stored, std::size_t size,
                                std::string& level, PackedPart& part);

/// Takes back what `unpack_level` gave, unchanged. The next call for the same compressed bytes
/// gets this very string, so it neither unpacks nor copies them.
void give_back_level(std::string level, PackedPart part);

}  // namespace surefoot::replays
