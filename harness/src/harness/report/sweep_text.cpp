// A sweep as text.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/report/command_reports.hpp"
#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/text_table.hpp"
#include "harness/suite/test_run.hpp"

namespace surefoot {
namespace {

/// `--json` names every test.
constexpr std::size_t kMaxTestsNamed = 3;
constexpr std::size_t kMaxMapWidth = 80;
constexpr std::size_t kLetters = 26;

std::string value_text(const SweepGrid& grid, std::size_t row, std::size_t axis) {
  return format_param(grid.axes[axis].param, grid.value(row, axis));
}

/// "380 to 460", or "420".
std::string span_text(const SweepGrid& grid, std::size_t from, std::size_t to, std::size_t axis) {
  return value_text(grid, from, axis) + (from == to ? "" : " to " + value_text(grid, to, axis));
}

/// "a=1 b=2", for the first `axes` of the grid.
std::string place_text(const SweepGrid& grid, std::size_t row, std::size_t axes) {
  std::vector<std::string> parts;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    parts.push_back(fmt::format("{}={}", grid.axes[axis].param.key, value_text(grid, row, axis)));
  }
  return fmt::to_string(fmt::join(parts, " "));
}

std::string describe_outcomes(const Sweep& sweep) {
  constexpr std::size_t kMostLines = 20;
  std::string text;
  std::size_t count = 0;
  for (const SweepRow& row : sweep.rows) {
    for (const auto& [test, change] : row.outcomes) {
      if (++count > kMostLines) continue;
      text += fmt::format("  at {}, {}: {}\n",
                          place_text(sweep.grid, row.index, sweep.grid.axes.size()),
                          sweep.tests[test], format_outcomes({&change, 1}));
    }
  }
  if (count > kMostLines)
    text += fmt::format("  {} more (--json lists them all)\n", count - kMostLines);
  return count == 0 ? "" : "\nRepairs that end differently:\n" + text;
}

/// "2 broken (gap, roof), 5 drifted".
std::string count_verdicts(const Sweep& sweep, const SweepRow& row) {
  std::map<std::pair<Verdict, bool>, std::vector<std::string>, std::greater<>> names;
  for (std::size_t test = 0; test < row.verdicts.size(); ++test) {
    const bool rerouted = std::ranges::binary_search(row.rerouted, test);
    names[{row.verdicts[test], rerouted}].push_back(sweep.tests[test]);
  }
  std::vector<std::string> parts;
  for (auto& [kind, tests] : names) {
    const auto [verdict, rerouted] = kind;
    parts.push_back(fmt::format("{} {}{}", tests.size(), verdict_name(verdict),
                                rerouted ? " by a new route" : ""));
    if (verdict < Verdict::kRepaired || sweep.tests.size() == 1) continue;
    if (tests.size() > kMaxTestsNamed) {
      tests.resize(kMaxTestsNamed);
      tests.emplace_back("...");
    }
    parts.back() += fmt::format(" ({})", fmt::join(tests, ", "));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

/// For one axis. Neighbours with the same verdicts share a line.
std::string format_table(const Sweep& sweep) {
  const SweepAxis& axis = sweep.grid.axes.front();
  const std::vector<SweepRow>& rows = sweep.rows;
  const auto goes_on = [&](std::size_t i) {
    return axis.is_ordered() && i + 1 < rows.size() && rows[i + 1].index == rows[i].index + 1 &&
           rows[i + 1].verdicts == rows[i].verdicts && rows[i + 1].rerouted == rows[i].rerouted;
  };
  std::vector<TableRow> lines{{std::string(axis.param.key), "verdicts"}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t first = rows[i].index;
    while (goes_on(i)) ++i;
    lines.push_back(
        {span_text(sweep.grid, first, rows[i].index, 0), count_verdicts(sweep, rows[i])});
  }
  return text_table(lines, "<<");
}

/// One character for each row of a grid, and what those mean.
class Marks {
 public:
  explicit Marks(const Sweep& sweep) : sweep_(sweep), marks_(sweep.grid.size(), '?') {
    for (const SweepRow& row : sweep.rows) marks_[row.index] = mark_of(row);
  }

  [[nodiscard]] char at(std::size_t row) const { return marks_[row]; }

  [[nodiscard]] std::string legend() const {
    std::string text;
    const auto explain = [&](char mark, std::string_view meaning) {
      if (marks_.find(mark) != std::string::npos) text += fmt::format("  {}  {}\n", mark, meaning);
    };
    explain('=', "every test is identical");
    explain('.', "every intent holds");
    explain('~', "every intent holds after a repair");
    explain('*', "every intent holds after a repair, with a new route");
    for (std::size_t i = 0; i < lettered_.size(); ++i) {
      const std::string& name = sweep_.tests[lettered_[i]];
      explain(static_cast<char>('a' + i), name + " is broken");
      explain(static_cast<char>('A' + i), name + " is broken, and others too");
    }
    explain('#', "another test is broken");
    explain('!', "a test can't be run");
    explain('?', "left to another shard");
    return text;
  }

 private:
  char mark_of(const SweepRow& row) {
    Verdict worst = Verdict::kIdentical;
    for (const Verdict verdict : row.verdicts) worst = std::max(worst, verdict);
    if (worst == Verdict::kIdentical) return '=';
    if (worst == Verdict::kRepaired) return row.rerouted.empty() ? '~' : '*';
    if (worst == Verdict::kError) return '!';
    if (row.holds()) return '.';
    const std::size_t test = row.failures.front().test;
    const std::size_t letter = std::ranges::find(lettered_, test) - lettered_.begin();
    if (letter == kLetters) return '#';
    if (letter == lettered_.size()) lettered_.push_back(test);
    return static_cast<char>((row.failures.size() == 1 ? 'a' : 'A') + letter);
  }

  const Sweep& sweep_;
  std::string marks_;
  /// The test that each letter stands for.
  std::vector<std::size_t> lettered_;
};

std::size_t widest_value(const SweepAxis& axis) {
  std::size_t width = 0;
  for (const double value : axis.values) {
    width = std::max(width, format_param(axis.param, value).size());
  }
  return width;
}

/// The last axis runs across, and the one before it down. There is a map for each value of the
/// rest.
std::string format_maps(const Sweep& sweep) {
  const SweepGrid& grid = sweep.grid;
  const std::size_t across = grid.axes.size() - 1;
  const std::size_t down = across - 1;
  const std::size_t columns = grid.axes[across].values.size();
  const std::size_t margin =
      std::max(widest_value(grid.axes[down]), grid.axes[down].param.key.size());
  std::size_t cell = widest_value(grid.axes[across]) + 1;

  std::string labels;
  if (columns * cell <= kMaxMapWidth) {
    for (std::size_t column = 0; column < columns; ++column) {
      labels += fmt::format("{:>{}}", value_text(grid, column, across), cell);
    }
  } else {
    cell = columns * 2 <= kMaxMapWidth ? 2 : 1;
    labels = fmt::format(" {}, in {} columns", span_text(grid, 0, columns - 1, across), columns);
  }
  const std::string heading =
      fmt::format("{:{}}  {}\n{:{}} {}\n", "", margin, grid.axes[across].param.key,
                  grid.axes[down].param.key, margin, labels);

  const Marks marks(sweep);
  std::string text;
  for (std::size_t first = 0; first < grid.size(); first += columns) {
    if (grid.position(first, down) == 0) {
      if (first > 0) text += '\n';
      if (down > 0) text += fmt::format("With {}:\n", place_text(grid, first, down));
      text += heading;
    }
    text += fmt::format("{:>{}}{}", value_text(grid, first, down), margin, cell == 1 ? "  " : " ");
    for (std::size_t row = first; row < first + columns; ++row) {
      text += fmt::format("{:>{}}", marks.at(row), cell);
    }
    text += '\n';
  }
  return text + '\n' + marks.legend();
}

/// A line for each test that fails in `row`, which is at `place`.
std::string describe_failures(const Sweep& sweep, std::size_t row, const std::string& place) {
  const std::vector<SweepFailure>& failures = sweep.rows[row].failures;
  std::string text;
  for (std::size_t i = 0; i < std::min(failures.size(), kMaxTestsNamed); ++i) {
    const std::size_t test = failures[i].test;
    text += sweep.rows[row].verdicts[test] == Verdict::kError
                ? fmt::format("    at {}, {} can't be run\n", place, sweep.tests[test])
                : fmt::format("    at {}, {} breaks: {}\n", place, sweep.tests[test],
                              failures[i].cause);
  }
  if (failures.size() > kMaxTestsNamed) {
    text += fmt::format("    at {}, so {}\n", place,
                        failures.size() == kMaxTestsNamed + 1
                            ? "does 1 more"
                            : fmt::format("do {} more", failures.size() - kMaxTestsNamed));
  }
  return text;
}

std::string describe_range(const Sweep& sweep, const SweepRange& range) {
  const SweepGrid& grid = sweep.grid;
  const auto limit = [&](std::optional<std::size_t> outside, std::string_view side) {
    if (!outside) return fmt::format("    nothing {} was tried\n", side);
    return describe_failures(sweep, *outside, value_text(grid, *outside, range.axis));
  };
  return fmt::format("  {} {}\n", grid.axes[range.axis].param.key,
                     span_text(grid, range.low, range.high, range.axis)) +
         limit(range.below, "lower") + limit(range.above, "higher");
}

/// The ranges along `axis` through the row `centre`.
std::string describe_line(const Sweep& sweep, std::span<const SweepRange> ranges,
                          std::size_t centre, std::size_t axis) {
  const SweepGrid& grid = sweep.grid;
  const auto line_of = [&](std::size_t row) {
    return row - grid.position(row, axis) * grid.stride(axis);
  };
  if (grid.axes[axis].is_ordered()) {
    std::string text;
    for (const SweepRange& range : ranges) {
      if (range.axis == axis && line_of(range.low) == line_of(centre))
        text += describe_range(sweep, range);
    }
    return text;
  }
  std::vector<std::string> holding;
  std::string failures;
  for (std::size_t i = 0; i < grid.axes[axis].values.size(); ++i) {
    const std::size_t row = line_of(centre) + i * grid.stride(axis);
    if (sweep.rows[row].holds()) holding.push_back(value_text(grid, row, axis));
    failures += describe_failures(sweep, row, value_text(grid, row, axis));
  }
  return fmt::format("  {} {}\n{}", grid.axes[axis].param.key, fmt::join(holding, ", "), failures);
}

std::string describe_ranges(const Sweep& sweep, std::size_t centre) {
  const std::size_t axes = sweep.grid.axes.size();
  std::string text = "Every intent holds for:\n";
  if (axes > 1) {
    text = fmt::format(
        "There is most room at {}.\nVarying one key from there, every intent holds for:\n",
        place_text(sweep.grid, centre, axes));
  }
  const std::vector<SweepRange> ranges = sweep_ranges(sweep);
  for (std::size_t axis = 0; axis < axes; ++axis)
    text += describe_line(sweep, ranges, centre, axis);
  return text;
}

std::string describe_nearest_miss(const Sweep& sweep) {
  const SweepRow& nearest = *std::ranges::min_element(
      sweep.rows, {}, [](const SweepRow& row) { return row.failures.size(); });
  return "No value keeps every intent. The fewest tests fail here:\n" +
         describe_failures(sweep, nearest.index,
                           place_text(sweep.grid, nearest.index, sweep.grid.axes.size()));
}

}  // namespace

std::string format_sweep(const Sweep& sweep) {
  std::string text;
  if (!sweep.rows.empty() && !sweep.grid.axes.empty()) {
    text = (sweep.grid.axes.size() == 1 ? format_table(sweep) : format_maps(sweep)) + '\n';
  }
  if (!sweep.is_complete()) {
    text += fmt::format("Shard {}/{} has {} of the {}. Ranges need them all, so none is given.\n",
                        sweep.shard.number, sweep.shard.count, sweep.rows.size(),
                        counted(sweep.grid.size(), "row"));
  } else if (const std::optional<std::size_t> centre = roomiest_row(sweep)) {
    text += describe_ranges(sweep, *centre);
  } else if (!sweep.grid.axes.empty()) {
    text += describe_nearest_miss(sweep);
  }
  return text + describe_outcomes(sweep) +
         fmt::format("\n{} of {}: every intent holds in {}\n", counted(sweep.rows.size(), "row"),
                     counted(sweep.tests.size(), "test"),
                     std::ranges::count_if(sweep.rows, &SweepRow::holds));
}

std::string sweep_errors(const Sweep& sweep) {
  constexpr std::size_t kMaxShown = 5;
  std::set<std::size_t> tests;
  std::string text;
  for (const SweepRow& row : sweep.rows) {
    for (const SweepFailure& failure : row.failures) {
      if (row.verdicts[failure.test] != Verdict::kError) continue;
      if (!tests.insert(failure.test).second || tests.size() > kMaxShown) continue;
      text += fmt::format("error: {} (first at {})\n", failure.cause,
                          place_text(sweep.grid, row.index, sweep.grid.axes.size()));
    }
  }
  if (tests.size() <= kMaxShown) return text;
  return text +
         fmt::format("error: and {} more; --json gives every cause\n", tests.size() - kMaxShown);
}

Sweep run_sweep(const GameType& game, std::span<const TestCase> tests, const SweepGrid& grid,
                const SuiteOptions& options, Shard shard, Warnings& warnings) {
  return run_sweep(game, tests, grid, options, shard, warnings, brief_cause);
}

}  // namespace surefoot
