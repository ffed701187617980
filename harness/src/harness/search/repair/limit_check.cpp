// Whether a run keeps within its limits because the game stops it, or only by its timing.
#include <algorithm>
#include <cmath>
#include <functional>

#include "harness/search/repair/limits.hpp"

namespace surefoot::repairing {
namespace {

constexpr std::size_t kBatchTicks = 64;
/// How far a jump is moved each way. A repair's narrowest search moves one about as far.
constexpr std::size_t kLargestShift = 12;
constexpr std::size_t kCoarseShift = 6;
/// In pixels. A variation that stands this near to the run has nothing more to show.
constexpr double kRejoined = 8;
/// Within this many ticks, a run that has stopped jumping meets the hazard that it jumped over.
constexpr std::size_t kTicksToAHazard = 600;
/// How much later than in the run an `eventually` may come true in a variation.
constexpr std::size_t kEventGrace = 90;
/// How many of the jumps before an expectation may be what breaks it.
constexpr std::size_t kJumpsToBlame = 2;

/// The indices of the first input of a press, and of the first after it.
struct Press {
  std::size_t first = 0;
  std::size_t end = 0;
};

bool is_eventually(const Limit& limit) { return limit.expectation->when == When::kEventually; }
bool is_timed(const Limit& limit) { return limit.expectation->when == When::kNow; }

/// Whether `row` fails the limit's expectation in the way that counts, if it is checked then.
bool breaks(const Limit& limit, Row row) {
  return holds(limit.predicate, row) == (limit.expectation->when == When::kNever) &&
         (!limit.provided || holds(*limit.provided, row));
}

bool break_alike(const Limit& a, const Limit& b) {
  return a.expectation->when == b.expectation->when && same_predicate(a.predicate, b.predicate) &&
         (a.provided && b.provided ? same_predicate(*a.provided, *b.provided)
                                   : !a.provided && !b.provided);
}

/// Gives `segment`, which starts at `first` in both, the length that it has in `edited`.
template <class Item>
void take_edit(std::vector<Item>& items, const std::vector<Item>& edited, std::size_t first,
               const Segment& segment) {
  const auto was = static_cast<std::ptrdiff_t>(first + segment.first_length());
  const auto is = static_cast<std::ptrdiff_t>(first + segment.length);
  if (is < was) {
    items.erase(items.begin() + is, items.begin() + was);
  } else {
    items.insert(items.begin() + was, edited.begin() + was, edited.begin() + is);
  }
}

/// Plays variations of one run, each from the tick at which it parts from that run.
class Variations {
 public:
  /// `trace` is what `run` leads to. Without it, only `run` itself can be played.
  Variations(RepairTask& task, const Repair& run, const Trace* trace, std::vector<Limit> limits)
      : task_(task),
        run_(run),
        trace_(trace),
        limits_(std::move(limits)),
        columns_(task.goal.columns()),
        jump_(jump_button(task.game.info)),
        must_live_(std::ranges::any_of(task.intent, [&](const Expectation& expectation) {
          return expectation.when == When::kNever &&
                 asks_for(expectation, task.game.info.roles.dead, false);
        })) {
    std::ranges::stable_sort(limits_, {}, [](const Limit& limit) {
      return is_timed(limit) ? std::optional(limit.due) : std::nullopt;
    });
    for (const Limit& limit : limits_) {
      if (is_timed(limit) && limit.kind != Limit::Kind::kIfAJumpBreaksIt) last_certain_ = limit.due;
    }
    task.rewind();
    task.cursor.read_columns(task.columns);
    for (std::size_t i = 0; jump_ && i < run.inputs.size(); ++i) {
      if (!run.inputs[i].held(*jump_)) continue;
      if (presses_.empty() || presses_.back().end != i) presses_.push_back({i});
      presses_.back().end = i + 1;
    }
  }

