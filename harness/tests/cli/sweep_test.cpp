#include "surefoot/harness/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "cli/check_support.hpp"

namespace surefoot::testing {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

/// Walks `pace.length` a tick, or twice that in boots, and falls down the hole at x = its level.
class Strider {
 public:
  explicit Strider(const Setup& setup)
      : pace_(setup.params.at("pace.length") * (1 + setup.params.at("pace.boots"))),
        hole_(parse_number(setup.level, "the level")) {}

  static const GameInfo& info() {
    static constexpr std::array<std::string_view, 2> kHats{"none", "cap"};
    static const GameInfo game{
        .name = "strider",
        .params = {{.key = "pace.length", .initial = 5, .min = -100, .max = 100},
                   {.key = "pace.boots", .kind = ParamKind::kFlag},
                   {.key = "hat.kind", .kind = ParamKind::kChoice, .choices = kHats},
                   {.key = "hat.size", .kind = ParamKind::kInteger, .only_when = "hat.kind=cap"}},
        .roles = {.dead = "dead"},
        .independent = true};
    return game;
  }

  static std::string load_level(const LevelRequest& request, Warnings& warnings) {
    ++loads;
    warnings.push_back(request.path.filename().string() + ": has a hole");
    return request.path.stem().string();
  }

  void step(Input /*input*/) { x_ += x_ == hole_ ? 0 : pace_; }

  void observe(Fields& fields) const {
    fields("x", x_);
    fields("dead", x_ == hole_);
  }

  static inline std::atomic<int> loads;

 private:
  double pace_;
  double hole_;
  double x_ = 0;
};

/// A pace breaks a test if it divides that test's hole: 12 or 14.
class SweepCommand : public LanderProject {
 protected:
  SweepCommand() {
    files.write("surefoot.toml", "");
    record<Strider>("twelve", "level ../12.hole\n20\n");
    record<Strider>("fourteen", "level ../14.hole\n20\n");
  }

  Words sweep_of(Words options) {
    options.insert(options.begin(), {"sweep", tests});
    return options;
  }
  Outcome sweep(const Words& options) { return run<Strider>(sweep_of(options)); }
  Json report(const Words& options) { return json_of<Strider>(sweep_of(options)); }

  /// Checks every row against a `test` of its own, and returns the verdicts that were seen.
  template <class G>
  std::set<std::string> expect_brute_force(const Words& axes, const Words& shared,
                                           std::size_t rows) {
    Words words = sweep_of(shared);
    for (const std::string& axis : axes) words.insert(words.end(), {"--vary", axis});
    const Json swept = json_of<G>(words);
    EXPECT_EQ(swept["rows"].size(), rows);
    std::set<std::string> seen;
    for (const Json& row : swept["rows"]) {
      Words plain{"test", tests};
      plain.insert(plain.end(), shared.begin(), shared.end());
      for (const auto& [key, value] : row["values"].items()) {
        plain.insert(plain.end(), {"--set", key + "=" + value.dump()});
      }
      const Json tested = json_of<G>(plain);
      Json verdicts;
      for (const Json& test : tested["tests"]) {
        verdicts[test["name"].get<std::string>()] = test["verdict"];
        seen.insert(test["verdict"].get<std::string>());
      }
      EXPECT_EQ(row["verdicts"], verdicts) << row["values"];
    }
    return seen;
  }

