#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/run_cli.hpp"
#include "support/scratch.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {

using ::testing::HasSubstr;
using ::testing::Not;
using Document = nlohmann::json;

/// A jump rises for 26 ticks: at 420 px/s on the first, and 980/60 px/s slower on each after it.
inline constexpr double kJumpHeight = (26 * 420 - 980.0 / 60 * (25 * 26 / 2.0)) / 60;

inline std::string solid(double left, double top, double right, double bottom = 900) {
  return fmt::format("[[solid]]\nrect = [{}, {}, {}, {}]\n", left, top, right - left, bottom - top);
}

/// From x 0 to 800, walled in, with the spawn at y 400 on the left and the goal on the right.
inline std::string room(const std::string& ground) {
  return "spawn = [40, 400]\n[[goal]]\nrect = [768, -200, 32, 1000]\n" + solid(-32, -200, 0) +
         solid(800, -200, 832) + ground;
}

inline std::string wall_room(double height) {
  return room(solid(0, 400, 400) + solid(400, 400 - height, 800));
}

/// The pit is from x 300 to 400.
inline std::string pit_room(double depth) {
  return room(solid(0, 400, 300) + solid(300, 400 + depth, 400) + solid(400, 400, 800));
}

class SearchTest : public ::testing::Test {
 protected:
  Outcome run(const std::vector<std::string>& words) { return run_cli(game, words); }

  Document json_of(std::vector<std::string> words, int exit) {
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit, exit) << outcome.out << outcome.err;
    return Document::parse(outcome.out);
  }

  std::string level(const std::string& text) { return scratch.write("level.toml", text); }
  std::string script(const std::string& lines) {
    return scratch.write("it.inputs", "level level.toml\n" + lines);
  }

  /// Whether these input and `expect` lines pass in the level.
  bool passes(const std::string& lines) {
    const std::string check = scratch.write("check.inputs", "level level.toml\n" + lines);
    return Document::parse(run({"test", check, "--json"}).out)["tests"][0]["verdict"] == "new";
  }

  GameType game = game_type<BuiltinGame>();
  Scratch scratch;
};

}  // namespace surefoot::testing
