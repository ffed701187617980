#pragma once

#include <bit>
#include <concepts>
#include <cstring>
#include <string>

namespace surefoot::replays {

static_assert(std::endian::native == std::endian::little, "replay files are little-endian");

template <std::unsigned_integral Word>
[[nodiscard]] Word load_word(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <std::unsigned_integral Word>
void append_word(std::string& bytes, Word word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

}  // namespace surefoot::replays
