// The timing windows of a test's jumps.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "harness/report/findings.hpp"
#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/html/ticks.hpp"

namespace surefoot::html {
namespace {

constexpr std::string_view kWindowsExplained =
    R"(<p class="note">A window is the number of ticks on which the press would work, so fewer is )"
    "harder; ▼ marks one that shrank. The dashed bar is the old window, the solid bar the new "
    "one, and the line the press.</p>";

/// Both windows on one axis of ticks, and a line at the press.
std::string window_bars(const JumpReport& jump, std::string_view run) {
  constexpr double kWidth = 120;
  constexpr double kWidestTick = 8;
  capture::TickRange axis{jump.now.tick, jump.now.tick};
  for (const auto& window : {jump.before, jump.now.window}) {
    if (!window) continue;
    axis = {std::min(axis.first, window->earliest), std::max(axis.last, window->latest)};
  }
  const double step =
      std::min(kWidestTick, kWidth / static_cast<double>(axis.last - axis.first + 1));
  const auto x_of = [&](std::uint64_t tick) {
    return step * static_cast<double>(tick - axis.first);
  };
  const auto bar = [&](const std::optional<TimingWindow>& window, std::string_view name, int y) {
    if (!window) return std::string();
    return fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="7"/>)", name,
                       coordinate(x_of(window->earliest)), y,
                       coordinate(step * static_cast<double>(window->ticks())));
  };
  return fmt::format(
      R"(<svg class="bars" viewBox="-1 0 122 22" preserveAspectRatio="none" aria-hidden="true">{}{}<path d="M{} 10v12"/></svg>)",
      bar(jump.before, "recorded", 2), bar(jump.now.window, run, 12),
      coordinate(x_of(jump.now.tick) + step / 2));
}

/// It is named by its recorded tick, as in the edits, and then by where a repair moved it.
std::string press_links(const TestResult& result, const JumpReport& jump) {
  const std::string now = in_run(run_after_repair(result), tick_link(jump.now.tick));
  if (jump.recorded_tick == jump.now.tick) return now;
  if (!jump.recorded_tick) return "new, " + now;
  return in_run(run_before_repair(result), tick_link(*jump.recorded_tick)) + " →&nbsp;" + now;
}

std::string window_row(const TestResult& result, const JumpReport& jump) {
  const auto size = [](const std::optional<TimingWindow>& window, const char* otherwise) {
    if (!window) return std::string(otherwise);
    return fmt::format(R"(<span title="ticks {} to {}">{}</span>)", window->earliest,
                       window->latest, window->ticks());
  };
  std::string now = size(jump.now.window, "misses");
  if (jump.too_narrow || jump.shrank()) {
    now = fmt::format(R"(<b class="flag">{} {}</b>)", jump.too_narrow ? "narrow:" : "▼", now);
  }
  return fmt::format("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td></tr>",
                     press_links(result, jump), size(jump.before, "–"), now,
                     window_bars(jump, run_after_repair(result)));
}

}  // namespace

std::string jump_in_words(const TestResult& result, const JumpReport& jump) {
  const std::uint64_t tick = jump.recorded_tick.value_or(jump.now.tick);
  return in_run(tick == jump.now.tick ? run_after_repair(result) : run_before_repair(result),
                with_links(format_jump(jump, &jump - result.jumps.data() + 1), {tick}));
}

std::string timing_windows(const TestResult& result) {
  const std::vector<JumpReport>& jumps = result.jumps;
  if (jumps.empty()) return "";
  std::vector<std::size_t> shown(jumps.size());
  std::iota(shown.begin(), shown.end(), std::size_t{0});
  std::ranges::stable_sort(shown, std::greater{}, [&](std::size_t index) {
    return std::pair(jumps[index].too_narrow, jumps[index].shrank());
  });
  shown.resize(std::min(shown.size(), kMostRows));
  std::ranges::sort(shown);
  std::string rows;
  for (const std::size_t index : shown) rows += window_row(result, jumps[index]);
  const bool repaired = run_after_repair(result) == "repaired";
  return section(
      "Timing windows, in ticks",
      table(fmt::format("<th>{} at</th><th>{}</th><th>{}</th><td></td>",
                        jumps.front().button.empty() ? "Jump" : escape_xml(jumps.front().button),
                        result.test.has_golden ? "Recorded" : "Before",
                        repaired ? "Repaired" : "Now"),
            rows, jumps.size() - shown.size()) +
          std::string(kWindowsExplained));
}

}  // namespace surefoot::html
