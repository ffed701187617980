#include "harness/report/html/ticks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "harness/report/markup.hpp"
#include "harness/suite/test_run.hpp"

namespace surefoot::html {
namespace {

std::string seek_link(std::uint64_t tick, std::string_view prefix) {
  return fmt::format(R"(<span data-seek="{0}">{1}{0}</span>)", tick, prefix);
}

/// A browser may break a line at the minus sign of `1.5e-14`.
std::string unbroken(std::string_view word) {
  const bool is_tiny = word.find("e-") != std::string_view::npos &&
                       word.find_first_not_of("0123456789.e-,;") == std::string_view::npos;
  return is_tiny ? fmt::format(R"(<span class="number">{}</span>)", word) : escape_xml(word);
}

}  // namespace

std::string tick_link(std::uint64_t tick) { return seek_link(tick, "tick "); }

std::string with_links(std::string_view text, std::initializer_list<std::uint64_t> ticks) {
  constexpr std::string_view kTick = "tick ";
  std::string markup;
  while (!text.empty()) {
    std::string_view word = text.substr(0, std::min(text.find(' '), text.size() - 1) + 1);
    text.remove_prefix(word.size());
    std::uint64_t tick = 0;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), tick).ptr;
    const bool is_known = end != word.data() && std::ranges::count(ticks, tick) > 0;
    const bool is_single = markup.ends_with(kTick);
    if (is_known && (is_single || markup.ends_with("ticks ") || markup.ends_with("</span> to "))) {
      if (is_single) markup.resize(markup.size() - kTick.size());
      markup += seek_link(tick, is_single ? kTick : "");
      word.remove_prefix(end - word.data());
    }
    const bool has_space = word.ends_with(' ');
    markup += unbroken(word.substr(0, word.size() - (has_space ? 1 : 0))) + (has_space ? " " : "");
  }
  return markup;
}

std::string in_run(std::string_view run, std::string_view markup) {
  if (run == "now") return std::string(markup);
  return fmt::format(R"(<span data-follow="{}">{}</span>)", run, markup);
}

std::string_view run_before_repair(const TestResult& result) {
  return result.test.has_golden && !result.diff.inputs_differ_at ? "recorded" : "now";
}

std::string_view run_after_repair(const TestResult& result) {
  return was_repaired(result) ? "repaired" : "now";
}

std::string_view run_of(const Impasse& impasse, const TestResult& result) {
  return impasse.refusal == Refusal::kNone ? run_before_repair(result) : "now";
}

std::uint64_t repaired_tick_of(const Repair& repair, const Edit& edit) {
  // All of a new route stands for the recorded input that it begins at.
  return edit.kind == Edit::Kind::kSearch ? repair.tick_for(edit.tick - 1) + 1
                                          : repair.tick_for(edit.tick);
}

}  // namespace surefoot::html
