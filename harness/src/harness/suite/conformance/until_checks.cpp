// The checks of `until`. For each likely mistake, they search the reference run for a condition on
// which that mistake would stop at another tick.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "harness/engines/remote/encoding.hpp"
#include "harness/suite/conformance/check.hpp"

namespace surefoot::conformance {
namespace {

constexpr std::array kOperators{Comparison::kEqual,   Comparison::kNotEqual,
                                Comparison::kLess,    Comparison::kLessOrEqual,
                                Comparison::kGreater, Comparison::kGreaterOrEqual};

/// A condition, and the tick at which its rollout starts.
struct Case {
  Predicate condition{};
  std::size_t from = 0;
};

bool holds_at(const Subject& subject, const Predicate& condition, std::size_t tick) {
  return holds(condition, subject.rows(tick, tick));
}

std::size_t stop_of(const Subject& subject, const Predicate& condition, std::size_t from) {
  for (std::size_t tick = from + 1; tick < Subject::kTicks; ++tick) {
    if (holds_at(subject, condition, tick) && !holds_at(subject, condition, tick - 1)) return tick;
  }
  return Subject::kTicks;
}

/// The first case that stops early and that `suits`, of those that compare with a cell of the run.
std::optional<Case> find_case(const Subject& subject, Comparison comparison, double tolerance,
                              const std::function<bool(const Case&, std::size_t stop)>& suits) {
  constexpr std::size_t kStride = 40;
  for (const std::size_t column : subject.columns) {
    if (comparison == Comparison::kHas && subject.fields[column].kind != FieldKind::kSet) continue;
    for (std::size_t from = 0; from < Subject::kTicks; from += kStride) {
      for (std::size_t tick = from; tick < from + kStride; ++tick) {
        const Case found{{column, comparison, subject.rows(tick, tick)[column], tolerance}, from};
        const std::size_t stop = stop_of(subject, found.condition, from);
        if (stop < Subject::kTicks && suits(found, stop)) return found;
      }
    }
  }
  return std::nullopt;
}

/// A case on which a client that changes the condition by `mistake` stops elsewhere.
std::optional<Case> case_against(const Subject& subject, Comparison comparison, double tolerance,
                                 const std::function<void(Predicate&)>& mistake) {
  return find_case(subject, comparison, tolerance, [&](const Case& found, std::size_t stop) {
    Predicate mistaken = found.condition;
    mistake(mistaken);
    return stop_of(subject, mistaken, found.from) != stop;
  });
}

void expect_stop(const Subject& subject, std::span<const Predicate> until, std::size_t from) {
  std::size_t stop = Subject::kTicks;
  std::string when = fmt::format("from tick {} until", from);
  for (const Predicate& condition : until) {
    stop = std::min(stop, stop_of(subject, condition, from));
    const remote::Json json = remote::encode_comparison(condition.comparison, 0, 0);
    when += fmt::format(" ({} {} {}, tolerance {})", subject.fields[condition.column].name,
                        json["is"].get<std::string>(), condition.value, condition.tolerance);
  }
  Client client(subject, subject.setup);
  client.play(subject.part(0, from));
  Rollout rollout = subject.part(from, Subject::kTicks);
  rollout.until = until;
  subject.expect_same(subject.rows(from, stop), client.play(rollout), from, when);
  client.expect_part(stop, Subject::kTicks, "going on after the stop");
}

void expect_stops(const Subject& subject, std::vector<std::optional<Case>> cases) {
  std::erase_if(cases, [](const auto& found) { return !found; });
  if (cases.empty()) throw NotApplicable("no field changes in a way that would show it");
  for (const auto& found : cases) expect_stop(subject, {&found->condition, 1}, found->from);
}

void check_operators(Subject& subject) {
  std::vector<std::optional<Case>> cases;
  for (const Comparison comparison : kOperators) {
    // The case that tells it from the most other operators.
    std::optional<Case> best;
    for (std::ptrdiff_t wanted = std::ssize(kOperators) - 1; wanted >= 0 && !best; --wanted) {
      best = find_case(subject, comparison, 0, [&](const Case& found, std::size_t stop) {
        return std::ranges::count_if(kOperators, [&](Comparison other) {
                 const Predicate mistaken{found.condition.column, other, found.condition.value};
                 return stop_of(subject, mistaken, found.from) != stop;
               }) >= wanted;
      });
    }
    cases.push_back(best);
  }
  const auto as_equal = [](Predicate& condition) { condition.comparison = Comparison::kEqual; };
  auto has = case_against(subject, Comparison::kHas, 0, as_equal);
  if (!has) has = find_case(subject, Comparison::kHas, 0, [](auto&&...) { return true; });
  cases.push_back(has);
  expect_stops(subject, cases);
}

void check_turning(Subject& subject) {
  const auto true_at_first = [&](const Case& found, std::size_t /*stop*/) {
    return holds_at(subject, found.condition, found.from) &&
           holds_at(subject, found.condition, found.from + 1);
  };
  const Case always_true{{0, Comparison::kGreaterOrEqual, std::numeric_limits<double>::lowest()}};
  expect_stops(subject, {always_true, find_case(subject, Comparison::kEqual, 0, true_at_first)});
}

void check_tolerance(Subject& subject) {
  constexpr double kTolerance = 2.5;
  const auto without = [](Predicate& condition) { condition.tolerance = 0; };
  expect_stops(subject, {case_against(subject, Comparison::kEqual, kTolerance, without),
                         case_against(subject, Comparison::kNotEqual, kTolerance, without)});
}

void check_last_bit(Subject& subject) {
  const auto by_one_bit = [](Predicate& condition) {
    condition.value = std::nextafter(condition.value, std::numeric_limits<double>::max());
  };
  const auto exact = find_case(subject, Comparison::kEqual, 0, [](const Case& found, std::size_t) {
    return found.condition.value != 0;
  });
  auto near = exact;
  if (near) by_one_bit(near->condition);
  expect_stops(subject, {exact, near});
}

void check_several(Subject& subject) {
  const auto early = find_case(subject, Comparison::kEqual, 0, [](auto&&...) { return true; });
  if (!early) throw NotApplicable("no field changes");
  const Predicate never{0, Comparison::kLess, -std::numeric_limits<double>::infinity()};
  expect_stop(subject, std::array{never, early->condition, never}, early->from);
}

}  // namespace

std::vector<Check> until_checks() {
  return {
      {"until", "until", "a stop on the tick on which each kind of comparison turns true",
       check_operators},
      {"until-turns", "until", "no stop while a condition that was true stays true", check_turning},
      {"until-tolerance", "until", "'=' and '!=' allow for the tolerance", check_tolerance},
      {"until-several", "until", "a stop when any one of several conditions turns", check_several},
      {"exact-values", "numbers", "'=' tells apart two values that differ in the last bit",
       check_last_bit},
  };
}

}  // namespace surefoot::conformance
