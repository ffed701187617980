#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace surefoot {
namespace {

using Row = std::vector<std::string>;

double per_tick(const Counter& counter, const Measurement& measurement) {
  return static_cast<double>(counter.count) / static_cast<double>(measurement.ticks);
}

std::string format_rate(double rate) {
  if (rate >= 1e6) return fmt::format("{:.2f} M", rate / 1e6);
  if (rate >= 1e3) return fmt::format("{:.2f} k", rate / 1e3);
  return fmt::format("{:.2f}", rate);
}

/// The first column is set left, and the rest right.
std::string format_table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string format_measurements(std::span<const Measurement> measurements) {
  const Measurement& first = measurements.front();
  std::vector<Row> rows{{"tuning", "ticks", "ticks/s", "spread", "ratio"}};
  for (const Counter& counter : first.counters) rows[0].push_back(counter.name + "/tick");
  for (const Measurement& measurement : measurements) {
    const Speed& speed = measurement.speed;
    Row row{measurement.tuning, std::to_string(measurement.ticks), format_rate(speed.median),
            fmt::format("+-{:.1f}%", speed.spread * 100),
            fmt::format("{:.2f}x", speed.median / first.speed.median)};
    for (const Counter& counter : measurement.counters) {
      row.push_back(fmt::format("{:.3f}", per_tick(counter, measurement)));
    }
    rows.push_back(row);
  }
  return format_table(rows);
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
