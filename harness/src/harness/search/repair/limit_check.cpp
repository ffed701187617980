// Whether a run keeps within its limits because the game stops it, or only by its timing.
#include "harness/search/repair/limits.hpp"

#include <algorithm>

namespace surefoot::repairing {
namespace {

constexpr std::size_t kBatchTicks = 64;
/// How far a jump is moved each way. A repair's narrowest search moves one about as far.
constexpr std::size_t kLargestShift = 12;
/// In pixels. A variation that stands this near to the run has nothing more to show.
constexpr double kRejoined = 8;
/// Within this many ticks, a run that has stopped jumping meets the hazard that it jumped over.
constexpr std::size_t kTicksToAHazard = 600;

/// Plays variations of one run, each from the tick at which it parts from that run.
class Variations {
 public:
  /// `run` is what `inputs` lead to. Without it, every variation is played to its end.
  Variations(RepairTask& task, std::span<const Input> inputs, const Trace* run)
      : inputs_(inputs),
        run_(run),
        cursor_(task.cursor),
        columns_(task.goal.columns()),
        must_live_(std::ranges::any_of(task.intent, [&](const Expectation& expectation) {
          return expectation.when == When::kNever &&
                 asks_for(expectation, task.game.info.roles.dead, false);
        })) {
    task.rewind();
    cursor_.read_columns(task.columns);
  }

  /// Calls `visit` with the tick and the row of each of `inputs`, played after `from` ticks of the
  /// run, until it returns false or a run that must live has died.
  template <class Visit>
  void play(std::size_t from, std::span<const Input> inputs, Visit visit) {
    if (from < parting_tick_) parting_ = Cursor::kStart;
    cursor_.unwind_to(parting_);
    cursor_.step(inputs_.subspan(cursor_.tick(), from - cursor_.tick()));
    parting_ = cursor_.mark();
    parting_tick_ = from;
    const std::size_t width = cursor_.fields().size();
    for (std::size_t done = 0; done < inputs.size();) {
      const auto rows =
          cursor_.run(inputs.subspan(done, std::min(kBatchTicks, inputs.size() - done))).rows;
      for (std::size_t cell = 0; cell < rows.size(); cell += width) {
        const auto row = rows.subspan(cell, width);
        if (!visit(from + ++done, row) || (must_live_ && columns_.dead(row))) return;
      }
    }
  }

  /// The first limit that `variation` passes. It has the run's inputs before `from`, and from
  /// `same_from` on.
  std::optional<Impasse> limit_passed(std::vector<Limit> limits, const Repair& variation,
                                      std::size_t from, std::size_t same_from) {
    std::optional<Impasse> found;
    const auto due = [&](const Limit& limit) {
      return limit.expectation->when == When::kNow ? variation.tick_for(limit.expectation->tick)
                                                   : variation.inputs.size();
    };
    const auto is_met = [](const Limit& limit, Row row) {
      return limit.expectation->when == When::kEventually && holds(limit.predicate, row);
    };
    for (std::size_t tick = 0; run_ != nullptr && tick <= from; ++tick) {
      if (std::ranges::none_of(limits, waits_for_an_event)) break;
      std::erase_if(limits, [&](const Limit& limit) { return is_met(limit, run_->row(tick)); });
    }
    std::uint64_t last_due = 0;
    for (const Limit& limit : limits) last_due = std::max(last_due, due(limit));
    if (last_due <= from) return std::nullopt;

    play(from, std::span(variation.inputs).subspan(from), [&](std::size_t tick, auto row) {
      std::erase_if(limits, [&](const Limit& limit) { return is_met(limit, row); });
      for (const Limit& limit : limits) {
        if (!breaks(limit, row)) continue;
        if (limit.expectation->when != When::kNever && tick != due(limit)) continue;
        found = {.tick = variation.origins[tick - 1] + 1,
                 .position = columns_.position(row),
                 .refusal = Refusal::kPassesALimit,
                 .limit = *limit.expectation};
        return false;
      }
      return tick < last_due && !(tick >= same_from && has_rejoined(tick, row));
    });
    return found;
  }

  /// Whether `row` fails the limit's expectation in the way that counts, if it is checked then.
  static bool breaks(const Limit& limit, Row row) {
    return holds(limit.predicate, row) == (limit.expectation->when == When::kNever) &&
           std::ranges::all_of(limit.provided, [&](const Predicate& p) { return holds(p, row); });
  }

 private:
  [[nodiscard]] bool has_rejoined(std::size_t tick, Row row) const {
    const Vec2 offset = columns_.position(row) - columns_.position(run_->row(tick));
    return columns_.on_floor(row) && columns_.on_floor(run_->row(tick)) &&
           dot(offset, offset) < kRejoined * kRejoined;
  }

  static bool waits_for_an_event(const Limit& limit) {
    return limit.expectation->when == When::kEventually;
  }

