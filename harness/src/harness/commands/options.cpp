#include "harness/commands/options.hpp"

#include <fmt/core.h>

#include "surefoot/core/text.hpp"
#include "surefoot/harness/solve.hpp"

namespace surefoot {

Option jobs_option() {
  return {"--jobs", Arity::kOptional, "N",
          "Threads to use if the game allows it; by default one for each core", "-j"};
}

std::size_t read_jobs(const Arguments& arguments) {
  constexpr std::uint64_t kMaxJobs = 4096;
  return arguments.count("--jobs", 1, kMaxJobs).value_or(0);
}

Option budget_option() {
  return {"--budget", Arity::kOptional, "TICKS",
          fmt::format("Give up a search after simulating this many ticks; by default {}",
                      kDefaultBudget)};
}

std::uint64_t read_budget(const Arguments& arguments) {
  constexpr std::uint64_t kMaxBudget = 1'000'000'000'000;
  return arguments.count("--budget", 1, kMaxBudget).value_or(kDefaultBudget);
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

std::string shell_word(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace surefoot
