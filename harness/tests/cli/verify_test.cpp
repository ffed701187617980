// `verify` and `diff`, on landers with planted faults.

#include <cmath>
#include <filesystem>

#include "cli/check_support.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot::testing {
namespace {

constexpr const char* kLongFlight = "level ../high.txt\n700\n1 lamp\n700\n";

/// A lander with one more field, which `Extra` computes.
template <class Extra>
struct With : Lander {
  using Lander::Lander;
  void step(Input input) {
    Lander::step(input);
    extra.step(input, ++tick);
  }
  void observe(Fields& fields) const {
    fields("extra", extra.value);
    Lander::observe(fields);
  }
  int tick = 0;
  Extra extra;
};

struct Zero {
  void step(Input /*input*/, int /*tick*/) {}
  double value = 0;
};

struct OneFromTick300 {
  void step(Input /*input*/, int tick) { value = tick >= 300 ? 1 : 0; }
  double value = 0;
};

struct NanFromTick300 {
  void step(Input /*input*/, int tick) { value = tick >= 300 ? std::nan("") : 0; }
  double value = 0;
};

struct CountsLampsGlobally {
  static inline int lamps = 0;
  void step(Input input, int /*tick*/) {
    if (input.held(1)) value = ++lamps;
  }
  double value = 0;
};

/// Shows on tick 5 whether the lamp was ever lit, which only a rewind from far away can upset.
struct RemembersTheLamp {
  void step(Input input, int tick) {
    hidden = hidden || input.held(1);
    if (tick == 5) value = hidden ? 1 : 0;
  }
  double value = 0;
  bool hidden = false;
};

/// Counts presses. Only a rewind to just before the press, from just after it, loses one.
struct CountsPresses {
  void step(Input input, int /*tick*/) {
    if (input.held(1) && !hidden) ++value;
    hidden = input.held(1);
  }
  double value = 0;
  bool hidden = false;
};

template <class Extra, bool Whole>
struct Rewindable : With<Extra> {
  using With<Extra>::With;
  [[nodiscard]] With<Extra> save() const { return static_cast<const With<Extra>&>(*this); }
  void restore(const With<Extra>& snapshot) {
    const bool hidden = this->extra.hidden;
    With<Extra>::operator=(snapshot);
    if (!Whole) this->extra.hidden = hidden;
  }
};

struct WithNewButton : Lander {
  using Lander::Lander;
  static const GameInfo& info() {
    static const GameInfo game = [] {
      GameInfo changed = Lander::info();
      changed.buttons.insert(changed.buttons.begin(), "horn");
      return changed;
    }();
    return game;
  }
  void step(Input input) { Lander::step({input.buttons >> 1U, input.axes}); }
};

using Verify = LanderProject;

TEST_F(Verify, UsesTheStoredSetup) {
  const std::string replay = record("a", kLongFlight);
  retune("1");
  std::filesystem::remove(files.path("high.txt"));
  EXPECT_EQ(run({"verify", replay, "--rewind"}).out, "1 replay: 1 identical\n");
}

TEST_F(Verify, ADamagedReplayIsAnErrorThatNamesIt) {
  record("a", kLongFlight);
  const std::string damaged = files.write("tests/b.replay", "not a replay");
  const Outcome outcome = run({"verify", tests});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, damaged));
  EXPECT_TRUE(says(outcome.out, "1 identical, 1 error"));
}

TEST_F(Verify, OldReplaysSurviveANewFieldOrButtonButNotAFieldThatHasGone) {
  const std::string replay = record("a", kLongFlight);
  EXPECT_EQ(run<With<Zero>>({"verify", replay}).exit, 0);
  EXPECT_EQ(run<WithNewButton>({"verify", replay}).exit, 0);
  EXPECT_TRUE(json_of<WithNewButton>({"test", tests})["tests"][0]["changed"].empty());
  EXPECT_TRUE(says(run<With<Zero>>({"test", tests, "--update"}).out, "wrote 1 golden"));
  const Outcome gone = run({"verify", replay});
  EXPECT_EQ(gone.exit, 2);
  EXPECT_TRUE(says(gone.err, "'extra' has gone"));
}

TEST_F(Verify, AChangedGameIsNotCalledNondeterministic) {
  const std::string replay = record<With<Zero>>("a", kLongFlight);
  const auto test = json_of<With<OneFromTick300>>({"verify", replay, "--rewind"})["tests"][0];
  EXPECT_EQ(test["first_divergence"]["tick"], 300);
  EXPECT_EQ(test["changed"].dump(), R"(["code"])");
  EXPECT_TRUE(test["nondeterminism"].is_null());
  EXPECT_EQ(run<With<OneFromTick300>>({"verify", replay}).exit, 1);
}

