#include "toml/typing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool is_in_bare_key(char letter) {
  return is_letter(letter) || is_digit(letter) || letter == '_' || letter == '-';
}

std::string_view word_at(std::string_view text, std::size_t start) {
  std::size_t end = start;
  while (end < text.size() && is_in_bare_key(text[end])) ++end;
  return text.substr(start, end - start);
}

/// Replacements, from left to right. The text is copied only if there is one.
class Edits {
 public:
  explicit Edits(std::string_view text) : text_(text) {}

  void replace(std::size_t start, std::size_t size, std::string_view with) {
    edited_.append(text_.substr(copied_, start - copied_)).append(with);
    copied_ = start + size;
  }

  std::optional<std::string> result() && {
    if (copied_ == 0) return std::nullopt;
    return std::move(edited_.append(text_.substr(copied_)));
  }

 private:
  std::string_view text_;
  std::string edited_;
  std::size_t copied_ = 0;
};

/// Whether the backslash that starts `text` is meant as an escape. No value of ours can hold a tab
/// or a line end, so "tunings\new.toml" is a path.
bool is_escape(std::string_view text) {
  const auto has_digits = [&](std::size_t count) {
    return text.size() >= 2 + count &&
           text.substr(2, count).find_first_not_of("0123456789abcdefABCDEF") == kNowhere;
  };
  if (text.starts_with("\\u")) return has_digits(4);
  if (text.starts_with("\\U")) return has_digits(8);
  return text.size() < 2 || text[1] == '\\' || text[1] == '"' || text[1] == '\n';
}

void mend_backslashes(std::string_view text, std::size_t start, std::size_t end, Edits& edits) {
  for (std::size_t at = start; at < end; ++at) {
    if (text[at] != '\\') continue;
    if (is_escape(text.substr(at))) {
      ++at;
    } else {
      edits.replace(at, 1, "\\\\");
    }
  }
}

/// Without its comment, and with each string emptied.
std::string syntax_of(std::string_view line) {
  std::string syntax;
  for (std::size_t at = 0; at < line.size() && line[at] != '#'; ++at) {
    syntax += line[at];
    at = end_of_free_text(line, at);
  }
  return syntax;
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> marks) {
  return std::any_of(marks.begin(), marks.end(),
                     [&](std::string_view mark) { return text.find(mark) != kNowhere; });
}

/// In a list, `4,5` is two numbers, unless a leading zero or a semicolon gives it away.
bool has_decimal_comma(std::string_view line) {
  const bool semicolons = line.find(';') != kNowhere;
  bool in_list = line.find('=') == kNowhere;
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] == '[' || line[at] == '=') in_list = line[at] == '[';
    if (line[at] != ',' || !is_digit(line[at - 1]) || !is_digit(line[at + 1])) continue;
    const bool leading_zero = line[at + 1] == '0' && at + 2 < line.size() && is_digit(line[at + 2]);
    if (!in_list || semicolons || leading_zero) return true;
  }
  return false;
}

bool has_bare_point(std::string_view value) {
  for (std::size_t at = value.find('.'); at != kNowhere; at = value.find('.', at + 1)) {
    const char before = at > 0 ? value[at - 1] : ' ';
    const char after = at + 1 < value.size() ? value[at + 1] : ' ';
    if (is_digit(before) != is_digit(after) && !is_letter(before) && !is_letter(after)) return true;
  }
  return false;
}

}  // namespace

std::size_t end_of_free_text(std::string_view text, std::size_t start) {
  const char quote = text[start];
  if (quote == '#') return std::min(text.find('\n', start), text.size()) - 1;
  if (quote != '"' && quote != '\'') return start;
  const std::string triple(3, quote);
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t at = start + (multiline ? 3 : 1); at < text.size(); ++at) {
    if (quote == '"' && text[at] == '\\') {
      ++at;
    } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (multiline && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size() - 1;
}

std::optional<std::string> mend_typing(std::string_view text) {
  Edits edits(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_in_bare_key(text[at])) {
      const std::string_view word = word_at(text, at);
      for (const std::string_view flag : {"true", "false"}) {
        if (word != flag && equal_ignoring_case(word, flag)) edits.replace(at, word.size(), flag);
      }
      at += word.size() - 1;
      continue;
    }
    for (const std::string_view space : {"\u00A0", "\u202F"}) {
      if (text.substr(at).starts_with(space)) edits.replace(at, space.size(), " ");
    }
    const std::size_t end = end_of_free_text(text, at);
    if (text[at] == '"') mend_backslashes(text, at, end, edits);
    at = end;
  }
  return std::move(edits).result();
}

std::optional<std::string> explain_slip(std::string_view line) {
  const std::string syntax = syntax_of(line);
  if (holds_any(syntax, {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019", "\u00AB"})) {
    return "this has typographic quotes; write plain ones, as in \"text\"";
  }
  if (holds_any(syntax, {"\u2212", "\u2013", "\u2014"})) {
    return "this has a typographic dash; write a plain -";
  }
  if (syntax.starts_with("```")) return "this is a Markdown code fence; remove the line";
  if (syntax.starts_with("//") || syntax.starts_with(';')) return "a comment starts with #";
  if (has_decimal_comma(syntax)) {
    return "TOML has no decimal comma; write a number as 1.5, and a list as [1, 5]";
  }
  const std::size_t equals = syntax.find('=');
  if (equals == kNowhere) {
    if (syntax.find(':') != kNowhere) return "TOML has = between a key and its value, not a colon";
    return std::nullopt;
  }
  const std::string_view value = trim(std::string_view{syntax}.substr(equals + 1));
  if (has_bare_point(value)) return "a decimal point needs a digit on each side, as in 0.5 or 5.0";
  if (!value.empty() && is_letter(value[0]) && value.find_first_of("\"'") == kNowhere &&
      value != "true" && value != "false") {
    return fmt::format("text needs quotes, as in \"{}\", and a flag is true or false", value);
  }
  return std::nullopt;
}

}  // namespace surefoot