  std::span<const Input> inputs_;
  const Trace* run_;
  Cursor& cursor_;
  const RoleColumns& columns_;
  bool must_live_;
  Cursor::Mark parting_ = Cursor::kStart;
  std::size_t parting_tick_ = 0;
};

/// The indices of the first input of a press, and of the first after it.
struct Press {
  std::size_t first = 0;
  std::size_t end = 0;
};

std::vector<Press> presses_of(std::span<const Input> inputs, std::size_t button) {
  std::vector<Press> presses;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].held(button)) continue;
    if (presses.empty() || presses.back().end != i) presses.push_back({i});
    presses.back().end = i + 1;
  }
  return presses;
}

void set_press(std::span<Input> inputs, Press press, std::size_t button, bool down) {
  for (std::size_t i = press.first; i < std::min(press.end, inputs.size()); ++i) {
    inputs[i].set_button(button, down);
  }
}

/// What a run meets when it stops jumping is a hazard: avoiding it takes more effort, and not less.
void drop_hazards(std::vector<Limit>& limits, Variations& variations, std::span<const Input> inputs,
                  std::size_t button) {
  for (const Press press : presses_of(inputs, button)) {
    if (std::ranges::none_of(limits, &Limit::may_be_a_hazard)) return;
    const auto rest =
        inputs.subspan(press.first, std::min(kTicksToAHazard, inputs.size() - press.first));
    std::vector<Input> walk(rest.begin(), rest.end());
    set_press(walk, {0, walk.size()}, button, false);
    variations.play(press.first, walk, [&](std::size_t /*tick*/, auto row) {
      std::erase_if(limits, [&](const Limit& limit) {
        return limit.may_be_a_hazard && Variations::breaks(limit, row);
      });
      return true;
    });
  }
}

std::optional<Impasse> passed_with_edits_undone(std::span<const Limit> limits,
                                                Variations& variations, Plan plan) {
  const std::vector<Segment> edited = plan.segments;
  for (Segment& segment : plan.segments) segment.length = segment.first_length();
  std::size_t tick = 0;
  for (std::size_t i = 0; i < edited.size(); tick += edited[i++].length) {
    if (!edited[i].edited()) continue;
    auto passed = variations.limit_passed({limits.begin(), limits.end()}, render(plan.segments),
                                          tick, SIZE_MAX);
    if (passed) return passed;
    plan.segments[i].length = edited[i].length;
  }
  return std::nullopt;
}

std::optional<Impasse> passed_with_a_jump_moved(std::span<const Limit> limits,
                                                Variations& variations, Repair run,
                                                std::size_t button) {
  const std::vector<Press> presses = presses_of(run.inputs, button);
  for (std::size_t i = 0; i < presses.size(); ++i) {
    const Press press = presses[i];
    const std::size_t length = press.end - press.first;
    // A released tick parts it from its neighbours.
    const std::size_t earliest = std::max(press.first - std::min(press.first, kLargestShift),
                                          i > 0 ? presses[i - 1].end + 1 : 0);
    const std::size_t latest = std::min(
        press.first + kLargestShift,
        i + 1 < presses.size() ? presses[i + 1].first - length - 1 : run.inputs.size() - 1);
    set_press(run.inputs, press, button, false);
    for (std::size_t first = earliest; first <= latest; ++first) {
      const Press moved{first, first + length};
      set_press(run.inputs, moved, button, true);
      auto passed =
          variations.limit_passed({limits.begin(), limits.end()}, run, earliest, latest + length);
      if (passed) return passed;
      set_press(run.inputs, moved, button, false);
    }
    set_press(run.inputs, press, button, true);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Impasse> limit_passed(RepairTask& task, const Plan& plan, std::vector<Limit> limits) {
  std::erase_if(limits, [](const Limit& limit) { return limit.may_be_a_hazard; });
  if (limits.empty()) return std::nullopt;
  const Repair run = render(plan.segments);
  return Variations(task, run.inputs, nullptr).limit_passed(std::move(limits), run, 0, SIZE_MAX);
}

bool has_limit_after(std::span<const Limit> limits, std::uint64_t tick) {
  return std::ranges::any_of(limits, [&](const Limit& limit) {
    return limit.expectation->when != When::kNow || limit.expectation->tick > tick;
  });
}

std::optional<Impasse> limit_passed_nearby(RepairTask& task, const Plan& plan, const Trace& run,
                                           std::vector<Limit> limits) {
  if (limits.empty()) return std::nullopt;
  const Repair repaired = render(plan.segments);
  const std::optional<std::size_t> button = jump_button(task.game.info);
  Variations variations(task, repaired.inputs, &run);
  if (button) drop_hazards(limits, variations, repaired.inputs, *button);
  if (auto passed = passed_with_edits_undone(limits, variations, plan)) return passed;
  return button ? passed_with_a_jump_moved(limits, variations, repaired, *button) : std::nullopt;
}

}  // namespace surefoot::repairing
