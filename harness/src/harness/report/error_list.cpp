#include "harness/report/error_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "harness/engines/remote/failure.hpp"
#include "harness/engines/remote/game_output.hpp"

namespace surefoot {
namespace {

/// A test's error reads "TEST: PROJECT: MOMENT, CAUSE", and then what the game printed.
struct ErrorParts {
  const TestResult* result = nullptr;
  /// "at tick 17", or empty.
  std::string_view moment{};
  /// The project and the cause. Empty unless the error is a game's.
  std::string failure{};
};

ErrorParts split_error(const TestResult& result) {
  constexpr std::string_view kProject = "surefoot.toml";
  const std::string test = result.test.file().string() + ": ";
  std::string_view text = result.error;
  if (!text.starts_with(test)) return {&result};
  text.remove_prefix(test.size());
  text = text.substr(0, text.find(remote::kPrintedHeading));
  const std::size_t place_end = text.find(": ", text.find(kProject));
  if (place_end == std::string_view::npos) return {&result};

  const std::string_view place = text.substr(0, place_end + 2);
  std::string_view cause = text.substr(place.size());
  const std::string_view moment = remote::moment_of(cause);
  if (!moment.empty()) cause.remove_prefix(std::min(cause.size(), moment.size() + 2));
  return {&result, moment, fmt::format("{}{}", place, cause)};
}

}  // namespace

std::string format_errors(std::span<const TestResult> results) {
  std::vector<std::vector<ErrorParts>> groups;
  for (const TestResult& result : results) {
    if (result.verdict != Verdict::kError) continue;
    const ErrorParts error = split_error(result);
    auto group = std::ranges::find_if(groups, [&](const std::vector<ErrorParts>& errors) {
      return !error.failure.empty() && errors.front().failure == error.failure;
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->push_back(error);
  }
  std::string text;
  for (std::vector<ErrorParts>& group : groups) {
    std::stable_partition(group.begin(), group.end(),
                          [](const ErrorParts& error) { return error.moment != remote::kNotRun; });
    text += fmt::format("error: {}\n", group.front().result->error);
    for (const ErrorParts& other : std::span(group).subspan(1)) {
      const std::string file = other.result->test.file().string();
      text += other.moment == remote::kNotRun
                  ? fmt::format("  not run: {}\n", file)
                  : fmt::format("  also in {}{}{}\n", file, other.moment.empty() ? "" : " ",
                                other.moment);
    }
  }
  return text;
}

}  // namespace surefoot