  /// What a run meets when it stops jumping is a hazard: avoiding it takes more effort, not less.
  void drop_hazards() {
    const auto in_doubt = [](const Limit& limit) {
      return limit.kind == Limit::Kind::kUnlessAHazard;
    };
    const auto has = [](const std::vector<Limit>& some, const Limit& limit) {
      return std::ranges::any_of(some, [&](const Limit& it) { return break_alike(it, limit); });
    };
    std::vector<Limit> unbroken;
    for (const Limit& limit : limits_) {
      if (in_doubt(limit) && !has(unbroken, limit)) unbroken.push_back(limit);
    }
    for (const Press press : presses_) {
      if (unbroken.empty()) break;
      play_without_jumps(
          run_, press.first, press.first, press.first + kTicksToAHazard, [&](std::size_t, Row row) {
            std::erase_if(unbroken, [&](const Limit& it) { return breaks(it, row); });
            return true;
          });
    }
    std::erase_if(limits_, [&](const Limit& it) { return in_doubt(it) && !has(unbroken, it); });
  }

  /// The first limit that `variation` passes. It has the run's inputs before `from`, and from
  /// `same_from` on. Limits that only a jump can break count if they are due by `blamed_until`.
  std::optional<Impasse> limit_passed(const Repair& variation, std::size_t from,
                                      std::size_t same_from = SIZE_MAX,
                                      std::size_t blamed_until = SIZE_MAX) {
    const auto due_of = [&](const Limit& limit) { return variation.tick_for(limit.due); };
    const auto counts = [&](const Limit& limit) {
      return limit.kind != Limit::Kind::kIfAJumpBreaksIt || due_of(limit) <= blamed_until;
    };
    const auto timed = std::ranges::partition_point(limits_, std::not_fn(is_timed));
    std::vector<Limit> open(limits_.begin(), timed);
    std::erase_if(open, [&](const Limit& limit) {
      return due_of(limit) <= from || !counts(limit) ||
             (from > 0 && is_eventually(limit) && first_tick_of(limit) <= from);
    });
    auto next = std::ranges::upper_bound(timed, limits_.end(), from, {}, due_of);
    const auto end = std::ranges::upper_bound(
        next, limits_.end(),
        std::max<std::uint64_t>(blamed_until, variation.tick_for(last_certain_)), {}, due_of);
    if (open.empty() && next == end) return std::nullopt;

    std::vector<std::pair<Limit, Impasse>> failed;
    play(from, std::span(variation.inputs).subspan(from), [&](std::size_t tick, Row row) {
      const auto fails = [&](const Limit& limit) {
        if (!breaks(limit, row)) return false;
        failed.emplace_back(limit, Impasse{.tick = variation.origins[tick - 1] + 1,
                                           .position = columns_.position(row),
                                           .refusal = Refusal::kPassesALimit,
                                           .limit = *limit.expectation});
        return true;
      };
      std::erase_if(open, [&](const Limit& limit) {
        if (is_eventually(limit) && holds(limit.predicate, row)) return true;
        const bool ends = tick >= due_of(limit);
        return ((ends || !is_eventually(limit)) && fails(limit)) || ends;
      });
      for (; next != end && due_of(*next) <= tick; ++next) {
        if (counts(*next)) fails(*next);
      }
      return (!open.empty() || next != end) && !(tick >= same_from && has_rejoined(tick, row));
    });
    for (const auto& [limit, impasse] : failed) {
      if (limit.kind != Limit::Kind::kIfAJumpBreaksIt ||
          a_jump_breaks(limit, variation, from, impasse.position)) {
        return impasse;
      }
    }
    return std::nullopt;
  }

  std::optional<Impasse> passed_with_edits_undone(const Plan& plan) {
    std::vector<Segment> unedited = plan.segments;
    for (Segment& segment : unedited) segment.length = segment.first_length();
    Repair variation = render(unedited);
    std::size_t tick = 0;
    for (const Segment& segment : plan.segments) {
      if (segment.edited()) {
        if (auto passed = limit_passed(variation, tick, SIZE_MAX, last_blamed_on(tick)))
          return passed;
        take_edit(variation.inputs, run_.inputs, tick, segment);
        take_edit(variation.origins, run_.origins, tick, segment);
      }
      tick += segment.length;
    }
    return std::nullopt;
  }

