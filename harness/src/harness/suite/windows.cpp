#include "harness/suite/windows.hpp"

#include <algorithm>

#include "harness/run/parallel.hpp"
#include "harness/search/slack/presses.hpp"

namespace surefoot {
namespace {

/// Two presses at one point of the inputs are the same only if the runs are still together: they
/// have died as often, and the presses are no further apart than the jump is long.
bool are_together(const MeasuredPress& before, const MeasuredPress& now) {
  constexpr double kAlwaysNear = 32;
  const Vec2 apart = now.position - before.position;
  const Vec2 jump = before.landing.value_or(before.position) - before.position;
  return before.deaths == now.deaths &&
         dot(apart, apart) <= std::max(dot(jump, jump), kAlwaysNear * kAlwaysNear);
}

/// Absent for a press that a repair added.
std::optional<std::uint64_t> recorded_tick_of(std::uint64_t tick, const Repair* repair) {
  if (repair == nullptr) return tick;
  const std::uint64_t recorded = repair->origins[tick - 1] + 1;
  const bool is_new = std::ranges::any_of(repair->edits, [&](const Edit& edit) {
    return edit.kind == Edit::Kind::kSearch && edit.tick <= recorded && recorded <= edit.last_tick;
  });
  return is_new ? std::nullopt : std::optional(recorded);
}

void judge_window(JumpReport& report, const SuiteOptions& options) {
  // A jump that never had a window, such as one into a pit on purpose, has none to lose.
  const std::uint64_t ticks = report.now.window ? report.now.window->ticks() : 0;
  report.too_narrow = (report.now.window || report.before) && ticks < options.min_slack;
  if (!options.max_tightening || !report.shrank()) return;
  const auto before = static_cast<double>(report.before->ticks());
  report.too_tight = 100 * (before - static_cast<double>(ticks)) > *options.max_tightening * before;
}

}  // namespace

std::vector<JumpReport> compare_windows(const GameType& game, const Setup& today,
                                        const LoadedTest& loaded, const Repair* repair,
                                        const SuiteOptions& options) {
  const std::size_t button = button_to_measure(game.info, options.button);
  const bool same_rate =
      loaded.tick_rate == 0 || loaded.tick_rate == tick_rate(game.info, today.params);
  if (!same_rate && options.max_tightening) {
    throw Error("--max-tightening",
                "can't compare windows across a change of tick rate; first accept that change "
                "alone, with test --repair --update");
  }
  std::vector<MeasuredPress> before;
  std::vector<MeasuredPress> after;
  for_each_index(game.info, game.engine ? options.jobs : 1, 2, [&](std::size_t run) {
    if (run == 0) {
      after =
          measure_presses(game, today, repair != nullptr ? repair->inputs : loaded.inputs, button);
    } else if (loaded.before && same_rate) {
      before = measure_presses(game, *loaded.before, loaded.inputs, button);
    }
  });

  std::vector<JumpReport> reports;
  bool have_parted = false;
  for (const MeasuredPress& now : after) {
    JumpReport report{.now = now.press,
                      .recorded_tick = recorded_tick_of(now.press.tick, repair),
                      .button = options.button.empty() ? "" : game.info.buttons[button],
                      .cut_by_the_end = now.cut_by_the_end};
    const auto tick_of = [](const MeasuredPress& measured) { return measured.press.tick; };
    const auto old =
        std::ranges::lower_bound(before, report.recorded_tick.value_or(0), {}, tick_of);
    if (old != before.end() && tick_of(*old) == report.recorded_tick) {
      // Only a repair brings the runs together again.
      have_parted = (have_parted && repair == nullptr) || !are_together(*old, now);
      if (!have_parted) report.before = old->press.window;
    }
    // A press that the game now swallows has lost its whole window.
    if (now.is_idle && !report.before) continue;
    judge_window(report, options);
    reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace surefoot
