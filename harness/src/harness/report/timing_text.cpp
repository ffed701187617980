// Repairs and timing windows in words.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

/// Of each list. The JSON report has all.
constexpr std::size_t kMostLines = 20;

std::string ticks_in(const TimingWindow& window) { return counted(window.ticks(), "tick"); }

std::string listed(const char* heading, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string text = fmt::format("  {}:\n", heading);
  for (std::size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
    text += "    " + lines[i] + '\n';
  }
  if (lines.size() > kMostLines) {
    text += fmt::format("    {} more (--json lists them all)\n", lines.size() - kMostLines);
  }
  return text;
}

std::string describe_culprits(const std::vector<ValueChange>& culprits) {
  if (culprits.empty()) return "  no one of the changed parameters breaks it alone\n";
  std::string text;
  for (const ValueChange& change : culprits) {
    text += fmt::format("  breaks it alone: {}\n", format_change(change));
  }
  return text;
}

std::string describe_repair(const Repair& repair) {
  if (repair.impasse) return "  " + format_impasse(*repair.impasse) + '\n';
  std::vector<std::string> lines;
  lines.reserve(repair.edits.size());
  for (const Edit& edit : repair.edits) lines.push_back(format_edit(edit));
  return listed(repair.rerouted() ? "the intent holds again, but by a new route"
                                  : "the intent holds again with these edits",
                lines) +
         (repair.outcomes.empty()
              ? ""
              : "  but it ends differently: " + format_outcomes(repair.outcomes) + '\n');
}

/// `first`, `tenth`, `21st`.
std::string ordinal(std::size_t number) {
  constexpr std::array kWords{"first", "second",  "third",  "fourth", "fifth",
                              "sixth", "seventh", "eighth", "ninth",  "tenth"};
  if (number >= 1 && number <= kWords.size()) return kWords.at(number - 1);
  constexpr std::array kEndings{"th", "st", "nd", "rd"};
  const bool regular = number % 10 >= kEndings.size() || number % 100 / 10 == 1;
  return std::to_string(number) + kEndings.at(regular ? 0 : number % 10);
}

}  // namespace

std::string format_jump(const JumpReport& jump, std::size_t number) {
  const std::optional<TimingWindow>& now = jump.now.window;
  std::string size = now ? ticks_in(*now) : "misses";
  if (jump.before && (!now || now->ticks() != jump.before->ticks())) {
    size = fmt::format("{}, now {}", ticks_in(*jump.before),
                       now ? std::to_string(now->ticks()) : size);
  }
  const std::string when = jump.recorded_tick
                               ? fmt::format("at tick {}", *jump.recorded_tick)
                               : fmt::format("new, at tick {} of the repaired run", jump.now.tick);
  return fmt::format("{} {}: {} ({})", ordinal(number), jump.button.empty() ? "jump" : jump.button,
                     size, when);
}

std::string format_outcomes(std::span<const OutcomeChange> outcomes) {
  std::string text;
  for (const OutcomeChange& change : outcomes) {
    text += fmt::format("{}{} {} -> {}", text.empty() ? "" : ", ", change.field, change.before.text,
                        change.after.text);
  }
  return text;
}

std::string format_edit(const Edit& edit) {
  const std::int64_t size = std::abs(edit.ticks);
  const std::string ticks = counted(size, "tick");
  if (edit.kind == Edit::Kind::kInsert) {
    return fmt::format("before tick {}: {} for {}", edit.tick,
                       edit.what.empty() ? "wait" : "hold " + edit.what, ticks);
  }
  if (edit.kind == Edit::Kind::kRescale) return "every hold is rescaled, " + edit.what;
  if (edit.kind == Edit::Kind::kSearch) {
    return fmt::format("ticks {} to {}: searched afresh, now {}{}", edit.tick, edit.last_tick,
                       ticks, edit.what.empty() ? "" : ", with " + edit.what);
  }
  return fmt::format("{} at tick {}: {} {}{}", edit.what, edit.tick, ticks,
                     edit.ticks > 0 ? "later" : "earlier",
                     edit.kind == Edit::Kind::kMoveRest ? ", with all that follows" : "");
}

std::string format_impasse(const Impasse& impasse) {
  const std::string where = fmt::format("tick {} of the recorded run, at ({:.0f}, {:.0f})",
                                        impasse.tick, impasse.position.x, impasse.position.y);
  switch (impasse.refusal) {
    case Refusal::kTimingIsTheSubject:
      return "not repaired: its script says `repair no`";
    case Refusal::kPassesALimit:
      return fmt::format(
          "not repaired: the player can now get past 'expect {}', as at {}; a repair never makes "
          "the player fall short",
          impasse.limit ? impasse.limit->text : "", where);
    case Refusal::kNoDestination:
      return "not repaired: doing less would meet its intent; say where the run must get, as with "
             "`expect finished`";
    case Refusal::kPinsANumber:
      return fmt::format(
          "not repaired: {}: 'expect {}' pins a number that the retune changed{}; it is now {}, so "
          "update that line",
          impasse.limit->place, impasse.limit->text,
          impasse.retuned ? " (" + format_change(*impasse.retuned) + ")" : "", impasse.actual.text);
    case Refusal::kNone:
      break;
  }
  return "no repair found within the budget: it gets stuck " +
         (impasse.jump ? fmt::format("on the jump at tick {}, after {}", *impasse.jump, where)
                       : "after " + where);
}

std::string describe_windows(std::span<const JumpReport> jumps) {
  std::vector<std::string> shrunk;
  std::vector<std::string> too_narrow;
  std::vector<std::string> too_tight;
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    const JumpReport& jump = jumps[i];
    if (!jump.too_narrow && !jump.shrank()) continue;
    (jump.too_narrow  ? too_narrow
     : jump.too_tight ? too_tight
                      : shrunk)
        .push_back(format_jump(jump, i + 1));
  }
  return listed("timing windows narrower than --min-slack", too_narrow) +
         listed("timing windows that shrank by more than --max-tightening", too_tight) +
         listed("timing windows that shrank", shrunk);
}

std::string describe_diagnosis(const TestResult& result) {
  return (result.culprits ? describe_culprits(*result.culprits) : "") +
         (result.repair ? describe_repair(*result.repair) : "") + describe_windows(result.jumps);
}

std::string slack_text(std::span<const Jump> jumps, const std::string& button) {
  if (jumps.empty() && button.empty())
    return "No press of the jump button takes off in this run.\n";
  if (jumps.empty()) return fmt::format("No press of {} changes this run.\n", button);
  constexpr std::string_view kRow = "{:>4}{:>9}{:>10}{:>9}{:>8}\n";
  std::string text =
      fmt::format(kRow, button.empty() ? "jump" : button, "tick", "earliest", "latest", "window");
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    if (const std::optional<TimingWindow>& window = jumps[i].window) {
      text += fmt::format(kRow, i + 1, jumps[i].tick, window->earliest, window->latest,
                          window->ticks());
    } else {
      text += fmt::format("{:>4}{:>9}  doesn't land alive\n", i + 1, jumps[i].tick);
    }
  }
  return text;
}

}  // namespace surefoot
