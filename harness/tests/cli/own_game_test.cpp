// The least that a game can be, and what happens as it grows or goes wrong.

#include <chrono>

#include "cli/check_support.hpp"

namespace surefoot::testing {
namespace {

/// No roles, parameters, level or hooks.
struct Tally {
  explicit Tally(const surefoot::Setup& /*setup*/) {}
  static const GameInfo& info() {
    static const GameInfo game{.name = "tally", .buttons = {"add"}};
    return game;
  }
  void step(Input input) { total += input.held(0) ? amount : 0; }
  void observe(Fields& fields) const { fields("total", total); }
  double amount = 1;
  double total = 0;
};

struct WithParameter : Tally {
  static constexpr ParamInfo kAmount{.key = "add.amount", .initial = 2, .absent = 1};
  explicit WithParameter(const surefoot::Setup& setup) : Tally(setup) {
    amount = param_value(kAmount, setup.params);
  }
  static const GameInfo& info() {
    static const GameInfo game{.name = "tally", .buttons = {"add"}, .params = {kAmount}};
    return game;
  }
};

double read_clock() {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  // Waits for the clock to move, so that no two readings are equal however coarse it is.
  const Clock::time_point called = Clock::now();
  while (Clock::now() == called) continue;
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double count_calls() {
  static double calls = 0;
  return ++calls;
}

template <double (*Source)()>
struct Adds : Tally {
  using Tally::Tally;
  void step(Input input) { total += input.held(0) ? Source() : 0; }
};

template <class G>
struct WithSnapshots : G {
  using G::G;
  [[nodiscard]] double save() const { return this->total; }
  void restore(double snapshot) { this->total = snapshot; }
};

class OwnGame : public ::testing::Test {
 protected:
  template <class G>
  void record() {
    const std::string script = files.write("a.inputs", "40\n3 add\n40\n");
    const Outcome outcome = run_cli(game_type<G>(), {"record", script, "-o", replay});
    ASSERT_EQ(outcome.exit, 0) << outcome.err;
  }

  template <class G>
  void expect_nondeterminism() {
    record<G>();
    for (std::vector<std::string> words :
         {std::vector<std::string>{"verify"}, {"verify", "--rewind"}}) {
      words.insert(words.end(), {replay, "--json"});
      const Outcome outcome = run_cli(game_type<G>(), words);
      EXPECT_EQ(outcome.exit, 1);
      auto proof = nlohmann::json::parse(outcome.out)["tests"][0]["nondeterminism"];
      EXPECT_EQ(proof["tick"], 41) << outcome.out;
      EXPECT_EQ(proof["field"], "total");
      EXPECT_TRUE(proof["rewound_to"].is_null()) << "the snapshot is not to blame";
    }
  }

  Scratch files;
  std::string replay = files.path("a.replay");
};

TEST_F(OwnGame, NeedsNoRolesParametersOrLevel) {
  record<Tally>();
  EXPECT_EQ(run_cli(game_type<Tally>(), {"verify", replay, "--rewind"}).out,
            "1 replay: 1 identical\n");
  EXPECT_EQ(run_cli(game_type<Tally>(), {"test", files.path()}).out, "1 test: 1 identical\n");
  EXPECT_TRUE(says(run_cli(game_type<Tally>(), {"trace", replay}).out, "\n83,3\n"));
}

TEST_F(OwnGame, AnOldReplayGetsTheAbsentValueOfANewParameter) {
  record<Tally>();
  EXPECT_EQ(run_cli(game_type<WithParameter>(), {"verify", replay, "--rewind"}).exit, 0);
  const Outcome today = run_cli(game_type<WithParameter>(), {"test", replay});
  EXPECT_TRUE(says(today.out, "total  recorded 1  now 2"));
  EXPECT_TRUE(says(today.out, "changed: add.amount"));
}

TEST_F(OwnGame, AClockIsNondeterminism) {
  expect_nondeterminism<Adds<read_clock>>();
  expect_nondeterminism<WithSnapshots<Adds<read_clock>>>();
}

TEST_F(OwnGame, AStaticCounterIsNondeterminism) {
  expect_nondeterminism<Adds<count_calls>>();
  expect_nondeterminism<WithSnapshots<Adds<count_calls>>>();
}

}  // namespace
}  // namespace surefoot::testing