  void use_the_lander() {
    std::filesystem::remove_all(tests);
    record("fall", "level ../low.txt\n20\n");
    record("brake", "level ../low.txt\n5\n3 burn\n20\n");
    files.write("tests/hover.inputs", "level ../low.txt\n9 burn\nexpect altitude > 5\n");
  }
};

std::vector<double> values_of(const std::string& values) {
  return parse_sweep_grid(Strider::info(), Words{"pace.length=" + values}).axes.at(0).values;
}

TEST(SweepValues, LandOnTheDecimalsThatOneWouldType) {
  EXPECT_EQ(values_of("0.1:0.3:0.1"), (std::vector{0.1, 0.2, 0.3}));
  const std::vector<double> values = values_of("-9.99:9.99:0.03");
  ASSERT_EQ(values.size(), 667U);
  for (int i = 0; i < 667; ++i)
    EXPECT_EQ(values[i], std::stod(std::to_string(3 * i - 999) + "e-2"));
}

TEST(SweepValues, AlwaysIncludeBothEndsOnce) {
  EXPECT_EQ(values_of("0:10:4"), (std::vector<double>{0, 4, 8, 10}));
  EXPECT_EQ(values_of("3:3:1"), (std::vector<double>{3}));
  EXPECT_EQ(values_of("0:1:1e300"), (std::vector<double>{0, 1}));
  EXPECT_EQ(values_of("0:1:0.3333333333333333").size(), 4U);
}

TEST(SweepValues, RiseOrFall) {
  for (const char* falling : {"3:1:1", "3:1:-1", "3,2,1"}) {
    EXPECT_EQ(values_of(falling), (std::vector<double>{3, 2, 1})) << falling;
  }
  EXPECT_EQ(values_of("2, 3, 1"), (std::vector<double>{1, 2, 3}));
}

TEST_F(SweepCommand, EqualsALoopOfTests) {
  EXPECT_EQ(expect_brute_force<Strider>({"pace.length=1:8:0.5", "pace.boots=false,true"}, {}, 30),
            (std::set<std::string>{"identical", "drifted", "broken"}));
}

TEST_F(SweepCommand, EqualsALoopOfTestsInAnotherGameWithOverrides) {
  use_the_lander();
  EXPECT_EQ(expect_brute_force<Lander>({"world.gravity=0.05:0.85:0.2", "engine.thrust=1:0:0.5"},
                                       {"--set", "legs.safe_sink=2.5"}, 15),
            (std::set<std::string>{"identical", "new", "drifted", "broken"}));
}

TEST_F(SweepCommand, NamesEachRangeAndTheTestsThatLimitIt) {
  const Outcome outcome = sweep({"--vary", "pace.length=4:11:1"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(outcome.out,
            "pace.length  verdicts\n"
            "4            1 broken (twelve), 1 drifted\n"
            "5            2 identical\n"
            "6            1 broken (twelve), 1 drifted\n"
            "7            1 broken (fourteen), 1 drifted\n"
            "8 to 11      2 drifted\n"
            "\n"
            "Every intent holds for:\n"
            "  pace.length 5\n"
            "    at 4, twelve breaks: now dies at tick 3\n"
            "    at 6, twelve breaks: now dies at tick 2\n"
            "  pace.length 8 to 11\n"
            "    at 7, fourteen breaks: now dies at tick 2\n"
            "    nothing higher was tried\n"
            "\n"
            "8 rows of 2 tests: every intent holds in 5\n");
  const Json ranges = report({"--vary", "pace.length=4:11:1"})["ranges"];
  EXPECT_EQ(ranges.at(1), Json::parse(R"({"key": "pace.length", "from": 8, "to": 11, "with": {},
      "below": {"value": 7, "causes": {"fourteen": "now dies at tick 2"}}, "above": null})"));
  EXPECT_EQ(report({"--vary", "pace.length=11:4:1"})["ranges"], ranges);
}

TEST_F(SweepCommand, MapsAGridAndFollowsEachKeyFromTheRoomiestRow) {
  EXPECT_EQ(sweep({"--vary", "pace.boots=false,true", "--vary", "pace.length=2:8:1"}).out,
            "            pace.length\n"
            "pace.boots  2 3 4 5 6 7 8\n"
            "     false  A b b = b a .\n"
            "      true  b b . . b a .\n"
            "\n"
            "  =  every test is identical\n"
            "  .  every intent holds\n"
            "  a  fourteen is broken\n"
            "  A  fourteen is broken, and others too\n"
            "  b  twelve is broken\n"
            "\n"
            "There is most room at pace.boots=false pace.length=5.\n"
            "Varying one key from there, every intent holds for:\n"
            "  pace.boots false, true\n"
            "  pace.length 5\n"
            "    at 4, twelve breaks: now dies at tick 3\n"
            "    at 6, twelve breaks: now dies at tick 2\n"
            "  pace.length 8\n"
            "    at 7, fourteen breaks: now dies at tick 2\n"
            "    nothing higher was tried\n"
            "\n"
            "14 rows of 2 tests: every intent holds in 5\n");
  // In boots, everything from 8 to 12 holds.
  EXPECT_EQ(
      report({"--vary", "pace.length=2:12:1", "--vary", "pace.boots=false,true"})["most_room"],
      (Json{{"pace.length", 10}, {"pace.boots", true}}));
}

TEST_F(SweepCommand, ShardsAddUpAndClaimNoRange) {
  const std::string axis = "pace.length=1:7:1";
  std::vector<Json> rows;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    const Json part = report({"--vary", axis, "--shard", shard});
    EXPECT_TRUE(part["ranges"].is_null());
    rows.insert(rows.end(), part["rows"].begin(), part["rows"].end());
  }
  std::ranges::sort(rows, {}, [](const Json& row) { return row["index"].get<int>(); });
  EXPECT_EQ(Json(rows), report({"--vary", axis})["rows"]);

  const Outcome all_broken = sweep({"--vary", axis, "--shard", "3/3"});
  EXPECT_EQ(all_broken.exit, 0);
  EXPECT_TRUE(says(all_broken.out, "Shard 3/3 has 2 of the 7 rows"));
  EXPECT_TRUE(says(all_broken.out, "\n3            1 broken"));
  EXPECT_EQ(sweep({"--vary", axis, "--shard", "9/9"}).exit, 0);
}

TEST_F(SweepCommand, LoadsEachLevelOnceAndGivesTheSameOnAnyNumberOfThreads) {
  const auto with_jobs = [&](const char* jobs) {
    Strider::loads = 0;
    const Outcome outcome = sweep({"--vary", "pace.length=0:14:0.25", "--json", "-j", jobs});
    EXPECT_EQ(Strider::loads, 2);
    EXPECT_EQ(outcome.err, "warning: 12.hole: has a hole\nwarning: 14.hole: has a hole\n");
    return outcome.out;
  };
  EXPECT_EQ(with_jobs("1"), with_jobs("8"));
}

TEST_F(SweepCommand, TheAnswerIsNoOnlyIfNoValueHolds) {
  const Outcome outcome = sweep({"--vary", "pace.length=2,6,7"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "at pace.length=6, twelve breaks"));
  EXPECT_EQ(sweep({"--vary", "pace.length=2,6,7", "--filter", "twelve"}).exit, 0);
}

TEST_F(SweepCommand, ATestThatCannotRunIsReportedOnceAndTheOthersStillRun) {
  files.write("tests/bad.inputs", "level ../12.hole\n3 sideways\n");
  const Outcome outcome = sweep({"--vary", "pace.length=8:11:1"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_TRUE(says(outcome.err, "bad.inputs:2"));
  EXPECT_EQ(outcome.err.find("error:"), outcome.err.rfind("error:"));
  EXPECT_TRUE(says(outcome.out, "1 error (bad), 2 drifted"));
}

TEST_F(SweepCommand, AnOverrideReachesOnlyTheTuningsThatHaveItsKey) {
  record<Strider>("capped", "level ../12.hole\nset hat.kind=cap\n20\n");
  const auto retuned = [&](Words words) {
    words.insert(words.begin(), {"test", tests, "--set", "hat.size=3"});
    std::vector<std::string> names;
    const Json tested = json_of<Strider>(words);
    for (const Json& test : tested["tests"]) {
      EXPECT_EQ(test["verdict"], "identical");
      for (const Json& change : test["tuning_changes"]) {
        if (change["key"] == "hat.size" && change["after"] == "3") names.push_back(test["name"]);
      }
    }
    return names;
  };
  EXPECT_EQ(retuned({}), (Words{"capped"}));
  EXPECT_EQ(retuned({"--set", "hat.kind=cap"}), (Words{"capped", "fourteen", "twelve"}));

  const Outcome outcome = sweep({"--vary", "hat.size=1,2"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_TRUE(says(outcome.err, "warning: --vary: hat.size applies only when hat.kind=cap"));
}

TEST_F(SweepCommand, AnOverrideThatNoSelectedTestHasIsAnError) {
  record<Strider>("capped", "level ../12.hole\nset hat.kind=cap\n20\n");
  const auto test = [&](Words words) {
    words.insert(words.begin(), {"test", tests, "--set", "hat.size=3"});
    return run<Strider>(words);
  };
  EXPECT_EQ(test({"--shard", "2/3"}).exit, 0);
  EXPECT_EQ(test({"--filter", "twelve", "--set", "hat.kind=cap"}).exit, 0);
  EXPECT_EQ(sweep({"--filter", "twelve", "--vary", "hat.kind=cap", "--set", "hat.size=3"}).exit, 0);
  for (const Outcome& outcome :
       {test({"--filter", "twelve"}), sweep({"--filter", "twelve", "--vary", "hat.size=1,2"}),
        sweep({"--filter", "twelve", "--vary", "pace.length=8,9", "--set", "hat.size=3"})}) {
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_TRUE(says(outcome.err, "hat.size applies only when hat.kind=cap, which is so in none"));
  }
}

TEST_F(SweepCommand, RefusesValuesThatMakeNoSense) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"pace.length"}, "has no values"},
      {{"pace.length=1:2"}, "three numbers"},
      {{"pace.length=1:2:0"}, "the step is 0"},
      {{"pace.length=1:2:-1"}, "the step is negative"},
      {{"pace.length=1:101:1"}, "-100 to 100"},
      {{"pace.length=1,2,1"}, "1 is listed twice"},
      {{"pace.lenght=1,2"}, "did you mean 'pace.length'?"},
      {{"pace.length=1,2", "Pace.Length=3"}, "varied twice"},
      {{"hat.kind=0:1:1"}, "none or cap"},
      {{"hat.size=1:2:0.5"}, "whole number"},
      {{"pace.length=0:1:1e-320"}, "limit of 100000"},
      {{"pace.length=0:1:0.001", "hat.size=1:100:1"}, "100100 rows"}};
  for (const auto& [axes, message] : cases) {
    Words options;
    for (const std::string& axis : axes) options.insert(options.end(), {"--vary", axis});
    const Outcome outcome = sweep(options);
    EXPECT_EQ(outcome.exit, 2) << message;
    EXPECT_TRUE(says(outcome.err, message));
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace
}  // namespace surefoot::testing
