#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/lander.hpp"
#include "support/run_cli.hpp"
#include "support/scratch.hpp"

namespace surefoot::testing {

inline ::testing::AssertionResult says(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

/// A project for the lander, which without thrust lands from `low.txt` on tick 9, sinking at 2.25.
class LanderProject : public ::testing::Test {
 protected:
  LanderProject() {
    files.write("surefoot.toml", "tuning = \"tuning.toml\"\n");
    files.write("low.txt", "10");
    files.write("high.txt", "10000000");
    retune("0.25");
  }

  void retune(const std::string& gravity) {
    files.write("tuning.toml", "[world]\ngravity = " + gravity + "\n");
  }

  template <class G = Lander>
  static Outcome run(const std::vector<std::string>& words) {
    return run_cli(game_type<G>(), words);
  }

  template <class G = Lander>
  static nlohmann::json json_of(std::vector<std::string> words) {
    words.emplace_back("--json");
    return nlohmann::json::parse(run<G>(words).out);
  }

  /// Writes `tests/<name>.inputs` and its golden, and returns the golden's path.
  template <class G = Lander>
  std::string record(const std::string& name, const std::string& script) {
    std::string golden = files.path("tests/" + name + ".replay");
    const Outcome outcome =
        run<G>({"record", files.write("tests/" + name + ".inputs", script), "-o", golden});
    EXPECT_EQ(outcome.exit, 0) << outcome.err;
    return golden;
  }

  Scratch files;
  std::string tests = files.path("tests");
};

}  // namespace surefoot::testing
