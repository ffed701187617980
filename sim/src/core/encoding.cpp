// Between the encodings that editors save and UTF-8 with `\n` line ends.

#include "core/encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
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

/// The byte order, if it is UTF-16. Without a BOM, that shows in the zero half of an ASCII letter.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return std::endian::little;
  if (bytes.starts_with("\xFE\xFF")) return std::endian::big;
  if (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0')) return std::nullopt;
  return bytes[0] == '\0' ? std::endian::big : std::endian::little;
}

std::string to_utf8(std::string bytes, const std::string& place) {
  const std::optional<std::endian> order = utf16_order(bytes);
  return order ? from_utf16(bytes, order == std::endian::big, place) : std::move(bytes);
}

/// `text` is valid UTF-8.
std::string to_utf16(std::string_view text, std::endian order) {
  std::string bytes;
  const auto put = [&](std::uint32_t unit) {
    bytes += static_cast<char>(order == std::endian::big ? unit >> 8U : unit);
    bytes += static_cast<char>(order == std::endian::big ? unit : unit >> 8U);
  };
  for (std::size_t at = 0; at < text.size();) {
    const int length = std::countl_one(static_cast<std::uint8_t>(text[at]));
    std::uint32_t point = byte_at(text, at++) & (0x7FU >> length);
    for (int i = 1; i < length; ++i) point = point << 6U | (byte_at(text, at++) & 0x3FU);
    if (point >= 0x10000) put(kHighSurrogates + ((point - 0x10000) >> 10U));
    put(point >= 0x10000 ? kLowSurrogates + (point & 0x3FFU) : point);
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
  std::string text = to_utf8(std::move(bytes), place);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  unify_line_ends(text);
  check_utf8(text, place);
  return text;
}

std::string encode_like(std::string_view original, std::string_view text) {
  const std::string old = to_utf8(std::string(original), "");
  std::string_view line_end = old.find('\r') == std::string::npos ? "\n" : "\r";
  if (old.find("\r\n") != std::string::npos) line_end = "\r\n";

  std::string bytes(old.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  for (const char& letter : text) bytes += letter == '\n' ? line_end : std::string_view(&letter, 1);
  const std::optional<std::endian> order = utf16_order(original);
  return order ? to_utf16(bytes, *order) : bytes;
}

std::string decode_text(std::string_view bytes, const std::string& place) {
  return decode_in_place(std::string(bytes), place);
}

}  // namespace surefoot
