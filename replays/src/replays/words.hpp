#pragma once

// Splits a line of a script into words.

#include <string>
#include <string_view>

#include "surefoot/core/text.hpp"

namespace surefoot::replays {

/// The length of the white space character that `text` starts with, or 0.
[[nodiscard]] inline std::size_t blank_at(std::string_view text) {
  // The no-break space has narrow and figure-wide forms. Joining files leaves a BOM inside.
  for (const std::string_view blank :
       {" ", "\t", "\r", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x87", "\xEF\xBB\xBF"}) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

/// Drops white space, and any of `also`, from the front.
inline void skip_blanks(std::string_view& text, std::string_view also = "") {
  while (!text.empty()) {
    const std::size_t size = also.find(text[0]) == std::string_view::npos ? blank_at(text) : 1;
    if (size == 0) return;
    text.remove_prefix(size);
  }
}

/// Takes what comes before white space or any of `stops`, and drops the white space around it.
inline std::string_view take_word(std::string_view& text, std::string_view stops = "") {
  skip_blanks(text);
  std::size_t size = 0;
  while (size < text.size() && blank_at(text.substr(size)) == 0 &&
         stops.find(text[size]) == std::string_view::npos) {
    ++size;
  }
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  skip_blanks(text);
  return word;
}

/// Takes `prefix`, and the white space after it, if `text` starts with it.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  skip_blanks(text);
  return true;
}

/// Takes `keyword`, in any letter case, if it is the next word.
inline bool take_keyword(std::string_view& text, std::string_view keyword) {
  std::string_view rest = text;
  if (lower_case(take_word(rest)) != keyword) return false;
  text = rest;
  return true;
}

[[nodiscard]] inline bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

/// With a sign such as `<=`, or with `has` and a value.
[[nodiscard]] inline bool starts_with_comparison(std::string_view text) {
  return text.find_first_of("=!<>") == 0 || (take_keyword(text, "has") && !text.empty());
}

/// Without its comment or the white space around it. A `#` between double quotes is text.
[[nodiscard]] inline std::string_view without_comment(std::string_view line) {
  skip_blanks(line);
  std::size_t end = 0;
  for (std::string_view rest = line; !rest.empty() && rest[0] != '#';) {
    const std::size_t closing = rest[0] == '"' ? rest.find('"', 1) : std::string_view::npos;
    if (closing != std::string_view::npos) rest.remove_prefix(closing);
    const std::size_t start = line.size() - rest.size();
    end = start + take_word(rest).size();
  }
  return line.substr(0, end);
}

}  // namespace surefoot::replays
