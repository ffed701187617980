#include "explore/support.hpp"
#include "support/regex.hpp"

namespace surefoot::testing {
namespace {

class Conditions : public SearchTest {
 protected:
  void SetUp() override { level(pit_room(20)); }

  /// On the first tick of a jump from 40,400.
  bool holds(const std::string& condition) { return passes("1 jump\nexpect " + condition + "\n"); }

  std::string error_of(const std::string& condition) {
    const Outcome outcome = run({"test", script("expect " + condition + "\n")});
    EXPECT_EQ(outcome.exit, 2) << condition;
    EXPECT_THAT(outcome.err, HasSubstr("it.inputs:2: "));
    return outcome.err;
  }
};

TEST_F(Conditions, NotBindsTighterThanAndWhichBindsTighterThanOr) {
  const std::array<const char*, 2> terms{"x > 50", "x < 50"};
  for (unsigned bits = 0; bits < 8; ++bits) {
    const bool a = (bits & 1U) != 0;
    const bool b = (bits & 2U) != 0;
    const bool c = (bits & 4U) != 0;
    const auto with_terms = [&](const char* form) {
      return holds(fmt::format(fmt::runtime(form), terms.at(a ? 1 : 0), terms.at(b ? 1 : 0),
                               terms.at(c ? 1 : 0)));
    };
    EXPECT_EQ(with_terms("{} or not {} and {}"), a || (!b && c)) << bits;
    EXPECT_EQ(with_terms("NOT ({} Or {}) and ({})"), !(a || b) && c) << bits;
  }
}

TEST_F(Conditions, InsideIncludesItsEdges) {
  EXPECT_TRUE(holds("inside 40,390,10,10"));
  EXPECT_TRUE(holds("inside 30, 390, 10, 10 and not on_floor"));
  EXPECT_FALSE(holds("inside 40.5,390,10,10"));
  EXPECT_FALSE(holds("inside 30,380,20,12"));
}

TEST_F(Conditions, CompareWithFieldsAndTuningKeys) {
  EXPECT_TRUE(holds("x < y and vy < -y and on_floor = on_wall"));
  EXPECT_FALSE(holds("x > y"));
  EXPECT_TRUE(holds("vy = -jump.speed"));
  EXPECT_FALSE(holds("vy = jump.speed"));
  EXPECT_FALSE(holds("vy = nan"));
}

TEST_F(Conditions, AKeyFollowsARetuneWhereANumberDoesNot) {
  const auto exit_of = [&](const std::string& speed) {
    const std::string path = script("1 jump\nexpect vy = " + speed + "\n");
    EXPECT_EQ(run({"test", path, "--update"}).exit, 0);
    return run({"test", path, "--allow-drift", "--set", "jump.speed=395"}).exit;
  };
  EXPECT_EQ(exit_of("-jump.speed"), 0);
  EXPECT_EQ(exit_of("-420"), 1);
}

TEST_F(Conditions, TermsOfEventuallyMustHoldOnOneTick) {
  EXPECT_TRUE(passes("30 right\nexpect eventually x < 50\nexpect eventually x > 100\n"));
  EXPECT_FALSE(passes("30 right\nexpect eventually x < 50 and x > 100\n"));
}

TEST_F(Conditions, AFailureShowsEveryFieldThatItNames) {
  EXPECT_THAT(run({"test", script("expect x > 50 or y < 0\n")}).out,
              ContainsPattern("x is 40.*y is 400"));
}

TEST_F(Conditions, MistakesAreNamed) {
  EXPECT_THAT(error_of("vy = -jump.sped"), HasSubstr("jump.speed"));
  EXPECT_THAT(error_of("on_floor or ded"), HasSubstr("'dead'"));
  EXPECT_THAT(error_of("x < on_floor"), HasSubstr("different kinds"));
  for (const char* broken : {"(on_floor", "on_floor)", "on_floor and", "or on_floor", "()",
                             "inside 1,2,3", "on_floor on_wall"}) {
    error_of(broken);
  }
  error_of(std::string(100'000, '(') + "on_floor");
}

TEST_F(Conditions, ARepairDoesNotEditAwayABrokenLimitInsideACompoundLine) {
  level(wall_room(kJumpHeight + 3));
  for (const char* limit : {"never x > 420 and y < 400", "never inside 420,0,400,400",
                            "x < 420 and on_floor", "not (x > 420 or dead)"}) {
    const std::string path =
        script(fmt::format("70 right\n40 right jump\n40 right\nexpect {}\n", limit));
    ASSERT_EQ(run({"test", path, "--update"}).exit, 0) << limit;
    EXPECT_EQ(run({"test", path, "--set", "jump.speed=460", "--repair", "--allow-drift"}).exit, 1)
        << limit;
  }
}

}  // namespace
}  // namespace surefoot::testing
