// The checks of what `start` and `run` carry.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/suite/conformance/check.hpp"

namespace surefoot::conformance {
namespace {

void check_continuing(Subject& subject) {
  Client client(subject, subject.setup);
  client.expect_part(0, 0, "with no inputs");
  for (std::size_t tick = 0; tick < Subject::kTicks; ++tick) {
    client.expect_part(tick, tick + 1, "with a request for each tick");
  }
}

void check_no_rows(Subject& subject) {
  constexpr std::size_t kHalf = Subject::kTicks / 2;
  Client client(subject, subject.setup);
  client.play({.inputs = subject.part(0, kHalf).inputs});
  client.expect_part(kHalf, Subject::kTicks, "after a rollout without rows");
}

void check_rollouts(Subject& subject) {
  constexpr std::array<std::size_t, 5> kEnds{0, 7, 7, 100, Subject::kTicks};
  std::vector<Rollout> rollouts;
  for (std::size_t i = 1; i < kEnds.size(); ++i) {
    rollouts.push_back(subject.part(kEnds[i - 1], kEnds[i]));
  }
  Client client(subject, subject.setup);
  client.connection().send(client.request(rollouts));
  for (std::size_t i = 1; i < kEnds.size(); ++i) {
    subject.expect_same(subject.rows(kEnds[i - 1], kEnds[i]), client.receive(rollouts[i - 1]),
                        kEnds[i - 1], fmt::format("in reply {}", i));
  }
}

Cells play_under(const Subject& subject, const Setup& setup) {
  return Client(subject, setup).play(subject.part(0, Subject::kTicks));
}

/// A valid value near `value`, if there is one.
std::optional<double> other_value(const ParamInfo& param, double value) {
  const double step = param.kind == ParamKind::kNumber && value != 0 ? value / 7 : 1;
  for (const double other : {value + step, value - step}) {
    if (is_valid(param, other)) return other;
  }
  return std::nullopt;
}

void check_params(Subject& subject) {
  Setup setup = subject.setup;
  bool has_changed = false;
  for (auto& [key, value] : setup.params) {
    const auto other = other_value(*find_param(subject.engine.info(), key), value);
    if (!other) continue;
    // One at a time, as some may cancel others.
    const double before = std::exchange(value, *other);
    if (!same_bits(subject.cells, play_under(subject, setup))) return;
    value = before;
    has_changed = true;
  }
  if (!has_changed) throw NotApplicable("it has no parameter to change");
  throw Mismatch("the same rows, whichever parameter is changed");
}

/// A client that misreads exact numbers plays differently when it gets none.
void check_absent_params(Subject& subject) {
  Setup setup = subject.setup;
  const auto left_out = std::erase_if(setup.params, [&](const auto& param) {
    return param.second == find_param(subject.engine.info(), param.first)->initial;
  });
  if (left_out == 0) throw NotApplicable("it has no parameter to leave out");
  subject.expect_same(subject.cells, play_under(subject, setup), 0, "with 'params' left out");
}

void check_seeds(Subject& subject) {
  Setup setup = subject.setup;
  setup.seed = UINT64_MAX;
  const Cells first = play_under(subject, setup);
  subject.expect_same(first, play_under(subject, setup), 0, "in a second process");
}

}  // namespace

std::vector<Check> run_checks() {
  return {
      {"continuing", "run", "the same rows however the ticks are split into requests",
       check_continuing},
      {"no-rows", "run", "no data if 'rows' is false, though the ticks are played", check_no_rows},
      {"rollouts", "run", "one reply for each rollout of a request, in order", check_rollouts},
      {"params", "start", "rows that depend on 'params'", check_params},
      {"exact-params", "numbers", "the same rows whether the described values are sent or left out",
       check_absent_params},
      {"seeds", "start", "the largest seed is taken, and gives the same rows twice", check_seeds},
  };
}

}  // namespace surefoot::conformance
