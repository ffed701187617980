#pragma once

#include <fmt/core.h>

#include "cli/check_support.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot::testing {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

/// The built-in game as a user's might be: no snapshots, hints or ground ids, and one at a time.
class PlainGame {
 public:
  explicit PlainGame(const Setup& setup) : game_(setup) {
    if (++alive > 1) throw Error("two instances at once");
  }
  PlainGame(const PlainGame&) = delete;
  PlainGame& operator=(const PlainGame&) = delete;
  ~PlainGame() { --alive; }

  static GameInfo info() {
    GameInfo game = BuiltinGame::info();
    game.independent = false;
    return game;
  }
  static std::string load_level(const LevelRequest& request, Warnings& warnings) {
    return BuiltinGame::load_level(request, warnings);
  }
  void step(Input input) { game_.step(input); }
  void observe(Fields& fields) const { game_.observe(fields); }

 private:
  static inline int alive = 0;
  BuiltinGame game_;
};

inline std::string solid(double left, double top, double width, double height = 32) {
  return fmt::format("[[solid]]\nrect = [{}, {}, {}, {}]\n", left, top, width, height);
}

inline std::string goal(double left, double floor) {
  return fmt::format("[[goal]]\nrect = [{}, {}, 32, 32]\n", left, floor - 32);
}

/// Three ledges: x 0 to 300, 500 to 700 and 880 to 1200, the last a little lower.
inline const std::string kTwoGaps = "spawn = [40, 400]\n" + solid(0, 400, 300) +
                                    solid(500, 400, 200) + solid(880, 416, 320) + goal(1100, 416);

inline constexpr std::string_view kTwoJumps = R"(# Over both gaps.
level ../level.toml
48 right        # the run-up
30 right jump
25 right
expect on_floor # on the middle ledge
expect x > 500
26 right
30 right jump
80 right
)";

/// A project of the built-in game, with the tuning `momentum` in a file.
class Retune : public ::testing::Test {
 protected:
  Retune() {
    files.write("surefoot.toml", "tuning = \"tuning.toml\"\n");
    retune("");
  }

  void retune(const std::string& lines) {
    files.write("tuning.toml", "preset = \"momentum\"\n" + lines + "\n");
  }

  template <class G = BuiltinGame>
  static Outcome run(const Words& words) {
    return run_cli(game_type<G>(), words);
  }

  template <class G = BuiltinGame>
  static Json json_of(Words words) {
    words.emplace_back("--json");
    const Outcome outcome = run<G>(words);
    EXPECT_NE(outcome.exit, 2) << outcome.err;
    return Json::parse(outcome.out);
  }

  /// Makes it the project's test, which must pass.
  void record(const std::string& level, std::string_view lines) {
    files.write("level.toml", level);
    files.write("tests/run.inputs", lines);
    const Outcome outcome = run({"test", tests, "--update"});
    ASSERT_EQ(outcome.exit, 0) << outcome.out << outcome.err;
  }

  /// Makes a route that `solve` finds the project's test, as a replay alone.
  void solve(const std::string& level) {
    const Outcome outcome = run({"solve", files.write("level.toml", level), "-o", golden});
    ASSERT_EQ(outcome.exit, 0) << outcome.out << outcome.err;
  }

  Json result(Words options = {}) {
    options.insert(options.begin(), {"test", tests});
    return json_of(options)["tests"][0];
  }

  Scratch files;
  std::string tests = files.path("tests");
  std::string script = files.path("tests/run.inputs");
  std::string golden = files.path("tests/run.replay");
  std::string output = files.path("out.replay");
};

inline double value(const Trace& trace, std::size_t tick, std::string_view field) {
  return trace.at(tick, find_column(trace.fields, field).value_or(0));
}

inline bool jumps_at(const Trace& trace, std::size_t tick) {
  return (static_cast<unsigned>(value(trace, tick, "events")) & Events::kJump) != 0;
}

}  // namespace surefoot::testing
