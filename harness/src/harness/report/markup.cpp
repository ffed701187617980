#include "harness/report/markup.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <cstdint>

namespace surefoot {
namespace {

bool printable(std::uint32_t point) {
  return point == '\t' || point == '\n' || (point >= 0x20 && point < 0x7F) ||
         (point >= 0xA0 && point < 0xD800) || (point >= 0xE000 && point < 0xFFFE) ||
         (point >= 0x10000 && point < 0x110000);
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
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned point = 0;
    const bool keep = rapidjson::UTF8<>::Decode(stream, &point) && printable(point);
    if (keep) kept += text.substr(0, stream.Tell());
    text.remove_prefix(keep ? stream.Tell() : 1);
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

std::string without_workflow_commands(std::string_view text) {
  // The runner obeys `::` after any Unicode white space at a line's start, and `##[` anywhere.
  std::string safe;
  bool line_is_blank = true;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text.front();
    if (line_is_blank && text.starts_with("::")) safe += '\\';
    if (letter > ' ' && letter <= '~') line_is_blank = false;
    if (letter == '\n' || letter == '\r') line_is_blank = true;
    safe += letter;
  }
  return replace_all(safe, "##[", "##\\[");
}

std::string json_without_workflow_commands(std::string_view json) {
  return replace_all(json, "##[", "##\\u005b");
}

std::string shell_word(std::string_view word, os::Shell shell) {
  const std::string plain =
      std::string("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.:/") +
      (shell == os::Shell::kPosix ? ",@%" : "\\");
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  if (shell == os::Shell::kPosix) return "'" + replace_all(word, "'", R"('\'')") + "'";
  // Double quotes suit both of Windows' shells, but each expands its own variables inside them.
  if (shell == os::Shell::kPowerShell && word.find_first_of("$`\"") != std::string_view::npos) {
    return "'" + replace_all(word, "'", "''") + "'";
  }
  const std::string quoted = os::windows_argument(word);
  return shell == os::Shell::kCmd ? replace_all(quoted, "%", R"("^%")") : quoted;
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
