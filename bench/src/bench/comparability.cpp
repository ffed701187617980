#include "bench/comparability.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

/// Below this, reading the clock is a visible part of a pass.
constexpr std::size_t kFewTicks = 30;

/// Absent if the recipe's tuning can't be loaded, as neither a replay nor `--set` needs it to be.
std::optional<Params> todays_params(const GameType& game, const Recipe& recipe,
                                    const std::string& path) {
  try {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    return SetupLoader(game).load_tuning(recipe, folder).setup.params;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool differ_in(const Params& a, const Params& b, const std::string& key) {
  return a.contains(key) && b.contains(key) && a.at(key) != b.at(key);
}

}  // namespace

void check_comparable(std::span<const Measurement> measurements, std::size_t recorded_ticks,
                      bool asked_to_share, const std::string& path) {
  if (measurements.front().includes_protocol) {
    throw Error("--max-slowdown",
                "the game's client doesn't report its own time, and the protocol's could hide a "
                "slowdown; update it with the `client` command, or give it the feature `timing`");
  }
  const Measurement& shortest = *std::ranges::min_element(measurements, {}, &Measurement::ticks);
  const std::size_t whole = std::max(
      recorded_ticks, std::ranges::max_element(measurements, {}, &Measurement::ticks)->ticks());
  if (2 * shortest.ticks() >= whole) return;
  const bool may_share = shortest.ticks() >= kFewTicks;
  if (asked_to_share && may_share) return;
  throw Error(path,
              fmt::format("under the tuning '{}' it dies or finishes after {} of {} ticks, too "
                          "soon for --max-slowdown; --repair times a repaired run{}",
                          shortest.tuning, shortest.ticks(), whole,
                          may_share ? ", and --shared only those ticks" : ""));
}

Warnings part_warnings(const BenchReport& report, std::span<const Measurement> own,
                       const std::string& path) {
  Warnings warnings;
  const Measurement& first = own.front();
  const std::size_t fewest = std::ranges::min_element(own, {}, &Measurement::ticks)->ticks();
  const std::string outcome =
      report.workload.shared
          ? fmt::format("all are timed on the first {}", fewest)
          : "they are timed on different parts of the run; give --shared or --repair";
  for (const Measurement& other : own) {
    // Repaired runs differ in length, but each is the whole run.
    if (other.ticks() == first.ticks() || (report.workload.repaired && !report.workload.shared))
      continue;
    warnings.push_back(fmt::format(
        "{}: the tunings differ in the ticks before death or the finish ({} under {}, {} under "
        "{}), so {}",
        path, first.ticks(), first.tuning, other.ticks(), other.tuning, outcome));
  }
  if (fewest < kFewTicks) {
    warnings.push_back(
        fmt::format("{}: with under {} ticks to time, the speeds are rough; record a longer run",
                    path, kFewTicks));
  }
  if (first.includes_protocol) {
    warnings.emplace_back(
        "the game's client doesn't report its own time, so the speeds include its work and the "
        "socket's; update it with the `client` command, or give it the feature `timing`");
  }
  return warnings;
}

void check_differences_show(const GameType& game, const BenchReport& report,
                            const std::string& path, Warnings& warnings) {
  if (report.measurements.size() < 2) return;
  const Measurement& first = report.measurements.front();
  const std::optional<Params> first_written = todays_params(game, {.tuning = first.tuning}, path);
  for (const Measurement& later : std::span(report.measurements).subspan(1)) {
    const std::optional<Params> later_written = todays_params(game, {.tuning = later.tuning}, path);
    const bool gates_nothing = report.gates_speed && first.setup.params == later.setup.params;
    if (!first_written || !later_written) {
      if (!gates_nothing) continue;
      throw Error(path, fmt::format("a `set` line or --set gives {} and {} the same values, so "
                                    "--max-slowdown has nothing to compare",
                                    first.tuning, later.tuning));
    }
    for (const auto& [key, value] : *later_written) {
      if (!differ_in(*first_written, *later_written, key) ||
          differ_in(first.setup.params, later.setup.params, key)) {
        continue;
      }
      const std::string cause =
          fmt::format("{} and {} differ in {}, but a `set` line or --set gives both the same value",
                      first.tuning, later.tuning, key);
      if (gates_nothing) throw Error(path, cause + ", so --max-slowdown has nothing to compare");
      warnings.push_back(path + ": " + cause);
    }
  }
}

bool was_retuned(const GameType& game, const ReplayHeader& header, const std::string& path) {
  const Params today = todays_params(game, header.recipe, path).value_or(Params{});
  return std::ranges::any_of(
      today, [&](const auto& param) { return differ_in(header.setup.params, today, param.first); });
}

}  // namespace surefoot