  std::optional<Impasse> passed_with_a_jump_moved() {
    Repair variation = run_;
    // Where each attempt replays the run, only an outright prohibition is worth every tick.
    const bool forbids = std::ranges::any_of(limits_, [](const Limit& limit) {
      return limit.kind != Limit::Kind::kIfAJumpBreaksIt && !limit.is_wall;
    });
    const std::size_t stride = forbids || task_.cursor.has_snapshots() ? 1 : kCoarseShift;
    const auto hold = [&](std::size_t first, std::size_t length, bool down) {
      for (std::size_t i = first; i < std::min(first + length, run_.inputs.size()); ++i) {
        variation.inputs[i].set_button(*jump_, down);
      }
    };
    for (std::size_t i = 0; i < presses_.size(); ++i) {
      const std::size_t own = presses_[i].first;
      const std::size_t length = presses_[i].end - own;
      // A released tick parts it from its neighbours.
      const std::size_t earliest =
          std::max(own - std::min(own, kLargestShift), i > 0 ? presses_[i - 1].end + 1 : 0);
      const std::size_t latest = std::min(
          own + kLargestShift,
          (i + 1 < presses_.size() ? presses_[i + 1].first - length : run_.inputs.size()) - 1);
      hold(own, length, false);
      for (std::size_t first = earliest; first <= latest; first += stride) {
        hold(first, length, true);
        auto passed = limit_passed(variation, earliest, latest + length, last_blamed_on(own));
        if (passed) return passed;
        hold(first, length, false);
      }
      hold(own, length, true);
    }
    return std::nullopt;
  }

  /// Gives each `eventually` that a jump may break the tick by which it is due.
  void date_events() {
    for (Limit& limit : limits_) {
      if (limit.kind != Limit::Kind::kIfAJumpBreaksIt || !is_eventually(limit)) continue;
      limit.due =
          run_.origins[std::min(first_tick_of(limit), run_.origins.size() - 1)] + kEventGrace;
    }
    std::erase_if(limits_,
                  [&](const Limit& it) { return is_eventually(it) && first_tick_of(it) == 0; });
  }

 private:
  /// Calls `visit` with the tick and the row of each of `inputs`, played after `from` ticks of the
  /// run, until it returns false or a run that must live has died.
  template <class Visit>
  void play(std::size_t from, std::span<const Input> inputs, Visit visit) {
    Cursor& cursor = task_.cursor;
    if (from < parting_tick_) parting_ = Cursor::kStart;
    cursor.unwind_to(parting_);
    cursor.step(std::span(run_.inputs).subspan(cursor.tick(), from - cursor.tick()));
    if (cursor.tick() != parting_tick_ || parting_ == Cursor::kStart) parting_ = cursor.mark();
    parting_tick_ = from;
    const std::size_t width = cursor.fields().size();
    for (std::size_t done = 0; done < inputs.size();) {
      const auto rows =
          cursor.run(inputs.subspan(done, std::min(kBatchTicks, inputs.size() - done))).rows;
      for (std::size_t cell = 0; cell < rows.size(); cell += width) {
        const Row row = rows.subspan(cell, width);
        if (!visit(from + ++done, row) || (must_live_ && columns_.dead(row))) return;
      }
    }
  }

  /// Plays `variation` from `from` to `end`, with no jump from `press` on.
  template <class Visit>
  void play_without_jumps(const Repair& variation, std::size_t from, std::size_t press,
                          std::size_t end, Visit visit) {
    const auto rest = std::span(variation.inputs).subspan(from);
    std::vector<Input> inputs(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(
                                                               std::min(end - from, rest.size())));
    for (Input& input : std::span(inputs).subspan(press - from)) input.set_button(*jump_, false);
    play(from, inputs, visit);
  }