TEST_F(Verify, ADivergenceFromAnotherBuildNamesBothBuilds) {
  using Changed = With<OneFromTick300>;
  const std::string path = record<With<Zero>>("a", kLongFlight);
  EXPECT_FALSE(says(run<Changed>({"verify", path}).out, "builds:"));

  Replay replay = read_replay(path);
  replay.header.build = "another build";
  write_replay(path, replay);
  const std::string both = "builds: recorded another build; now " + this_build() + "\n";
  EXPECT_TRUE(says(run<Changed>({"verify", path}).out, both));
  EXPECT_TRUE(says(run<Changed>({"test", tests}).out, both));
  EXPECT_EQ(run<With<Zero>>({"verify", path}).out, "1 replay: 1 identical\n");
}

TEST_F(Verify, ASecondRunFindsAGlobal) {
  using Faulty = With<CountsLampsGlobally>;
  CountsLampsGlobally::lamps = 0;
  const std::string replay = record<Faulty>("a", kLongFlight);
  CountsLampsGlobally::lamps = 0;
  const Outcome rewound = run<Faulty>({"verify", replay, "--rewind"});
  EXPECT_EQ(rewound.exit, 1);
  EXPECT_TRUE(says(rewound.out, "isn't deterministic"));
  EXPECT_TRUE(says(rewound.out, "tick 701, holding lamp:\n    extra  first run 1  second run 2"));
  const Outcome tested = run<Faulty>({"test", tests, "--update"});
  EXPECT_EQ(tested.exit, 1);
  EXPECT_TRUE(says(tested.out, "first run 3  second run 4"));
}

TEST_F(Verify, RewindingFindsStateLeftOutOfASnapshot) {
  using Near = Rewindable<CountsPresses, false>;
  using Far = Rewindable<RemembersTheLamp, false>;
  const std::string near = record<Near>("near", kLongFlight);
  const std::string far = record<Far>("far", kLongFlight);
  EXPECT_EQ(run<Near>({"verify", near}).exit, 0);
  EXPECT_EQ((run<Rewindable<CountsPresses, true>>({"verify", near, "--rewind"}).exit), 0);
  EXPECT_EQ((run<Rewindable<RemembersTheLamp, true>>({"verify", far, "--rewind"}).exit), 0);

  auto proof = json_of<Near>({"verify", near, "--rewind"})["tests"][0]["nondeterminism"];
  EXPECT_EQ(proof["tick"], 701);
  EXPECT_EQ(proof["field"], "extra");
  EXPECT_EQ(proof["rewound_to"], 700);
  proof = json_of<Far>({"verify", far, "--rewind"})["tests"][0]["nondeterminism"];
  EXPECT_EQ(proof["tick"], 5);
  EXPECT_EQ(proof["rewound_to"], 0);
}

TEST_F(Verify, NanNeverPasses) {
  using Faulty = With<NanFromTick300>;
  record<With<Zero>>("a", kLongFlight);
  files.write("tests/b.inputs", kLongFlight);
  const Outcome outcome = run<Faulty>({"test", tests, "--update", "--allow-drift"});
  EXPECT_TRUE(says(outcome.out, "extra is NaN (not a number) at tick 300"));
  EXPECT_TRUE(says(outcome.out, "2 tests: 2 broken\n"));
  EXPECT_EQ(json_of<Faulty>({"verify", tests})["tests"][0]["first_divergence"]["actual"], "NaN");
}

using Diff = LanderProject;

TEST_F(Diff, GivesTheFirstTickAndWhatChanged) {
  const std::string a = record("a", "level ../high.txt\n5000\n5 burn\n");
  const std::string b = record("b", "level ../high.txt\nset engine.thrust=1\n5000\n9 burn\n");
  const Outcome outcome = run({"diff", a, b});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "tick 5001, holding burn"));
  EXPECT_TRUE(says(outcome.out, "engine.thrust 0.5 -> 1"));
  EXPECT_TRUE(says(outcome.out, "the inputs, from tick 5006"));
  EXPECT_EQ(run({"diff", a, a}).exit, 0);
  EXPECT_TRUE(json_of({"diff", a, a}).at("first_divergence").is_null());
}

TEST_F(Diff, ComparesLengthsAndSharedFieldsEitherWayRound) {
  const std::string a = record("a", "level ../high.txt\n300\n");
  const std::string b = record<With<Zero>>("b", "level ../high.txt\n5000\n");
  EXPECT_EQ(json_of({"diff", a, b})["first_divergence"]["tick"], 301);
  EXPECT_EQ(json_of({"diff", b, a})["first_divergence"]["expected"], 5000);
  EXPECT_TRUE(says(run({"diff", b, a}).out, "only one run has them: extra"));
}

}  // namespace
}  // namespace surefoot::testing
