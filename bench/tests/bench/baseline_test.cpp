#include "support.hpp"

namespace surefoot::testing {
namespace {

/// `high` has 50 ticks, and so 100 looks.
class BenchBaseline : public Bench {
 protected:
  /// As release 0.1.0 wrote it, without the keys that aren't read.
  std::string old_baseline(const std::string& counts, int ticks = 50) {
    return files.write(
        "old.json",
        fmt::format(R"({{"runs": [{{"tuning": "recorded", "ticks": {}, "counts": {}}}]}})", ticks,
                    counts));
  }

  std::string baseline_of(std::vector<std::string> words) {
    words.emplace_back("--json");
    return files.write("new.json", bench<CountingLander>(words).out);
  }

  static Outcome check(const std::string& baseline, std::vector<std::string> words) {
    words.insert(words.end(), {"--benchmark_repetitions=1", "--baseline", baseline});
    return bench<CountingLander>(words);
  }
};

TEST_F(BenchBaseline, PassesTheSameRun) {
  const Outcome outcome = check(baseline_of({high}), {high});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(says(outcome.out, "Passed: no count"));
}

TEST_F(BenchBaseline, AllowsACountToGrowByTheLimitAndNoMore) {
  EXPECT_EQ(check(old_baseline(R"({"looks": 101})"), {high}).exit, 0);
  EXPECT_EQ(check(old_baseline(R"({"looks": 99})"), {high}).exit, 1);
  const std::string fewer = old_baseline(R"({"looks": 80})");
  EXPECT_EQ(check(fewer, {high, "--max-slowdown", "25%"}).exit, 0);
  const Outcome outcome = check(fewer, {high, "--max-slowdown", "24.9"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "looks rose from 80 to 100, by 25.0%"));
  EXPECT_TRUE(says(outcome.err, "doesn't say which run"));
}

TEST_F(BenchBaseline, FailsACountThatWasZeroAtAnyLimit) {
  const Outcome outcome =
      check(old_baseline(R"({"looks": 0})"), {high, "--max-slowdown", "1e9", "--json"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["passed"], false);
}

TEST_F(BenchBaseline, FailsARunThatIsCheaperForDyingSooner) {
  const Outcome outcome = check(baseline_of({low}), {low, "--set", "world.gravity=4"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "has 2 ticks before death or the finish, and the baseline has 9"));
}

TEST_F(BenchBaseline, CountsThePartThatItWasMadeOf) {
  const std::vector<std::string> own{low, "--tuning", "moon", "--tuning", "mars"};
  std::vector<std::string> shared = own;
  shared.emplace_back("--shared");
  EXPECT_EQ(check(baseline_of(own), shared).exit, 0);
  EXPECT_EQ(check(baseline_of(shared), own).exit, 0);
}

TEST_F(BenchBaseline, FailsARunThatChangedBeyondTheSharedPart) {
  const std::vector<std::string> words{low, "--tuning", "moon", "--tuning", "mars", "--shared"};
  auto json = nlohmann::json::parse(read_file(baseline_of(words)));
  ASSERT_GT(json["runs"][0]["own_ticks"], json["runs"][0]["ticks"]);
  json["runs"][0]["own_ticks"] = 49;
  const Outcome outcome = check(files.write("longer.json", json.dump()), words);
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_TRUE(says(outcome.out, "the baseline has 49"));
}

TEST_F(BenchBaseline, WarnsOfATuningThatIsLeftOut) {
  const std::string both = baseline_of({high, "--tuning", "moon", "--tuning", "mars"});
  EXPECT_TRUE(says(check(both, {high, "--tuning", "moon"}).err, "'mars' isn't checked"));
}

TEST_F(BenchBaseline, RefusesOneOfAnotherRunOrTuning) {
  const std::string baseline = baseline_of({high});
  files.write("higher.txt", "20000000");
  for (const char* script : {"level ../high.txt\n50 lamp\n", "level ../higher.txt\n50\n"}) {
    refuses(check(baseline, {record("other", script)}), "is of other inputs");
  }
  refuses(check(baseline, {high, "--seed", "1"}), "is of other inputs");
  refuses(check(baseline, {high, "--tuning", "mars"}), "no run under the tuning 'mars'");
  refuses(check(baseline, {high, "--repair"}), "without --repair");
}

TEST_F(BenchBaseline, RefusesOneWithNothingToCompare) {
  refuses(check(old_baseline("{}"), {high}), "has no counts");
  refuses(check(old_baseline(R"({"peeks": 1})"), {high}), "'peeks', which the game doesn't");
  refuses(bench({high, "--baseline", old_baseline(R"({"looks": 100})")}), "which the game doesn't");
  for (const char* counts : {R"({"looks": -1})", R"({"looks": null})", R"({"looks": 1e99})"}) {
    refuses(check(old_baseline(counts), {high}), "no count");
  }
  refuses(check(files.write("bad.json", R"({"runs": []})"), {high}), "has no runs");
  for (const char* text : {"", "[]", R"({"benchmarks": []})", R"({"runs": [1]})"}) {
    refuses(check(files.write("bad.json", text), {high}), "isn't a report");
  }
  refuses(check(files.path("gone.json"), {high}), "gone.json");
}

TEST_F(BenchBaseline, WarnsThatItPlaysTheRecordedTuningAfterARetune) {
  const std::string baseline = baseline_of({high});
  retune("0.3");
  EXPECT_TRUE(says(check(baseline, {high}).err, "name today's with --tuning"));
}

}  // namespace
}  // namespace surefoot::testing
