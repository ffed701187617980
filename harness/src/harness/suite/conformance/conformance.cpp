#include "harness/suite/conformance/conformance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/suite/conformance/check.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::conformance {
namespace {

std::filesystem::path project_file_of(const std::filesystem::path& folder) {
  if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
    throw Error(folder.string(), "isn't a folder; name the one that holds surefoot.toml");
  }
  if (const auto file = find_project_file(folder)) return *file;
  throw Error(folder.string(), "has no surefoot.toml; write one whose [game] names the program");
}

/// Making an engine takes these steps. `failure` is how that ended, or null if it went well.
std::vector<CheckResult> opening_results(const remote::Failure* failure) {
  std::vector<CheckResult> results{
      {"connect", "connecting", "a connection to SUREFOOT_PORT, and then SUREFOOT_TOKEN's text"},
      {"hello", "hello", R"(one framed message, {"protocol": 1})"},
      {"describe", "describe", "a description with a name, and valid controls, params and roles"}};
  if (failure == nullptr) return results;
  const auto failed = failure->op.empty()
                          ? results.begin()
                          : std::ranges::find(results, failure->op, &CheckResult::name);
  results.erase(failed + 1, results.end());
  results.back().outcome = Outcome::kFailed;
  results.back().got = failure->cause;
  return results;
}

/// `blocker` is a basic check that has failed, or empty.
CheckResult run_check(const Check& check, Subject& subject, const std::string& blocker) {
  const auto result = [&](Outcome outcome, std::string got) {
    return CheckResult{check.name, check.section, check.expected, outcome, std::move(got)};
  };
  if (!check.feature.empty() && !subject.engine.has(check.feature)) {
    return result(Outcome::kSkipped, fmt::format("it doesn't declare '{}'", check.feature));
  }
  if (!blocker.empty()) return result(Outcome::kSkipped, blocker + " must pass first");
  try {
    check.run(subject);
  } catch (const NotApplicable& reason) {
    return result(Outcome::kSkipped, reason.what());
  } catch (const Mismatch& mismatch) {
    return result(Outcome::kFailed, mismatch.what());
  } catch (const remote::GameError& error) {
    return result(Outcome::kFailed, error.failure().cause);
  }
  return result(Outcome::kPassed, "");
}

}  // namespace

std::vector<CheckResult> check_client(const std::filesystem::path& folder,
                                      const std::filesystem::path& level, const WarningSink& warn) {
  const std::filesystem::path file = project_file_of(folder);
  std::optional<GameType> game;
  try {
    game = game_of_project(read_text_file(file), file, warn);
  } catch (const remote::GameError& error) {
    return opening_results(&error.failure());
  }
  if (!game) throw Error(file.string(), "names no program to check; add [game] with a 'command'");

  Subject subject{dynamic_cast<remote::RemoteEngine&>(*game->engine), level};
  std::vector<CheckResult> results = opening_results(nullptr);
  std::string blocker;
  for (const Check& check : basic_checks()) {
    results.push_back(run_check(check, subject, blocker));
    if (results.back().outcome == Outcome::kFailed) blocker = check.name;
  }
  for (const auto& checks : {run_checks(), until_checks(), message_checks(), feature_checks()}) {
    for (const Check& check : checks) results.push_back(run_check(check, subject, blocker));
  }
  return results;
}

bool conforms(std::span<const CheckResult> results) {
  return std::ranges::count(results, Outcome::kFailed, &CheckResult::outcome) == 0;
}

}  // namespace surefoot::conformance
