#include "surefoot/harness/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <set>
#include <utility>

#include "harness/run/parallel.hpp"
#include "harness/suite/test_run.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

std::vector<SweepRow> rows_of_shard(const SweepGrid& grid, Shard shard, std::size_t tests) {
  std::vector<SweepRow> rows(grid.size());
  for (std::size_t index = 0; index < rows.size(); ++index) rows[index].index = index;
  rows = take_shard(std::move(rows), shard);
  if (rows.size() * tests > kMaxSweepRuns) {
    throw Error("--vary",
                fmt::format("{} rows of {} tests are more runs than the limit of {}; take "
                            "larger steps, or use --filter or --shard",
                            rows.size(), tests, kMaxSweepRuns));
  }
  for (SweepRow& row : rows) row.verdicts.resize(tests);
  return rows;
}

/// Adds the ranges of the line along `axis` that starts at the row `first`.
void add_ranges(const Sweep& sweep, std::size_t axis, std::size_t first,
                std::vector<SweepRange>& ranges) {
  const SweepAxis& along = sweep.grid.axes[axis];
  std::vector<std::size_t> line(along.values.size());
  for (std::size_t i = 0; i < line.size(); ++i) line[i] = first + i * sweep.grid.stride(axis);
  if (along.is_ordered() && along.values.front() > along.values.back()) std::ranges::reverse(line);

  const auto holds = [&](std::size_t i) { return sweep.rows[line[i]].holds(); };
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!holds(i)) continue;
    SweepRange range{.axis = axis, .low = line[i]};
    if (along.is_ordered()) {
      if (i > 0) range.below = line[i - 1];
      while (i + 1 < line.size() && holds(i + 1)) ++i;
      if (i + 1 < line.size()) range.above = line[i + 1];
    }
    range.high = line[i];
    ranges.push_back(range);
  }
}

}  // namespace

Sweep run_sweep(const GameType& game, std::span<const TestCase> tests, const SweepGrid& grid,
                const SuiteOptions& options, Shard shard, Warnings& warnings,
                std::string (*cause_of)(const TestResult&)) {
  Sweep sweep{.grid = grid, .shard = shard, .rows = rows_of_shard(grid, shard, tests.size())};
  for (const TestCase& test : tests) sweep.tests.push_back(test.name);

  SuiteOptions shared = options;
  shared.update = false;
  shared.blame = false;
  shared.progress = {};
  if (!shared.files) shared.files = make_file_cache();

  // One list of all the runs keeps every thread busy, whether rows or tests are the many.
  const std::size_t runs = sweep.rows.size() * tests.size();
  std::mutex mutex;
  std::size_t done = 0;
  std::set<std::string> from_files;
  for_each_index(game.info, options.jobs, runs, [&](std::size_t run) {
    SweepRow& row = sweep.rows[run / tests.size()];
    const std::size_t test = run % tests.size();
    SuiteOptions of_row = shared;
    for (const Setting& setting : grid.settings(row.index)) {
      of_row.overrides.settings.push_back(setting);
    }
    Warnings found;
    const TestResult result = run_tests(game, tests.subspan(test, 1), of_row, found).front();

    const std::scoped_lock lock(mutex);
    row.verdicts[test] = result.verdict;
    if (result.verdict >= Verdict::kBroken) row.failures.push_back({test, cause_of(result)});
    if (is_rerouted(result)) row.rerouted.push_back(test);
    if (result.verdict == Verdict::kRepaired) {
      for (const OutcomeChange& change : result.repair->outcomes)
        row.outcomes.emplace_back(test, change);
    }
    from_files.insert(found.begin(), found.end());
    if (options.progress) options.progress(static_cast<double>(++done) / static_cast<double>(runs));
  });

  for (SweepRow& row : sweep.rows) {
    std::ranges::sort(row.failures, {}, &SweepFailure::test);
    std::ranges::sort(row.rerouted);
    std::ranges::stable_sort(row.outcomes, {}, [](const auto& entry) { return entry.first; });
  }
  warnings.insert(warnings.end(), from_files.begin(), from_files.end());
  return sweep;
}

std::vector<SweepRange> sweep_ranges(const Sweep& sweep) {
  std::vector<SweepRange> ranges;
  if (!sweep.is_complete()) return ranges;
  for (std::size_t axis = 0; axis < sweep.grid.axes.size(); ++axis) {
    for (std::size_t row = 0; row < sweep.rows.size(); ++row) {
      if (sweep.grid.position(row, axis) == 0) add_ranges(sweep, axis, row, ranges);
    }
  }
  return ranges;
}

std::optional<std::size_t> roomiest_row(const Sweep& sweep) {
  const std::vector<SweepRange> ranges = sweep_ranges(sweep);
  if (ranges.empty()) return std::nullopt;
  std::vector<std::uint64_t> room;
  room.reserve(sweep.rows.size());
  for (const SweepRow& row : sweep.rows) room.push_back(row.holds() ? 1 : 0);
  for (const SweepRange& range : ranges) {
    const std::size_t stride = sweep.grid.stride(range.axis);
    const auto [first, last] = std::minmax(range.low, range.high);
    for (std::size_t row = first; row <= last; row += stride) {
      room[row] *= std::min(row - first, last - row) / stride + 1;
    }
  }
  return std::ranges::max_element(room) - room.begin();
}

Exit exit_for(const Sweep& sweep) {
  for (const SweepRow& row : sweep.rows) {
    if (std::ranges::count(row.verdicts, Verdict::kError) > 0) return Exit::kBadInput;
  }
  const bool none_holds = sweep.is_complete() && std::ranges::none_of(sweep.rows, &SweepRow::holds);
  return none_holds ? Exit::kNo : Exit::kOk;
}

}  // namespace surefoot
