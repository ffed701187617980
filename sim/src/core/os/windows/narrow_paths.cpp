// MinGW's std::filesystem gives a path's text as UTF-8, but before GCC 13 it reads text through
// mbrtowc, in the C locale, which its runtime can't set to UTF-8. The linker sends those calls
// here.
#ifdef __MINGW32__

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <cwchar>

#include "core/os/windows/win32.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
  // A character of four bytes is two units. Each call gives one, and takes two of the bytes.
  std::array<wchar_t, 4> units{};
  std::memcpy(units.data(), state, sizeof(wchar_t));
  *state = {};
  std::size_t length = 2;
  if (units[0] == 0) {
    length = std::clamp<std::size_t>(std::countl_one(static_cast<unsigned char>(*bytes)), 1,
                                     std::min(size, units.size()));
    MultiByteToWideChar(CP_UTF8, 0, bytes, static_cast<int>(length), units.data(), units.size());
    if (IS_HIGH_SURROGATE(units[0])) {
      std::memcpy(state, &units[1], sizeof(wchar_t));
      length = 2;
    } else if (units[0] == L'\uFFFD' && units[1] != 0) {
      length = 1;  // What follows a byte that isn't UTF-8 may be sound.
    }
  }
  if (out != nullptr) *out = units[0];
  return units[0] == 0 ? 0 : length;
}

#endif
