#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "harness/commands/options.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/command.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot {

bool Arguments::has(std::string_view name) const { return values.find(name) != values.end(); }

std::string Arguments::text(std::string_view name) const {
  const std::vector<std::string> given = list(name);
  return given.empty() ? "" : given.back();
}

std::vector<std::string> Arguments::list(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::uint64_t> Arguments::count(std::string_view name, std::uint64_t min,
                                              std::uint64_t max) const {
  if (!has(name)) return std::nullopt;
  const std::string place(name);
  const std::uint64_t number = parse_count(text(name), place);
  if (number < min || number > max) {
    throw Error(place, fmt::format("can't be {}; it must be {} to {}", number, min, max));
  }
  return number;
}

std::vector<Option> with_overrides(std::vector<Option> options) {
  const std::vector<Option> overrides{
      {"--tuning", Arity::kAny, "PRESET|FILE", "Start from this tuning"},
      {"--set", Arity::kAny, "KEY=VALUE", "Override one tuning key; repeatable"},
      {"--spawn", Arity::kOptional, "X,Y", "Start with the feet here"},
      {"--goal", Arity::kOptional, "X,Y,W,H", "Finish in this rectangle"},
      {"--seed", Arity::kOptional, "N", "Seed the game's random numbers"},
  };
  for (const Option& shared : overrides) {
    const auto same = [&](const Option& own) { return own.name == shared.name; };
    if (std::none_of(options.begin(), options.end(), same)) options.push_back(shared);
  }
  return options;
}

Recipe read_overrides(const Arguments& arguments) {
  Recipe overrides{.tuning = arguments.text("--tuning"),
                   .seed = arguments.count("--seed", 0, UINT64_MAX),
                   .tuning_place = "--tuning"};
  for (const std::string& text : arguments.list("--set")) {
    overrides.settings.push_back(parse_setting(text, "--set"));
  }
  if (arguments.has("--spawn")) overrides.spawn = parse_point(arguments.text("--spawn"), "--spawn");
  if (arguments.has("--goal")) overrides.goal = parse_rect(arguments.text("--goal"), "--goal");
  return overrides;
}

Option json_option() { return {"--json", Arity::kFlag, "", "Print one JSON document"}; }

Option output_option(Arity arity, std::string value_name, std::string help) {
  return {"--output", arity, std::move(value_name), std::move(help), "-o"};
}

void print_warnings(Context& context, const Warnings& warnings) {
  for (const std::string& warning : warnings) context.err << "warning: " << warning << '\n';
}

Option jobs_option() {
  return {"--jobs", Arity::kOptional, "N",
          "Threads to use if the game allows it; by default one for each core", "-j"};
}

std::size_t read_jobs(const Arguments& arguments) {
  constexpr std::uint64_t kMaxJobs = 4096;
  return arguments.count("--jobs", 1, kMaxJobs).value_or(0);
}

/// A tick of another process costs hundreds of ours.
constexpr std::uint64_t kEngineBudget = 1'000'000;

Option budget_option() {
  return {"--budget", Arity::kOptional, "TICKS",
          fmt::format("Give up a search after simulating this many ticks; by default {}, or {} for "
                      "a game in another process",
                      kDefaultBudget, kEngineBudget)};
}

std::uint64_t read_budget(const Arguments& arguments, const GameType& game) {
  constexpr std::uint64_t kMaxBudget = 1'000'000'000'000;
  return arguments.count("--budget", 1, kMaxBudget)
      .value_or(game.engine ? kEngineBudget : kDefaultBudget);
}

constexpr std::size_t kMegabyte = 1'000'000;

Option max_memory_option() {
  return {
      "--max-memory", Arity::kOptional, "MB",
      fmt::format("The most that a search keeps; by default {}", kDefaultSearchBytes / kMegabyte)};
}

std::size_t read_max_memory(const Arguments& arguments) {
  constexpr std::uint64_t kMostMegabytes = 1'000'000;
  return arguments.count("--max-memory", 1, kMostMegabytes)
             .value_or(kDefaultSearchBytes / kMegabyte) *
         kMegabyte;
}

Option button_option() {
  return {"--button", Arity::kOptional, "NAME",
          "Measure the windows of this button, not the jump's"};
}

Option max_tightening_option() {
  return {"--max-tightening", Arity::kOptional, "PERCENT",
          "Fail if a window has lost more of its ticks since the recording"};
}

std::optional<double> read_max_tightening(const Arguments& arguments) {
  if (!arguments.has("--max-tightening")) return std::nullopt;
  std::string text = arguments.text("--max-tightening");
  if (text.ends_with('%')) text.pop_back();
  const double percent = parse_number(text, "--max-tightening");
  if (percent < 0 || percent > 100) throw Error("--max-tightening", "must be 0 to 100 per cent");
  return percent;
}

Option min_slack_option() {
  return {"--min-slack", Arity::kOptional, "TICKS",
          "A test is broken if a jump's timing window is narrower"};
}

std::uint64_t read_min_slack(const Arguments& arguments) {
  constexpr std::uint64_t kWidest = 1'000'000;
  return arguments.count("--min-slack", 0, kWidest).value_or(0);
}

Option shard_option() {
  return {"--shard", Arity::kOptional, "I/N", "Run only the I-th of N parts, counting from 1"};
}

Shard read_shard(const Arguments& arguments) {
  if (!arguments.has("--shard")) return {};
  const std::string text = arguments.text("--shard");
  if (const std::size_t slash = text.find('/'); slash != std::string::npos) {
    const std::string place = "--shard " + text;
    const Shard shard{parse_count(text.substr(0, slash), place),
                      parse_count(text.substr(slash + 1), place)};
    if (shard.number >= 1 && shard.number <= shard.count) return shard;
  }
  throw Error("--shard", fmt::format("'{}' is not I/N with I from 1 to N; the first of four "
                                     "parts is 1/4",
                                     text));
}

}  // namespace surefoot
