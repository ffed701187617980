#include "harness/markup.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace surefoot {
namespace {

bool printable(std::uint32_t point) {
  return point == '\t' || point == '\n' || (point >= 0x20 && point < 0x7F) ||
         (point >= 0xA0 && point < 0xD800) || (point >= 0xE000 && point < 0xFFFE) ||
         (point >= 0x10000 && point < 0x110000);
}

/// The length of the printable character that starts `text`, or 0.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return printable(lead) ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t point = lead & (0x7FU >> length);
  for (const char letter : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte & 0xC0U) != 0x80) return 0;
    point = point << 6U | (byte & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 3> kLeastOfLength{0x80, 0x800, 0x10000};
  return point >= kLeastOfLength[length - 2] && printable(point) ? length : 0;
}

std::string_view escaped(std::string_view character) {
  if (character == "&") return "&amp;";
  if (character == "<") return "&lt;";
  if (character == ">") return "&gt;";
  if (character == "\"") return "&quot;";
  if (character == "'") return "&#39;";
  return character;
}

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string markup;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    markup += escaped(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return markup;
}

}  // namespace surefoot
