#include "bench/report.hpp"
#include "support.hpp"

namespace surefoot::testing {
namespace {

TEST_F(Bench, ReportsEachTuningInOrderWithItsRatioToTheFirst) {
  const Outcome outcome = bench({high, "--tuning", "mars", "--tuning", "moon", "--json"});
  const auto runs = runs_of(outcome);
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[0]["tuning"], "mars");
  EXPECT_EQ(runs[1]["tuning"], "moon");
  EXPECT_EQ(runs[1]["ticks"], 50);
  EXPECT_DOUBLE_EQ(runs[1]["ratio"].get<double>(), runs[1]["ticks_per_second"].get<double>() /
                                                       runs[0]["ticks_per_second"].get<double>());
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Bench, CountsOnlyTicksUpToDeathOrTheFinishAndWarnsWhenTheyDiffer) {
  // It has fallen g n (n + 1) / 2 after n ticks, which reaches 10 at n = 9 for 0.25 and 6 for 0.5.
  const Outcome outcome = bench({low, "--tuning", "moon", "--tuning", "mars", "--json"});
  const auto runs = runs_of(outcome);
  EXPECT_EQ(runs[0]["ticks"], 9);
  EXPECT_EQ(runs[1]["ticks"], 6);
  EXPECT_TRUE(says(outcome.err, "9 under moon, 6 under mars"));
  EXPECT_TRUE(says(outcome.err, "give --shared or --repair"));
  EXPECT_TRUE(says(outcome.err, "record a longer run"));
  EXPECT_EQ(runs_of(bench({low, "--set", "world.gravity=4", "--json"}))[0]["ticks"], 2);
}

TEST_F(Bench, CountsTheWorkOfTicksAndNotOfStarting) {
  const auto runs = runs_of(bench<CountingLander>({low, "--json"}));
  EXPECT_EQ(runs[0]["counts"]["looks"], 18);
  EXPECT_EQ(runs[0]["per_tick"]["looks"], 2.0);
}

TEST_F(Bench, NeedsNoFileButTheReplay) {
  std::filesystem::remove(files.path("low.txt"));
  std::filesystem::remove(files.path("tuning.toml"));
  EXPECT_EQ(runs_of(bench({low, "--json"}))[0]["ticks"], 9);
  EXPECT_EQ(runs_of(bench({low, "--tuning", "mars", "--json"}))[0]["ticks"], 6);
}

TEST_F(Bench, RefusesWhatItCannotTime) {
  refuses(bench({record("empty", "level ../low.txt\n")}), "has no tick");
  refuses(bench({low, "--tuning", "moon", "--tuning", "marz"}), "marz");
  refuses(bench({files.path("gone.replay")}), "gone.replay");
  refuses(run_cli(game_type<Lander>(), {"bench", low, "--seconds", "0"}, {bench_command()}),
          "above 0");
  refuses(bench({low, "--benchmark_repetitions=0"}), "--benchmark_repetitions");
  refuses(bench({low, "--benchmark_out_format=csv"}), "only be json");
}

TEST_F(Bench, GivesEachTuningStatisticsOfItsOwn) {
  const auto runs =
      runs_of(bench<CountingLander>({high, "--tuning", "mars", "--tuning", "moon", "--json"}));
  ASSERT_EQ(runs.size(), 2);
  for (const auto& run : runs) {
    const double slowest = run["slowest"];
    const double median = run["ticks_per_second"];
    const double fastest = run["fastest"];
    EXPECT_TRUE(0 < slowest && slowest <= median && median <= fastest) << run;
    EXPECT_EQ(run["repetitions"], 9);
  }
}

TEST(BenchOfARuntimeGame, TimesTheTicksUpToTheFinishWithAndWithoutSnapshots) {
  for (const bool snapshots : {true, false}) {
    const auto engine = std::make_shared<RuntimeEngine>("elf", snapshots);
    const GameType game = game_of(engine);
    Scratch files;
    files.write("far.level", "spawn 0 0 solid -99 0 99999 9 goal 8000 -50 9000 1");
    const std::string script = files.write("run.inputs", "level far.level\n3000 elf_east\n");
    const std::string replay = files.path("run.replay");
    ASSERT_EQ(run_cli(game, {"record", script, "-o", replay}).exit, 0);

    engine->traffic = {};
    const Outcome outcome =
        run_cli(game, {"bench", replay, "--seconds", "0.005", "--json"}, {bench_command()});
    ASSERT_EQ(outcome.exit, 0) << outcome.err;
    // The goal is 8000 px away, at 4 px a tick. One pass counts, and nine or more are timed.
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["runs"][0]["ticks"], 2000);
    EXPECT_EQ(engine->traffic.ticks % 2000, 0);
    EXPECT_GE(engine->traffic.ticks, 10 * 2000);
    EXPECT_GT(engine->traffic.ticks, 100 * engine->traffic.calls);
  }
}

