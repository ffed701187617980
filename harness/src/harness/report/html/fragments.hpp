#pragma once

// Small pieces of the page. Each takes text, unless it says otherwise, and returns markup.

#include <fmt/core.h>

#include <array>
#include <cereal/external/base64.hpp>
#include <span>
#include <string>
#include <string_view>

#include "harness/report/markup.hpp"
#include "surefoot/harness/results.hpp"

namespace surefoot::html {

/// Of any list about one test.
inline constexpr std::size_t kMostRows = 12;

[[nodiscard]] inline std::string base64(std::span<const unsigned char> bytes) {
  return cereal::base64::encode(bytes.data(), bytes.size());
}

[[nodiscard]] inline std::string code(std::string_view text) {
  return "<code>" + escape_xml(text) + "</code>";
}

/// One of the marks that page.html defines.
[[nodiscard]] inline std::string icon(std::string_view id) {
  return fmt::format(R"(<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>)", id);
}

/// A sample of the line that `run` is drawn with, and its name.
[[nodiscard]] inline std::string path_key(std::string_view run) {
  return fmt::format(
      R"(<svg class="key" aria-hidden="true"><path class="path {0}" d="M2 9h24"/></svg><b>{0}</b>)",
      run);
}

/// `jump.speed 420 → 395`.
[[nodiscard]] inline std::string change(const ValueChange& value) {
  return fmt::format("{} {} → {}", code(value.key), escape_xml(value.before),
                     escape_xml(value.after));
}

/// Says that there are more, if there are.
[[nodiscard]] inline std::string more_note(std::size_t left_out) {
  if (left_out == 0) return "";
  return fmt::format(R"(<p class="note">{} more; <code>--json</code> lists them all.</p>)",
                     left_out);
}

/// The word, with a sign that doesn't depend on colour.
[[nodiscard]] inline std::string verdict_badge(Verdict verdict) {
  constexpr std::array<std::string_view, 6> kSigns{"✓", "+", "≈", "↻", "✕", "!"};
  return fmt::format(R"(<span class="badge is-{0}"><i aria-hidden="true">{1}</i>{0}</span>)",
                     verdict_name(verdict), kSigns.at(static_cast<std::size_t>(verdict)));
}

/// `head` and `rows` are markup. `left_out` counts the rows that aren't shown.
[[nodiscard]] inline std::string table(std::string_view head, std::string_view rows,
                                       std::size_t left_out = 0) {
  return fmt::format("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>{}", head, rows,
                     more_note(left_out));
}

/// Both are markup. Without a body there is no section.
[[nodiscard]] inline std::string section(std::string_view heading, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<section><h3>{}</h3>{}</section>\n", heading, body);
}

}  // namespace surefoot::html