  /// Whether one of the last jumps took `variation` to `position`, further than the run gets, and
  /// whether without it the limit's expectation is met.
  bool a_jump_breaks(const Limit& limit, const Repair& variation, std::size_t from, Vec2 position) {
    const std::size_t due = variation.tick_for(limit.due);
    const Vec2 own = columns_.position(trace_->row(run_.tick_for(limit.due)));
    const auto is_met = [&](const Limit& other, Row row) {
      return other.due != limit.due || other.expectation->when != limit.expectation->when ||
             holds(other.predicate, row);
    };
    std::size_t tried = 0;
    for (std::size_t press = due; press-- > 0 && tried < kJumpsToBlame;) {
      const auto held = [&](std::size_t index) { return variation.inputs[index].held(*jump_); };
      if (!held(press) || (press > 0 && held(press - 1))) continue;
      ++tried;
      bool further = position.y < own.y - kLimitMargin;
      bool met = false;
      RunState state;
      play_without_jumps(
          variation, std::min(from, press), press, due, [&](std::size_t tick, Row row) {
            if (const double x = columns_.position(row).x; tick == press + 1) {
              further = further || std::abs(position.x - x) > std::abs(own.x - x) + kLimitMargin;
            }
            if (!task_.goal.follow(state, row)) return false;
            met = (tick == due || is_eventually(limit)) &&
                  std::ranges::all_of(limits_,
                                      [&](const Limit& other) { return is_met(other, row); });
            return !met;
          });
      if (further && met) return true;
    }
    return false;
  }

  /// The last tick on which an expectation can be blamed on the run's first jump from `tick` on.
  [[nodiscard]] std::size_t last_blamed_on(std::size_t tick) const {
    const std::size_t next =
        std::ranges::lower_bound(presses_, tick, {}, &Press::first) - presses_.begin();
    return next + kJumpsToBlame < presses_.size() ? presses_[next + kJumpsToBlame].first : SIZE_MAX;
  }

  /// On which the limit's condition holds in the run.
  [[nodiscard]] std::size_t first_tick_of(const Limit& limit) const {
    std::size_t tick = 0;
    while (tick < trace_->rows() && !holds(limit.predicate, trace_->row(tick))) ++tick;
    return tick;
  }

  [[nodiscard]] bool has_rejoined(std::size_t tick, Row row) const {
    const Vec2 offset = columns_.position(row) - columns_.position(trace_->row(tick));
    return columns_.on_floor(row) && columns_.on_floor(trace_->row(tick)) &&
           dot(offset, offset) < kRejoined * kRejoined;
  }

  RepairTask& task_;
  const Repair& run_;
  const Trace* trace_;
  /// Those with a tick come last, in its order, so that a variation looks only at those it reaches.
  std::vector<Limit> limits_;
  /// The last recorded tick of one that counts whichever jump is moved.
  std::uint64_t last_certain_ = 0;
  const RoleColumns& columns_;
  std::optional<std::size_t> jump_;
  bool must_live_;
  std::vector<Press> presses_;
  Cursor::Mark parting_ = Cursor::kStart;
  std::size_t parting_tick_ = 0;
};

}  // namespace

std::optional<Impasse> limit_passed(RepairTask& task, const Repair& attempt,
                                    std::vector<Limit> limits) {
  std::erase_if(limits, [](const Limit& limit) { return limit.kind != Limit::Kind::kCertain; });
  return Variations(task, attempt, nullptr, std::move(limits)).limit_passed(attempt, 0);
}

std::optional<Impasse> limit_passed_nearby(RepairTask& task, const Plan& plan, const Trace& run,
                                           std::span<const Repair> attempts,
                                           std::vector<Limit> limits) {
  if (limits.empty()) return std::nullopt;
  const Repair repaired = render(plan.segments);
  Variations variations(task, repaired, &run, std::move(limits));
  variations.drop_hazards();
  variations.date_events();
  for (const Repair& attempt : attempts) {
    if (auto passed = variations.limit_passed(attempt, 0)) return passed;
  }
  if (auto passed = variations.passed_with_edits_undone(plan)) return passed;
  return variations.passed_with_a_jump_moved();
}

}  // namespace surefoot::repairing
