#include "harness/report/markup.hpp"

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

bool is_word_letter(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

}  // namespace

std::string only_printable(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    kept += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return kept;
}

std::string escape_xml(std::string_view text) {
  std::string markup;
  for (const char& letter : only_printable(text)) markup += escaped({&letter, 1});
  return markup;
}

std::string escape_markdown(std::string_view text) {
  // Numeric references, unlike backslashes, work in tables and inside HTML alike.
  constexpr std::string_view kMarks = "\t\n!\"#$&'*:<>@[\\]_`|~";
  std::string markup;
  char previous = ' ';
  for (const char letter : only_printable(text)) {
    // An underscore after a letter can't open emphasis.
    const bool is_plain = kMarks.find(letter) == std::string_view::npos ||
                          (letter == '_' && is_word_letter(previous));
    markup += is_plain ? std::string(1, letter) : "&#" + std::to_string(letter) + ";";
    previous = letter;
  }
  // GitHub makes a link of what starts so, even without a scheme.
  return replace_all(markup, "www.", "www&#46;");
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

}  // namespace surefoot
