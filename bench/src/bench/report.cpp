#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/slowdown.hpp"
#include "harness/report/json.hpp"
#include "harness/report/text_table.hpp"

namespace surefoot {
namespace {

std::string format_rate(double rate) {
  if (rate >= 1e6) return fmt::format("{:.2f} M", rate / 1e6);
  if (rate >= 1e3) return fmt::format("{:.2f} k", rate / 1e3);
  return fmt::format("{:.2f}", rate);
}

std::string speed_table(std::span<const Measurement> measurements) {
  const Measurement& first = measurements.front();
  std::vector<TableRow> rows{{"tuning", "ticks", "ticks/s", "spread", "ratio"}};
  for (const Counter& counter : first.counters) rows[0].push_back(counter.name + "/tick");
  for (const Measurement& measurement : measurements) {
    const Speed& speed = measurement.speed;
    TableRow row{measurement.tuning, std::to_string(measurement.ticks()), format_rate(speed.median),
                 fmt::format("+-{:.1f}%", speed.spread * 100),
                 fmt::format("{:.2f}x", speed.median / first.speed.median)};
    for (const Counter& counter : measurement.counters) {
      row.push_back(fmt::format("{:.3f}", per_tick(counter, measurement.ticks())));
    }
    rows.push_back(row);
  }
  const std::size_t columns = std::ranges::max(rows, {}, &TableRow::size).size();
  return text_table(rows, '<' + std::string(columns - 1, '>'));
}

Json measurement_json(const Measurement& measurement, const Measurement& first) {
  const Speed& speed = measurement.speed;
  Json counts = Json::object();
  Json shares = Json::object();
  for (const Counter& counter : measurement.counters) {
    counts[counter.name] = counter.count;
    shares[counter.name] = per_tick(counter, measurement.ticks());
  }
  return {{"tuning", measurement.tuning},
          {"ticks", measurement.ticks()},
          {"own_ticks", measurement.own_ticks},
          {"ticks_per_second", speed.median},
          {"slowest", std::ranges::min(speed.repetitions)},
          {"fastest", std::ranges::max(speed.repetitions)},
          {"spread", speed.spread},
          {"ratio", speed.median / first.speed.median},
          {"counts", counts},
          {"per_tick", shares},
          {"repetitions", speed.repetitions.size()},
          {"includes_protocol", measurement.includes_protocol}};
}

bool has_passed(const BenchReport& report) {
  return report.failures.empty() && report.undecided.empty();
}

}  // namespace

std::string bench_text(const BenchReport& report) {
  std::string text = speed_table(report.measurements);
  for (const std::string& failure : report.failures) text += "Failed: " + failure + '\n';
  if (!has_passed(report)) return text;
  if (report.gates_speed) text += "Passed: no tuning is slower than the limit allows.\n";
  if (report.gates_counts) text += "Passed: no count has grown more than the limit allows.\n";
  return text;
}

std::string bench_json(const BenchReport& report) {
  const Measurement& first = report.measurements.front();
  Json runs = Json::array();
  for (const Measurement& measurement : report.measurements) {
    Json& run = runs.emplace_back(measurement_json(measurement, first));
    if (!report.gates_speed || &measurement == &first) continue;
    const Slowdown slowdown = slowdown_of(first.speed, measurement.speed);
    run["slowdown"] = {
        {"percent", slowdown.percent}, {"low", slowdown.low}, {"high", slowdown.high}};
  }
  Json json{{"runs", runs},
            {"digest", report.workload.digest},
            {"shared", report.workload.shared},
            {"repaired", report.workload.repaired}};
  if (report.gates_speed || report.gates_counts) {
    json["passed"] = has_passed(report);
    json["failures"] = report.failures;
    json["undecided"] = report.undecided;
  }
  return json_text(json);
}

}  // namespace surefoot
