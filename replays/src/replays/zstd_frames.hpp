#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace surefoot::replays {

/// One zstd frame. `effort` is zstd's compression level.
[[nodiscard]] std::string pack(std::string_view bytes, int effort);

/// Adds a frame that readers skip, unless `packed` has `size` bytes already.
void pad(std::string& packed, std::size_t size);

/// False unless `packed` is sound, and just fills `bytes`.
[[nodiscard]] bool unpack(std::string_view packed, std::span<char> bytes);

}  // namespace surefoot::replays
