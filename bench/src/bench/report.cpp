#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/measurement.hpp"
#include "harness/report/text_table.hpp"

namespace surefoot {
namespace {

double per_tick(const Counter& counter, const Measurement& measurement) {
  return static_cast<double>(counter.count) / static_cast<double>(measurement.ticks);
}

std::string format_rate(double rate) {
  if (rate >= 1e6) return fmt::format("{:.2f} M", rate / 1e6);
  if (rate >= 1e3) return fmt::format("{:.2f} k", rate / 1e3);
  return fmt::format("{:.2f}", rate);
}

}  // namespace

std::string format_measurements(std::span<const Measurement> measurements) {
  const Measurement& first = measurements.front();
  std::vector<TableRow> rows{{"tuning", "ticks", "ticks/s", "spread", "ratio"}};
  for (const Counter& counter : first.counters) rows[0].push_back(counter.name + "/tick");
  for (const Measurement& measurement : measurements) {
    const Speed& speed = measurement.speed;
    TableRow row{measurement.tuning, std::to_string(measurement.ticks), format_rate(speed.median),
                 fmt::format("+-{:.1f}%", speed.spread * 100),
                 fmt::format("{:.2f}x", speed.median / first.speed.median)};
    for (const Counter& counter : measurement.counters) {
      row.push_back(fmt::format("{:.3f}", per_tick(counter, measurement)));
    }
    rows.push_back(row);
  }
  const std::size_t columns = std::ranges::max(rows, {}, &TableRow::size).size();
  return text_table(rows, '<' + std::string(columns - 1, '>'));
}

std::string measurements_json(std::span<const Measurement> measurements) {
  using Json = nlohmann::ordered_json;
  Json runs = Json::array();
  for (const Measurement& measurement : measurements) {
    const Speed& speed = measurement.speed;
    Json counts = Json::object();
    Json shares = Json::object();
    for (const Counter& counter : measurement.counters) {
      counts[counter.name] = counter.count;
      shares[counter.name] = per_tick(counter, measurement);
    }
    runs.push_back({{"tuning", measurement.tuning},
                    {"ticks", measurement.ticks},
                    {"ticks_per_second", speed.median},
                    {"slowest", speed.slowest},
                    {"fastest", speed.fastest},
                    {"spread", speed.spread},
                    {"ratio", speed.median / measurements.front().speed.median},
                    {"counts", counts},
                    {"per_tick", shares}});
  }
  return Json{{"runs", runs}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace surefoot
