// `surefoot conformance`, with full_client.py, and `surefoot client`.

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "engines/support.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::testing {
namespace {

struct PlantedFault {
  const char* fault;
  const char* check;
  const char* got;
};

constexpr PlantedFault kPlantedFaults[] = {
    {"never-connects", "connect", "before it connected"},
    {"no-version", "hello", "speaks protocol null"},
    {"capital-button", "describe", "'Jump'"},
    {"changing-level", "level", "other data"},
    {"wrong-role", "start", "'luck', which is no flag"},
    {"no-first-row", "rows", "7680 bytes, but must be 241 rows of 32"},
    {"bad-flag", "rows", "the flag 'dead' is 2"},
    {"unseeded", "determinism", "in a second process, 'luck'"},
    {"describing-moves", "determinism", "first asked to describe, 'x' is 1 at tick 0, and not 0"},
    {"ignores-inputs", "inputs", "nothing is held"},
    {"forgets-held", "continuing", "a request for each tick"},
    {"always-rows", "no-rows", "though 'rows' is false"},
    {"reversed", "rollouts", "must be 8 rows"},
    {"ignores-params", "params", "whichever parameter"},
    {"float32-params", "exact-params", "'x' is 1.1 at tick 1"},
    {"signed-seed", "seeds", "struct.error"},
    {"strict-less", "until", " <= "},
    {"has-is-equal", "until", "held has"},
    {"no-turning", "until-turns", "the rows end at tick 1,"},
    {"no-tolerance", "until-tolerance", "tolerance 2.5"},
    {"first-condition", "until-several", "the rows end at tick 240"},
    {"rounds-values", "exact-values", "x = 1.1000000000000003"},
    {"reads-once", "split", "struct.error"},
    {"drops-rest", "joined", "no answer"},
    {"small-buffer", "large", "AssertionError"},
    {"refuses-keys", "unknown-keys", "AssertionError"},
    {"takes-any-op", "unknown-op", "the reply {}"},
    {"lingers", "closing", "still runs"},
    {"leaky-restart", "from-start", "after a restart, 'x'"},
    {"keeps-first-seed", "second-start", "with seed 1, 'luck' is 0"},
    {"shared-snapshot", "snapshots", "from the snapshot of tick 0"},
    {"no-snapshot-0", "snapshots", "from the snapshot of tick 0"},
    {"late-release", "release", "KeyError: 2"},
    {"drawing-moves", "draw", "after drawing"},
    {"unknown-look", "draw", "'look': \"wall\" is none of"},
    {"ignores-goal", "spawn-and-goal", "without 'goal'"},
    {"one-blockout", "blockout", "the same level"},
    {"changing-audit", "audit", "dot, at tick 1"},
    {"negative-time", "timing", "'seconds' can't be -1"},
    {"timing-skips-ticks", "timing", "after a timed rollout"},
};

class Conformance : public InProject {
 protected:
  void plant(const std::string& fault) {
    std::filesystem::copy("harness/tests/engines/full_client.py", folder);
    const bool waits = fault == "drops-rest" || fault == "lingers";
    write(
        "surefoot.toml",
        fmt::format(
            "[game]\ncommand = ['/usr/bin/python3', '-S', 'full_client.py', '{}']\ntimeout = {}\n",
            fault, waits ? 3 : 60));
  }

  nlohmann::json checks(int exit) {
    const auto report = nlohmann::json::parse(run(exit, "conformance --json"));
    EXPECT_EQ(report["passed"], exit == 0);
    return report["checks"];
  }
};

TEST_F(Conformance, ARightClientPassesEveryCheckAndEachHasAPlantedFault) {
  plant("none");
  const std::string page = lower_case(read_file("docs/protocol.md"));
  std::set<std::string> planted;
  for (const PlantedFault& fault : kPlantedFaults) planted.insert(fault.check);
  std::set<std::string> names;
  for (const auto& check : checks(0)) {
    EXPECT_EQ(check["outcome"], "passed") << check;
    names.insert(check["name"]);
    const std::string section = check["section"];
    EXPECT_THAT(page, HasSubstr("# " + section.substr(section.find('#') + 1) + '\n'));
  }
  EXPECT_EQ(names, planted);
}

TEST_F(Conformance, TheTextSaysWhatToMendAndSkipsWhatDependsOnIt) {
  plant("wrong-role");
  const std::string report = run(1, "conformance .");
  EXPECT_THAT(report, HasSubstr("failed   start\n  expected: a list of fields"));
  EXPECT_THAT(report, HasSubstr("\n  see: docs/protocol.md#start\nskipped  rows: start must pass"));
}

TEST_F(Conformance, WhatIsNotTheClientsFaultIsAnError) {
  EXPECT_THAT(run(2, "conformance"), HasSubstr("has no surefoot.toml"));
  EXPECT_THAT(run(2, "conformance absent"), HasSubstr("absent: isn't a folder"));
  write("surefoot.toml", "");
  EXPECT_THAT(run(2, "conformance"), HasSubstr("names no program"));
}

class FaultyClient : public Conformance, public ::testing::WithParamInterface<PlantedFault> {};
INSTANTIATE_TEST_SUITE_P(, FaultyClient, ::testing::ValuesIn(kPlantedFaults), [](const auto& test) {
  std::string name = test.param.fault;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_P(FaultyClient, FailsTheCheckForItsFault) {
  plant(GetParam().fault);
  for (const auto& check : checks(1)) {
    if (check["name"] != GetParam().check) continue;
    ASSERT_EQ(check["outcome"], "failed") << check;
    EXPECT_THAT(check["got"].get<std::string>(), HasSubstr(GetParam().got));
    return;
  }
  FAIL() << "there is no such check";
}

using ClientFile = InProject;

TEST_F(ClientFile, IsWrittenAsItIsAndReplacesOnlyAnotherVersionOfItself) {
  const std::string python = read_file("harness/clients/surefoot.py");
  EXPECT_EQ(run(0, "client python"), python);
  EXPECT_EQ(run(0, "client lua"), read_file("harness/clients/surefoot.lua"));
  EXPECT_THAT(run(2, "client ruby"), HasSubstr("none for 'ruby'"));

  write("surefoot.py", python.substr(0, python.size() / 2));
  run(0, "client python -o surefoot.py");
  EXPECT_EQ(read("surefoot.py"), python);
  EXPECT_THAT(run(2, "client lua -o surefoot.py"), HasSubstr("would be lost"));
  write("game.py", "import surefoot\n");
  EXPECT_THAT(run(2, "client python -o game.py"), HasSubstr("would be lost"));
  EXPECT_EQ(read("game.py"), "import surefoot\n");
}

}  // namespace
}  // namespace surefoot::testing
