// `decode_text`: from the encodings that editors save to UTF-8 with `\n` line ends.

#include "core/encoding.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::uint32_t kHighSurrogates = 0xD800;
constexpr std::uint32_t kLowSurrogates = 0xDC00;
constexpr std::uint32_t kPastSurrogates = 0xE000;
/// The first code point that needs 2, 3 and 4 bytes of UTF-8, and the first that doesn't exist.
constexpr std::array<std::uint32_t, 4> kLimits{0x80, 0x800, 0x10000, 0x110000};

std::uint32_t byte_at(std::string_view bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

/// `before` is the text up to the fault.
[[noreturn]] void refuse(const std::string& place, std::string_view before, const char* cause) {
  const auto line = 1 + std::count(before.begin(), before.end(), '\n');
  throw Error(place.empty() ? place : place + ":" + std::to_string(line), cause);
}

void append_utf8(std::string& text, std::uint32_t point) {
  std::uint32_t tail = 0;
  while (point >= kLimits[tail]) ++tail;
  const std::uint32_t lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text += static_cast<char>(lead | (point >> (6 * tail)));
  while (tail-- > 0) text += static_cast<char>(0x80U | ((point >> (6 * tail)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& place) {
  std::string text;
  const auto take_unit = [&](std::uint32_t first, std::uint32_t past) {
    if (bytes.size() >= 2) {
      const std::size_t high = big_endian ? 0 : 1;
      const std::uint32_t unit = byte_at(bytes, high) << 8U | byte_at(bytes, 1 - high);
      bytes.remove_prefix(2);
      if (unit >= first && unit < past) return unit;
    }
    refuse(place, text, "this is damaged UTF-16, or not text at all; save it as UTF-8");
  };
  while (!bytes.empty()) {
    std::uint32_t point = take_unit(0, 0x10000);
    if (point >= kHighSurrogates && point < kLowSurrogates) {
      const std::uint32_t low = take_unit(kLowSurrogates, kPastSurrogates);
      point = 0x10000 + ((point - kHighSurrogates) << 10U) + (low - kLowSurrogates);
    }
    append_utf8(text, point);
  }
  return text;
}

/// Without a BOM, UTF-16 shows in the zero half of each ASCII character.
std::string to_utf8(std::string bytes, const std::string& place) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes, false, place);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, true, place);
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return from_utf16(bytes, bytes[0] == '\0', place);
  }
  return bytes;
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  bool after_return = false;
  for (const char letter : text) {
    if (letter != '\n' || !after_return) text[kept++] = letter == '\r' ? '\n' : letter;
    after_return = letter == '\r';
  }
  text.resize(kept);
}

/// The length of the character of several bytes that starts `text`, or 0 if it isn't valid.
std::size_t sequence_length(std::string_view text) {
  const std::uint32_t lead = byte_at(text, 0);
  if (lead < 0xC0 || lead >= 0xF8) return 0;
  const std::size_t tail = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (text.size() <= tail) return 0;
  std::uint32_t point = lead & (0x3FU >> tail);
  for (std::size_t i = 1; i <= tail; ++i) {
    if ((byte_at(text, i) & 0xC0U) != 0x80) return 0;
    point = point << 6U | (byte_at(text, i) & 0x3FU);
  }
  const bool surrogate = point >= kHighSurrogates && point < kPastSurrogates;
  return point >= kLimits[tail - 1] && point < kLimits[tail] && !surrogate ? tail + 1 : 0;
}

void check_utf8(std::string_view text, const std::string& place) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '\0') {
      refuse(place, text.substr(0, at), "this isn't text: it holds a zero byte; check the path");
    }
    const std::size_t length = byte_at(text, at) < 0x80 ? 1 : sequence_length(text.substr(at));
    if (length == 0) {
      refuse(place, text.substr(0, at), "this isn't UTF-8 or UTF-16 text; save it as UTF-8");
    }
    at += length;
  }
}

}  // namespace

std::string decode_in_place(std::string bytes, const std::string& place) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string text = to_utf8(std::move(bytes), place);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  unify_line_ends(text);
  check_utf8(text, place);
  return text;
}

std::string decode_text(std::string_view bytes, const std::string& place) {
  return decode_in_place(std::string(bytes), place);
}

}  // namespace surefoot
