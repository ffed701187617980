#include "surefoot/gtest/replay_tests.hpp"

#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include "surefoot/harness/report.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/suite.hpp"

namespace surefoot {
namespace {

constexpr const char* kSuite = "Replays";

using Check = std::function<::testing::AssertionResult()>;

class ReplayCase : public ::testing::Test {
 public:
  ReplayCase(std::string file, Check check) : file_(std::move(file)), check_(std::move(check)) {}

  void TestBody() override {
    const ::testing::AssertionResult result = check_();
    if (!result) ADD_FAILURE_AT(file_.c_str(), 1) << result.message();
  }

 private:
  std::string file_;
  Check check_;
};

bool is_registered(const std::string& name) {
  const ::testing::UnitTest& all = *::testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const ::testing::TestSuite& suite = *all.GetTestSuite(i);
    if (std::string_view(suite.name()) != kSuite) continue;
    for (int j = 0; j < suite.total_test_count(); ++j) {
      if (name == suite.GetTestInfo(j)->name()) return true;
    }
  }
  return false;
}

std::string case_name(std::string name) {
  for (char& c : name) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (!plain && c != '/') c = '_';
  }
  std::string unique = name;
  for (int copy = 2; is_registered(unique); ++copy) unique = name + "_" + std::to_string(copy);
  return unique;
}

void register_case(const std::string& name, const std::string& file, const Check& check) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns what it registers.
  ::testing::RegisterTest(kSuite, case_name(name).c_str(), nullptr, nullptr, file.c_str(), 1,
                          [file, check] { return new ReplayCase(file, check); });
}

::testing::AssertionResult passes(const GameType& game, const TestCase& test,
                                  const SuiteOptions& options) {
  Warnings warnings;
  const TestResult result = run_tests(game, {&test, 1}, options, warnings).front();
  if (passed(result, false)) return ::testing::AssertionSuccess();
  std::string report = format_result(result, {.program = game.info.name}) + result.error;
  for (const std::string& warning : warnings) report += "\nwarning: " + warning;
  return ::testing::AssertionFailure() << report;
}

}  // namespace

::testing::AssertionResult replay_test_passes(const GameType& game, const TestCase& test) {
  return passes(game, test, {});
}

void register_replay_tests(const GameType& game, const std::vector<std::filesystem::path>& paths) {
  const auto shared_game = std::make_shared<const GameType>(game);
  const SuiteOptions options{.files = make_file_cache()};
  try {
    Warnings warnings;
    for (const TestCase& test : find_tests(paths, warnings)) {
      register_case(test.name, test.file(),
                    [shared_game, test, options] { return passes(*shared_game, test, options); });
    }
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
  } catch (const Error& error) {
    register_case("AreFound", __FILE__, [message = std::string(error.what())] {
      return ::testing::AssertionFailure() << message;
    });
  }
}

}  // namespace surefoot