TEST_F(Bench, SharedCutsEveryTuningToTheShortestRun) {
  const Outcome outcome =
      bench<CountingLander>({low, "--tuning", "moon", "--tuning", "mars", "--shared", "--json"});
  for (const auto& run : runs_of(outcome)) {
    EXPECT_EQ(run["ticks"], 6);
    EXPECT_EQ(run["counts"]["looks"], 12);
  }
  EXPECT_TRUE(says(outcome.err, "all are timed on the first 6"));
}

TEST_F(Bench, NeverWritesOverASourceButReplacesItsOwnOutput) {
  const std::string report = files.write("report.json", bench<CountingLander>({low, "--json"}).out);
  for (const std::string& source :
       {low, files.path("tuning.toml"), files.path("tests/low.inputs"), report}) {
    const std::string before = read_file(source);
    refuses(bench({low, "--benchmark_out=" + source}), "would be lost");
    EXPECT_EQ(read_file(source), before);
  }
  const std::string baseline = files.write("baseline", read_file(report));
  refuses(bench<CountingLander>({low, "--baseline", baseline, "--benchmark_out=" + baseline}),
          "--benchmark_out");
  refuses(bench({low, "--benchmark_out=" + low + "/out.json"}), "out.json");
  const std::string out = files.path("new/out.json");
  EXPECT_EQ(bench({low, "--benchmark_out=" + out}).exit, 0);
  EXPECT_EQ(bench({high, "--benchmark_out", out}).exit, 0);
  EXPECT_TRUE(says(read_file(out), "high/recorded"));
}

TEST_F(Bench, WritesJsonWithACountOfZero) {
  struct IdleLander : Lander {
    using Lander::Lander;
    [[nodiscard]] std::vector<Counter> counters() const { return {{"name", 0}}; }
  };
  ASSERT_EQ(bench<IdleLander>({high, "--benchmark_out=" + files.path("out.json")}).exit, 0);
  const auto first = nlohmann::json::parse(read_file(files.path("out.json")))["benchmarks"][0];
  EXPECT_EQ(first["name"], "high/recorded");
  EXPECT_EQ(first["name_per_tick"], 0);
}

TEST_F(Bench, DoubtsAGameWhoseSnapshotsMissSomething) {
  struct ForgetfulLander : Lander {
    using Lander::Lander;
    [[nodiscard]] int save() const { return 0; }
    void restore(const int& /*state*/) {}
  };
  EXPECT_TRUE(says(bench<ForgetfulLander>({high}).err, "plays differently"));
  refuses(bench<ForgetfulLander>(
              {high, "--tuning", "moon", "--tuning", "mars", "--max-slowdown", "1000"}),
          "plays differently");
}

TEST(Measurements, PrintAsATable) {
  const std::vector<Measurement> measurements{
      {"a", std::vector<Input>(200), {{"sweeps", 300}}, {.median = 2e6, .spread = 0.012}},
      {"b.toml", std::vector<Input>(50), {{"sweeps", 100}}, {.median = 5e5, .spread = 0.1}}};
  EXPECT_EQ(bench_text({.measurements = measurements}),
            "tuning  ticks   ticks/s   spread  ratio  sweeps/tick\n"
            "a         200    2.00 M   +-1.2%  1.00x        1.500\n"
            "b.toml     50  500.00 k  +-10.0%  0.25x        2.000\n");
}

}  // namespace
}  // namespace surefoot::testing
