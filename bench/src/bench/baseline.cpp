#include "bench/baseline.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "harness/report/json.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr const char* kRenew = "write it again with bench --json";

/// As a baseline spells it.
std::string as_stored(const std::string& name) { return Json::parse(json_text(name)); }

std::uint64_t stored_count(const Json& value, const std::string& path) {
  if (value.is_number_unsigned()) return value;
  throw Error(path, fmt::format("has a {} that is no count; {}", value.type_name(), kRenew));
}

Baseline::Run read_baseline_run(const Json& json, const std::string& path) {
  Baseline::Run run{.tuning = tuning_id(json.at("tuning").get<std::string>()),
                    .ticks = stored_count(json.at("ticks"), path),
                    .own_ticks = stored_count(json.value("own_ticks", json.at("ticks")), path)};
  for (const auto& [name, count] : json.at("counts").get_ref<const Json::object_t&>()) {
    run.counters.push_back({name, stored_count(count, path)});
  }
  if (run.counters.empty()) {
    throw Error(path,
                "has no counts to compare; only a C++ game with the `counters` hook has them");
  }
  return run;
}

const Baseline::Run& run_of(const Baseline& baseline, const std::string& tuning) {
  const std::string id = as_stored(tuning_id(tuning));
  std::vector<std::string> known;
  for (const Baseline::Run& run : baseline.runs) {
    if (run.tuning == id) return run;
    known.push_back(run.tuning);
  }
  throw Error(baseline.path,
              fmt::format("has no run under the tuning '{}', only under '{}'; give the same "
                          "--tuning, or {}",
                          tuning, fmt::join(known, "', '"), kRenew));
}

const Counter* find_counter(std::span<const Counter> counters, const std::string& name) {
  const auto found = std::ranges::find_if(
      counters, [&](const Counter& counter) { return as_stored(counter.name) == as_stored(name); });
  return found == counters.end() ? nullptr : &*found;
}

bool has_grown(std::uint64_t before, std::uint64_t now, double limit) {
  return now > before &&
         100 * static_cast<double>(now - before) > limit * static_cast<double>(before);
}

std::string describe_growth(const Counter& before, std::uint64_t now, double limit) {
  const std::string counts = fmt::format("{} rose from {} to {}", before.name, before.count, now);
  if (before.count == 0) return counts;
  return fmt::format(
      "{}, by {:.1f}%, over the limit of {}%", counts,
      100 * static_cast<double>(now - before.count) / static_cast<double>(before.count),
      format_number(limit));
}

}  // namespace

std::string digest_of(std::span<const Input> inputs, const Setup& setup) {
  static_assert(std::has_unique_object_representations_v<Input>);
  const std::uint64_t level =
      XXH3_64bits_withSeed(setup.level.data(), setup.level.size(), setup.seed);
  return fmt::format("{:016x}", XXH3_64bits_withSeed(inputs.data(), inputs.size_bytes(), level));
}

Baseline read_baseline(const std::string& path) {
  Baseline baseline{.path = path};
  try {
    const Json json = Json::parse(read_text_file(path));
    if (json.contains("benchmarks")) {
      throw Error(path, "isn't a report of bench --json, but one of --benchmark_out");
    }
    for (const Json& run : json.at("runs")) baseline.runs.push_back(read_baseline_run(run, path));
    baseline.workload = {.digest = json.value("digest", ""),
                         .repaired = json.value("repaired", false),
                         .shared = json.value("shared", false)};
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw Error(path, fmt::format("isn't a report of bench --json: {}",
                                  only_printable(cause.substr(cause.find("] ") + 2))));
  }
  if (baseline.runs.empty()) throw Error(path, fmt::format("has no runs; {}", kRenew));
  return baseline;
}

void check_workload(const Baseline& baseline, const Workload& today, Warnings& warnings) {
  if (baseline.workload.digest.empty()) {
    warnings.push_back(
        fmt::format("{}: doesn't say which run it is of, so only the lengths are checked; {}",
                    baseline.path, kRenew));
  } else if (baseline.workload.digest != today.digest) {
    throw Error(baseline.path,
                fmt::format("is of other inputs, another level or another seed; give the replay "
                            "and options that it was made with, or {}",
                            kRenew));
  }
  if (baseline.workload.repaired != today.repaired) {
    throw Error(baseline.path, fmt::format("was made {} --repair; do the same, or {}",
                                           today.repaired ? "without" : "with", kRenew));
  }
}

std::vector<std::string> compare_counts(const Baseline& baseline,
                                        std::span<const Measurement> measurements, double limit,
                                        Warnings& warnings) {
  std::vector<std::string> failures;
  for (const Measurement& today : measurements) {
    const Baseline::Run& run = run_of(baseline, today.tuning);
    if (run.own_ticks != today.own_ticks) {
      failures.push_back(fmt::format(
          "{}: the run has {} ticks before death or the finish, and the baseline has {}, so their "
          "counts can't be compared",
          today.tuning, today.own_ticks, run.own_ticks));
    } else if (run.ticks != today.ticks()) {
      failures.push_back(
          fmt::format("{}: the part that the tunings share has {} ticks, and the baseline's has "
                      "{}, so their counts can't be compared",
                      today.tuning, today.ticks(), run.ticks));
    }
    for (const Counter& before : run.counters) {
      const Counter* now = find_counter(today.counters, before.name);
      if (now == nullptr) {
        throw Error(baseline.path,
                    fmt::format("counts '{}', which the game doesn't; {}", before.name, kRenew));
      }
      if (run.ticks == today.ticks() && has_grown(before.count, now->count, limit)) {
        failures.push_back(today.tuning + ": " + describe_growth(before, now->count, limit));
      }
    }
    for (const Counter& now : today.counters) {
      if (find_counter(run.counters, now.name) != nullptr) continue;
      warnings.push_back(fmt::format("{}: has no count of '{}' under {}, so that isn't checked; {}",
                                     baseline.path, now.name, today.tuning, kRenew));
    }
  }
  for (const Baseline::Run& run : baseline.runs) {
    const auto is_played = [&](const Measurement& today) {
      return as_stored(tuning_id(today.tuning)) == run.tuning;
    };
    if (std::ranges::any_of(measurements, is_played)) continue;
    warnings.push_back(fmt::format("{}: its tuning '{}' isn't checked; name it with --tuning",
                                   baseline.path, run.tuning));
  }
  return failures;
}

}  // namespace surefoot
