// A sweep as JSON.

#include "harness/report/command_reports.hpp"
#include "harness/report/json.hpp"

namespace surefoot {
namespace {

Json value_json(const SweepGrid& grid, std::size_t row, std::size_t axis) {
  return param_json(grid.axes[axis].param, grid.value(row, axis));
}

Json values_json(const SweepGrid& grid, std::size_t row) {
  Json values = Json::object();
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    values[std::string(grid.axes[axis].param.key)] = value_json(grid, row, axis);
  }
  return values;
}

Json causes_json(const Sweep& sweep, const SweepRow& row) {
  Json causes = Json::object();
  for (const SweepFailure& failure : row.failures)
    causes[sweep.tests[failure.test]] = failure.cause;
  return causes;
}

Json row_json(const Sweep& sweep, const SweepRow& row) {
  Json verdicts = Json::object();
  for (std::size_t test = 0; test < sweep.tests.size(); ++test) {
    verdicts[sweep.tests[test]] = verdict_name(row.verdicts[test]);
  }
  Json rerouted = Json::array();
  for (const std::size_t test : row.rerouted) rerouted.push_back(sweep.tests[test]);
  Json outcomes = Json::array();
  for (const auto& [test, change] : row.outcomes) {
    outcomes.emplace_back(outcome_json(change))["test"] = sweep.tests[test];
  }
  return {{"index", row.index},
          {"values", values_json(sweep.grid, row.index)},
          {"holds", row.holds()},
          {"verdicts", std::move(verdicts)},
          {"causes", causes_json(sweep, row)},
          {"rerouted", std::move(rerouted)},
          {"outcomes", std::move(outcomes)}};
}

Json range_json(const Sweep& sweep, const SweepRange& range) {
  const SweepGrid& grid = sweep.grid;
  const auto limit = [&](std::optional<std::size_t> row) -> Json {
    if (!row) return nullptr;
    return {{"value", value_json(grid, *row, range.axis)},
            {"causes", causes_json(sweep, sweep.rows[*row])}};
  };
  const std::string key(grid.axes[range.axis].param.key);
  Json others = values_json(grid, range.low);
  others.erase(key);
  return {{"key", key},
          {"from", value_json(grid, range.low, range.axis)},
          {"to", value_json(grid, range.high, range.axis)},
          {"with", std::move(others)},
          {"below", limit(range.below)},
          {"above", limit(range.above)}};
}

}  // namespace

std::string sweep_json(const Sweep& sweep) {
  Json rows = Json::array();
  for (const SweepRow& row : sweep.rows) rows.push_back(row_json(sweep, row));
  Json ranges = sweep.is_complete() ? Json::array() : Json();
  for (const SweepRange& range : sweep_ranges(sweep)) ranges.push_back(range_json(sweep, range));
  const std::optional<std::size_t> roomiest = roomiest_row(sweep);
  return json_text({{"tests", sweep.tests},
                    {"total_rows", sweep.grid.size()},
                    {"rows", std::move(rows)},
                    {"ranges", std::move(ranges)},
                    {"most_room", roomiest ? values_json(sweep.grid, *roomiest) : Json()}});
}

}  // namespace surefoot
