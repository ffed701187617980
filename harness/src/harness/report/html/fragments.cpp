#include "harness/report/html/fragments.hpp"

#include <fmt/core.h>

#include <cmath>

#include "harness/report/markup.hpp"

namespace surefoot::html {

std::string code(std::string_view text) { return "<code>" + escape_xml(text) + "</code>"; }

std::string icon(std::string_view id) {
  return fmt::format(R"(<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>)", id);
}

std::string path_key(std::string_view run) {
  return fmt::format(
      R"(<svg class="key" aria-hidden="true"><path class="path {0}" d="M2 9h24"/></svg><b>{0}</b>)",
      run);
}

std::string tick_link(std::uint64_t tick) {
  return fmt::format(R"(<span data-seek="{0}">tick {0}</span>)", tick);
}

std::string change(const ValueChange& value) {
  return fmt::format("{} {} → {}", code(value.key), escape_xml(value.before),
                     escape_xml(value.after));
}

std::string difference(double before, double now) {
  if (before == now) return "";
  const char* arrow = now > before ? "▲" : "▼";
  const double percent = 100 * (now - before) / std::abs(before);
  if (!(std::abs(percent) < 1000)) return fmt::format("{} {:+.3g}", arrow, now - before);
  return fmt::format("{} {:+.{}f}%", arrow, percent, std::abs(percent) < 10 ? 1 : 0);
}

std::string table(std::string_view head, std::string_view rows, std::size_t left_out) {
  return fmt::format("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>{}", head, rows,
                     more_note(left_out));
}

std::string more_note(std::size_t left_out) {
  if (left_out == 0) return "";
  return fmt::format(R"(<p class="note">{} more; <code>--json</code> lists them all.</p>)",
                     left_out);
}

std::string section(std::string_view heading, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<section><h3>{}</h3>{}</section>\n", escape_xml(heading), body);
}

}  // namespace surefoot::html
