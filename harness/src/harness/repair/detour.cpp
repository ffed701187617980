#include "harness/repair/detour.hpp"

#include <algorithm>
#include <array>

#include "harness/repair/retime.hpp"

namespace surefoot::repairing {
namespace {

constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

struct Attempt {
  /// How many footholds before the trouble it starts, and after it that it rejoins the route.
  std::size_t back;
  std::size_t ahead;
  /// It may spend the ticks that are left, divided by this.
  std::uint64_t parts;
};

constexpr std::array<Attempt, 4> kAttempts{{{1, 1, 32}, {3, 3, 16}, {3, kAll, 3}, {kAll, kAll, 1}}};

/// In strides: how near to the recorded run is back on its route.
constexpr double kRejoined = 2;
constexpr double kNearAnExpectation = 40;

/// The phrases from `first` up to `end`.
struct Gap {
  std::size_t first = 0;
  std::size_t end = 0;
  /// It leads to the finish, not to a place on the route.
  bool to_finish = false;
};

bool has_checks(const Phrase& phrase) { return !phrase.demands.checks.empty(); }

bool intends_to_finish(const Job& job) {
  return std::ranges::any_of(job.intent, [&](const Expectation& expectation) {
    return asks_for(expectation, job.game.info.roles.finished, true);
  });
}

class Surveyor {
 public:
  Surveyor(Job& job, Plan& plan, std::size_t stuck)
      : phrases_(plan.phrases),
        jump_(jump_button(job.game.info)),
        stuck_(stuck),
        may_finish_(intends_to_finish(job)) {
    Rehearsal rehearsal(job, plan, 0);
    for (std::optional point = rehearsal.start(); point; point = rehearsal.after(*point)) {
      standings_.push_back(point->standing);
      has_floor_ = has_floor_ || point->standing.motion.on_floor;
      if (point->phrase == stuck) break;
    }
  }

  /// No `expect` line lies inside it, unless it leads to the finish.
  [[nodiscard]] std::optional<Gap> gap(const Attempt& attempt) const {
    if (attempt.ahead == kAll && !may_finish_ && phrases_.back().waypoint) return {};
    std::size_t first = standings_.size() - 1;
    for (std::size_t found = 0; first > 0 && !has_checks(phrases_[first - 1]); --first) {
      if (is_foothold(phrases_[first - 1], standings_[first].motion) && ++found == attempt.back) {
        break;
      }
    }
    for (std::size_t last = stuck_, found = 0; last + 1 < phrases_.size(); ++last) {
      const Phrase& phrase = phrases_[last];
      const bool rejoins = phrase.waypoint && is_foothold(phrase, *phrase.waypoint);
      if (has_checks(phrase) || (rejoins && ++found == attempt.ahead)) return Gap{first, last + 1};
    }
    if (!may_finish_ && !phrases_.back().waypoint && !has_checks(phrases_.back())) return {};
    return Gap{first, phrases_.size(), may_finish_};
  }

 private:
  /// Whether two runs can be joined at the end of `phrase`.
  [[nodiscard]] bool is_foothold(const Phrase& phrase, const Motion& motion) const {
    return !phrase.optional() && (motion.on_floor || !has_floor_) &&
           !(jump_ && phrase.inputs.back().held(*jump_));
  }

  std::span<const Phrase> phrases_;
  std::optional<std::size_t> jump_;
  std::size_t stuck_;
  bool may_finish_;
  bool has_floor_ = false;
  /// As each phrase begins.
  std::vector<Standing> standings_;
};

/// The inputs that cross `gap`, or none.
std::vector<Input> search(Job& job, const Plan& plan, const Gap& gap, std::uint64_t budget) {
  const std::vector<Input> prefix = inputs_of(std::span(plan.phrases).first(gap.first));
  SolveOptions options{.budget = budget, .prefix = prefix};
  if (const Progress& progress = job.options.progress) {
    options.progress = [&](double done) {
      progress((static_cast<double>(job.ticks_spent) + done * static_cast<double>(budget)) /
               static_cast<double>(job.options.budget));
    };
  }
  if (!gap.to_finish) {
    const Phrase& last = plan.phrases[gap.end - 1];
    const RoleColumns columns(job.game.info.roles, job.game.start(job.setup)->fields());
    const bool roomy = has_checks(last) && !last.demands.place;
    const double radius = plan.stride * (roomy ? kNearAnExpectation : kRejoined);
    if (last.waypoint) options.target = last.waypoint->position;
    options.arrived = [&last, columns, radius](std::span<const double> row) {
      if (const std::optional<Motion>& waypoint = last.waypoint) {
        const Vec2 offset = columns.position(row) - waypoint->position;
        if (dot(offset, offset) > radius * radius) return false;
        if (waypoint->on_floor && !columns.on_floor(row)) return false;
      }
      return meets({}, row, {.checks = last.demands.checks});
    };
  }
  Solution solution = solve(job.game, job.setup, options);
  job.ticks_spent += solution.ticks_spent;
  if (!solution.found) return {};
  return {solution.inputs.begin() + std::ssize(prefix), solution.inputs.end()};
}

/// `plan`, with `inputs` in place of the gap.
Plan bridged(const GameInfo& game, Plan plan, const Gap& gap, std::span<const Input> inputs) {
  const auto first = plan.phrases.begin() + static_cast<std::ptrdiff_t>(gap.first);
  const auto end = plan.phrases.begin() + static_cast<std::ptrdiff_t>(gap.end);
  std::vector<Phrase> bridge = split_into_phrases(inputs, jump_button(game), {});
  for (Phrase& phrase : bridge) {
    phrase.kind = Phrase::Kind::kSearched;
    phrase.origin = first->origin;
  }
  bridge.back().demands = (end - 1)->demands;
  bridge.back().waypoint = gap.to_finish ? std::nullopt : (end - 1)->waypoint;
  // The jump that they asked for went with the gap.
  bridge.back().demands.has_jumped = false;
  for (auto phrase = end; phrase != plan.phrases.end() && !phrase->presses; ++phrase) {
    phrase->demands.has_jumped = false;
  }
  plan.phrases.insert(plan.phrases.erase(first, end), bridge.begin(), bridge.end());
  return plan;
}

std::size_t retime_from(Job& job, Plan& plan, std::size_t phrase) {
  Rehearsal rehearsal(job, plan, job.ticks_left() / 8);
  std::optional<Point> point = rehearsal.start();
  while (point && point->phrase < phrase) point = rehearsal.after(*point);
  if (!point) return 0;
  return rehearsal.holds_from(*point) ? plan.phrases.size()
                                      : retime(rehearsal, *point, kMostWidenings - 1);
}

}  // namespace

std::optional<std::size_t> take_detour(Job& job, Plan& plan, std::size_t stuck) {
  const Surveyor surveyor(job, plan, stuck);
  for (const Attempt& attempt : kAttempts) {
    const std::optional<Gap> gap = surveyor.gap(attempt);
    const std::uint64_t budget = job.ticks_left() / attempt.parts;
    if (!gap || budget == 0) continue;
    const std::vector<Input> inputs = search(job, plan, *gap, budget);
    if (inputs.empty()) continue;

    Plan changed = bridged(job.game.info, plan, *gap, inputs);
    const std::size_t reached = retime_from(job, changed, gap->first);
    if (changed.phrases.size() - reached > plan.phrases.size() - gap->end) continue;
    plan = std::move(changed);
    return reached;
  }
  return std::nullopt;
}

}  // namespace surefoot::repairing
