#include "bench/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/engines/timed_session.hpp"
#include "harness/report/findings.hpp"
#include "harness/run/cursor.hpp"
#include "harness/search/goal.hpp"

namespace surefoot {

StoredInputs read_stored_inputs(ReplayReader& reader, const GameInfo& game,
                                const std::string& path) {
  const Goal goal = Goal::finish_alive(game.roles, reader.fields());
  StoredInputs run;
  run.inputs.reserve(reader.ticks());
  Outcome outcome;
  while (const std::optional<Batch> batch = reader.next()) {
    run.inputs.insert(run.inputs.end(), batch->inputs.begin(), batch->inputs.end());
    if (outcome.kind != Outcome::kOpen) continue;
    outcome = goal.outcome_of(batch->rows);
    run.live_ticks += outcome.ticks;
  }
  translate_inputs(run.inputs, reader.header().controls, controls_of(game), path);
  return run;
}

void play_live_part(const GameType& game, Measurement& measurement) {
  constexpr std::size_t kRowsAtOnce = 1024;
  const std::span<const Input> inputs = measurement.inputs;
  Cursor cursor(game, measurement.setup);
  const Goal goal = Goal::finish_alive(game.info.roles, cursor.fields());
  const std::vector<Counter> before = cursor.game().counters();
  while (cursor.tick() < inputs.size() && goal.outcome_of(cursor.row()).kind == Outcome::kOpen) {
    const std::span<const Input> rest = inputs.subspan(cursor.tick());
    cursor.run(rest.first(std::min(rest.size(), kRowsAtOnce)), goal.conditions());
  }
  measurement.inputs.resize(cursor.tick());
  measurement.counters = cursor.game().counters();
  for (Counter& counter : measurement.counters) {
    const auto start = std::ranges::find(before, counter.name, &Counter::name);
    if (start != before.end()) counter.count -= start->count;
  }
  const Row row = cursor.row();
  measurement.last_row.assign(row.begin(), row.end());
  const auto* timed = dynamic_cast<const TimedSession*>(&cursor.game());
  measurement.includes_protocol = timed != nullptr && !timed->reports_time();
}

std::vector<Measurement> shared_part(const GameType& game, std::vector<Measurement> measurements) {
  const std::size_t ticks =
      std::ranges::min_element(measurements, {}, &Measurement::ticks)->ticks();
  for (Measurement& measurement : measurements) {
    if (measurement.ticks() == ticks) continue;
    measurement.inputs.resize(ticks);
    play_live_part(game, measurement);
  }
  return measurements;
}

std::vector<Input> repaired_inputs(const GameType& game, const LoadedTest& test,
                                   const Measurement& measurement, std::uint64_t budget,
                                   const std::string& path) {
  RepairOptions options = test.repair_options();
  options.budget = budget;
  Repair repair = repair_run(game, measurement.setup, test.inputs, test.intent, options);
  if (repair.impasse) {
    throw Error(path, fmt::format("under the tuning '{}': {}; --shared times the ticks that all "
                                  "tunings play",
                                  measurement.tuning, format_impasse(*repair.impasse)));
  }
  return std::move(repair.inputs);
}

}  // namespace surefoot
