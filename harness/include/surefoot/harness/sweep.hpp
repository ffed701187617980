#pragma once

// Which values of a parameter keep every test's intent?

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/shard.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot {

inline constexpr std::size_t kMaxSweepRows = 100'000;
/// Rows times tests, in one shard. Every result is kept in memory.
inline constexpr std::size_t kMaxSweepRuns = 2'000'000;

struct SweepAxis {
  ParamInfo param{};
  /// Each once. Numbers either rise or fall.
  std::vector<double> values{};

  /// A flag's or a choice's values have no order, and so make no ranges of more than one.
  [[nodiscard]] bool is_ordered() const {
    return param.kind == ParamKind::kNumber || param.kind == ParamKind::kInteger;
  }
};

/// Every combination of its axes' values. Rows count from 0, and the last axis changes fastest.
struct SweepGrid {
  std::vector<SweepAxis> axes{};

  [[nodiscard]] std::size_t size() const;
  /// The number of rows from one value of `axis` to its next.
  [[nodiscard]] std::size_t stride(std::size_t axis) const;
  /// The index in `axes[axis].values` that `row` has.
  [[nodiscard]] std::size_t position(std::size_t row, std::size_t axis) const;
  [[nodiscard]] double value(std::size_t row, std::size_t axis) const;
  /// What `--set` would have to say for `row`.
  [[nodiscard]] Layer settings(std::size_t row) const;
};

/// Reads one `KEY=FROM:TO:STEP` or `KEY=A,B,C` for each axis. Throws `Error` for one that makes no
/// sense for `game`, and for a grid of more than `kMaxSweepRows`.
[[nodiscard]] SweepGrid parse_sweep_grid(const GameInfo& game, std::span<const std::string> axes);

/// A test that is broken, or can't be run.
struct SweepFailure {
  /// An index in `Sweep::tests`.
  std::size_t test = 0;
  std::string cause{};
};

struct SweepRow {
  /// Its number in the grid.
  std::size_t index = 0;
  /// Both are in the order of `Sweep::tests`.
  std::vector<Verdict> verdicts{};
  std::vector<SweepFailure> failures{};
  /// The repaired tests that took a new route, as rising indices in `Sweep::tests`.
  std::vector<std::size_t> rerouted{};
  /// What repaired tests end with differently, by their indices.
  std::vector<std::pair<std::size_t, OutcomeChange>> outcomes{};

  /// Every test's intent holds, if need be after a repair.
  [[nodiscard]] bool holds() const { return failures.empty(); }
};

struct Sweep {
  SweepGrid grid{};
  /// Their names.
  std::vector<std::string> tests{};
  Shard shard{};
  /// Those of the shard, in the grid's order.
  std::vector<SweepRow> rows{};

  [[nodiscard]] bool is_complete() const { return rows.size() == grid.size(); }
};

/// Gives each row of `shard` the verdicts that `run_tests` does, with the row's settings after
/// those of `options`. It ignores `update` and `blame`. Throws `Error` beyond `kMaxSweepRuns`.
[[nodiscard]] Sweep run_sweep(const GameType& game, std::span<const TestCase> tests,
                              const SweepGrid& grid, const SuiteOptions& options, Shard shard,
                              Warnings& warnings);

/// An unbroken stretch of rows that hold, along one axis with the others fixed.
struct SweepRange {
  std::size_t axis = 0;
  /// The rows with the axis's lowest and highest value.
  std::size_t low = 0;
  std::size_t high = 0;
  /// The rows just outside, whose failures set the limits. Absent where the grid ends, and for an
  /// axis without order.
  std::optional<std::size_t> below{};
  std::optional<std::size_t> above{};
};

/// Every range, by axis, then by the other axes' values, then from low to high. A sweep that isn't
/// complete has none.
[[nodiscard]] std::vector<SweepRange> sweep_ranges(const Sweep& sweep);

/// The row that holds with the most room around it: the largest product, over the axes, of its
/// steps to the first row outside its range. Absent if there is no range.
[[nodiscard]] std::optional<std::size_t> roomiest_row(const Sweep& sweep);

/// A table for one axis or a map for more, and then the ranges and what limits them.
[[nodiscard]] std::string format_sweep(const Sweep& sweep);

/// A chart along the first axis: a bar for each test or, with more axes, for each of their values.
[[nodiscard]] std::string sweep_svg(const Sweep& sweep);

/// `kBadInput` if a test couldn't be run, and `kNo` if the sweep is complete and no row holds.
[[nodiscard]] Exit exit_for(const Sweep& sweep);

}  // namespace surefoot
