// Divergence, setup changes and intent, on runs in memory.

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "support/lander.hpp"
#include "support/scratch.hpp"
#include "surefoot/harness/changes.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot::testing {
namespace {

TEST(Divergence, ComparesBitsAndListsEveryFieldOfTheFirstTick) {
  const Trace expected{{{"x"}, {"y"}, {"z"}}, {1, 2, 3, 0.0, 5, 6, 7, 8, 9}};
  const Trace actual{expected.fields, {1, 2, 3, -0.0, 5, 6.5, 0, 0, 0}};
  EXPECT_FALSE(first_divergence(expected, expected));
  const Divergence found = first_divergence(expected, actual).value();
  EXPECT_EQ(found.tick, 1);
  ASSERT_EQ(found.fields.size(), 2);
  EXPECT_EQ(found.fields[0].field, "x");
  EXPECT_EQ(found.fields[1].expected.text, "6");
  EXPECT_EQ(found.fields[1].actual.text, "6.5");
}

TEST(Divergence, MatchesFieldsByNameAndRefusesOneThatHasGone) {
  const Trace older{{{"x"}, {"y"}}, {1, 2, 3, 4}};
  const Trace newer{{{"y"}, {"added"}, {"x"}}, {2, 9, 1, 4, 9, 3}};
  EXPECT_FALSE(first_divergence(older, newer));
  EXPECT_NE(error_from([&] { return first_divergence(newer, older); }).find("'added' has gone"),
            std::string::npos);
}

TEST(Divergence, MatchesChoicesAndSetsByMemberName) {
  const auto choice = [](std::vector<std::string> names, double value) {
    return Trace{{{"pose", FieldKind::kChoice, std::move(names)}}, {value}};
  };
  EXPECT_FALSE(first_divergence(choice({"idle", "run"}, 1), choice({"run", "idle"}, 0)));
  EXPECT_TRUE(first_divergence(choice({"idle", "run"}, 1), choice({"run", "idle"}, 1)));

  const auto set = [](std::vector<std::string> names, double mask) {
    return Trace{{{"events", FieldKind::kSet, std::move(names)}}, {mask}};
  };
  const Trace jump = set({"jump", "land"}, 0b01);
  EXPECT_FALSE(first_divergence(jump, set({"land", "jump"}, 0b10)));
  EXPECT_FALSE(first_divergence(jump, set({"added", "jump", "land"}, 0b011)));
  EXPECT_TRUE(first_divergence(jump, set({"land", "jump"}, 0b01)));
  EXPECT_TRUE(first_divergence(jump, set({"land"}, 0)));
}

TEST(Divergence, AnotherLengthDivergesAfterTheShorterRun) {
  const Trace shorter{{{"x"}}, {0, 1}};
  const Trace longer{{{"x"}}, {0, 1, 1, 1}};
  EXPECT_EQ(first_divergence(shorter, longer).value().tick, 2);
  EXPECT_EQ(first_divergence(longer, shorter).value().fields[0].expected.text, "3");
}

TEST(SetupChanges, AKeyThatAReplayLacksCountsAsItsAbsentValue) {
  const GameInfo game{.params = {{.key = "coyote", .initial = 6, .absent = 0}}};
  const auto changes_to = [&](double coyote) {
    return setup_changes(game, {}, {.params = {{"coyote", coyote}}}).tuning;
  };
  EXPECT_TRUE(changes_to(0).empty());
  EXPECT_EQ(format_change(changes_to(6).at(0)), "coyote 0 -> 6");
}

/// Checks a script on the lander, from 10 high, handing over `batch` rows at a time.
std::vector<IntentFailure> failures_of(const std::string& text, std::size_t batch = 1000) {
  const GameType game = game_type<Lander>();
  const Script script = parse_script(text, "a.inputs", game.info);
  const Trace trace = run_inputs(game, {.level = "10"}, expand(script.holds));
  IntentChecker checker(script.expectations, trace.fields);
  const std::size_t width = trace.fields.size();
  for (std::size_t tick = 0; tick < trace.rows(); tick += batch) {
    const std::size_t rows = std::min(batch, trace.rows() - tick);
    checker.observe(tick, std::span(trace.cells).subspan(tick * width, rows * width));
  }
  EXPECT_EQ(checker.holds(), checker.failures().empty());
  return checker.failures();
}

TEST(Intent, EachComparisonHoldsOnOneSideOfItsBoundary) {
  // After 4 ticks of falling, altitude is 10 - (1 + 2 + 3 + 4) / 4.
  const std::vector<std::pair<std::string, std::string>> met_and_unmet{
      {"altitude = 7.5", "altitude = 7.6"},
      {"altitude = 7.25 +- 0.25", "altitude = 7.25 +- 0.24"},
      {"altitude != 7", "altitude != 7.5"},
      {"altitude <= 7.5", "altitude < 7.5"},
      {"ALTITUDE >= 7.5", "altitude > 7.5"},
      {"not landed", "landed"},
      {"phase = flying", "phase != Flying"},
      {"signals has light", "signals has flame"},
      {"signals = light", "signals = flame|light"},
      {"eventually altitude = 10", "eventually altitude > 10"},
      {"never sink > 2.25", "never sink >= 2.25"},
      {"eventually landed", "eventually crashed"}};
  for (const auto& [met, unmet] : met_and_unmet) {
    for (const std::size_t batch : {1, 3, 4, 5, 1000}) {
      EXPECT_EQ(failures_of("4 lamp\nexpect " + met + "\n20\n", batch).size(), 0) << met;
      EXPECT_EQ(failures_of("4 lamp\nexpect " + unmet + "\n20\n", batch).size(), 1) << unmet;
    }
  }
}

TEST(Intent, AFailureGivesItsPlaceTickAndValue) {
  const IntentFailure failure = failures_of("20\nexpect never sink > 1\n", 3).at(0);
  EXPECT_EQ(failure.expectation.place, "a.inputs:2");
  EXPECT_EQ(failure.tick, 5);
  EXPECT_EQ(failure.actual.text, "1.25");
}

TEST(Intent, AnExpectationThatMakesNoSenseIsAnErrorAtItsLine) {
  for (const auto& [words, advice] : std::vector<std::pair<std::string, std::string>>{
           {"altitud > 1", "did you mean 'altitude'?"},
           {"phase = parkd", "did you mean 'parked'?"},
           {"signals has flam", "did you mean 'flame'?"},
           {"altitude", "is a number"},
           {"altitude = high", "high"},
           {"landed = 2", "is a flag"},
           {"phase > flying", "is a choice"},
           {"signals", "is a set"}}) {
    const std::string script = "1\nexpect " + words;
    const std::string message = error_from([&] { return failures_of(script); });
    EXPECT_TRUE(message.starts_with("a.inputs:2: ")) << message;
    EXPECT_NE(message.find(advice), std::string::npos) << message;
  }
}

TEST(Intent, ACopyGoesItsOwnWayAndResetForgets) {
  const std::vector<Expectation> never_hit{{.when = When::kNever, .condition = {.field = "hit"}}};
  const std::vector<Field> fields{{"hit", FieldKind::kFlag}};
  const IntentChecker original(never_hit, fields);
  IntentChecker copy = original;
  copy.observe(0, std::vector<double>{0, 1});
  EXPECT_TRUE(copy.doomed());
  EXPECT_TRUE(original.holds());
  copy.reset();
  EXPECT_TRUE(copy.holds());
}

TEST(Intent, OnlyAnExpectationThatContradictsOrRepeatsAnInferenceReplacesIt) {
  const auto inferred = [](const Fate& golden, const std::string& text) {
    const Script script = parse_script(text, "a.inputs", Lander::info());
    std::string all;
    for (const Expectation& one : inferred_intent(golden, Lander::info().roles, script.expectations,
                                                  expand(script.holds).size())) {
      all += one.text + ";";
    }
    return all;
  };
  const Fate finished{.finished = 9};
  EXPECT_EQ(inferred(finished, "1\nexpect sink > 0"), "never crashed;eventually landed;");
  EXPECT_EQ(inferred(finished, "1\nexpect not landed"), "never crashed;");
  EXPECT_EQ(inferred(finished, "1\nexpect never crashed"), "eventually landed;");
  EXPECT_EQ(inferred(finished, "1\nexpect eventually crashed"), "");
  EXPECT_EQ(inferred(finished, "1\nexpect never landed\n9"), "never crashed;");
  EXPECT_EQ(inferred(finished, "9\nexpect landed"), "never crashed;");
  for (const char* harmless : {"not landed", "not crashed", "crashed = 0", "eventually not landed",
                               "eventually not crashed"}) {
    EXPECT_EQ(inferred(finished, std::string("1\nexpect ") + harmless + "\n9"),
              "never crashed;eventually landed;")
        << harmless;
  }
  EXPECT_EQ(inferred(finished, "9\nexpect not crashed"), "never crashed;eventually landed;");
  EXPECT_EQ(inferred({.finished = 5, .finish_lapsed = true}, "9\nexpect not landed"),
            "never crashed;eventually landed;");
  EXPECT_EQ(inferred({.died = 4, .finished = 9}, "9\nexpect eventually crashed"),
            "eventually landed;");
  EXPECT_EQ(inferred({}, "1"), "never crashed;");
  EXPECT_EQ(inferred({.died = 4}, "1"), "");
}

}  // namespace
}  // namespace surefoot::testing
