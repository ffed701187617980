// The built executable with the built-in game, run from the root of the repository.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/desktop.hpp"

namespace surefoot::testing {
namespace {

using ::testing::HasSubstr;

/// What the command prints. `environment` is `NAME=VALUE`.
std::string run(int exit, std::vector<std::string> words,
                const std::string& environment = "NO_COLOR=1") {
  words.insert(words.begin(), {environment, SUREFOOT_EXECUTABLE});
  Process process(words);
  EXPECT_EQ(process.wait(), exit) << process.out() << process.err();
  return process.out();
}

TEST(EditedMaps, OnlyAMovedPlatformChangesTestsAndOnlyThoseOfItsLevel) {
  Scratch project;
  std::filesystem::copy("replays/corpus", project.path(), std::filesystem::copy_options::recursive);
  const auto edit = [&](const std::string& from, const std::string& to) {
    std::string map = read_file(project.path("levels/quarry.tmx"));
    project.write("levels/quarry.tmx", map.replace(map.find(from), from.size(), to));
  };
  edit("0,0,4,", "4,3,1,");
  run(0, {"test", project.path("tests/maps")});

  edit(R"(x="416" y="160")", R"(x="420" y="164")");
  run(0, {"test", project.path("tests/maps"), "--filter", "tower-*"});
  EXPECT_THAT(run(1, {"test", project.path("tests/maps/quarry-lift.inputs"), "--json"}),
              ::testing::ContainsRegex(R"("changed":\s*\[\s*"level"\s*\])"));
}

class EitherBody : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string shape() { return "body.shape=" + GetParam(); }

  /// Writes `<name>.inputs` on flat ground, and returns the path of its recording.
  std::string record(const std::string& name, const std::string& inputs) {
    files.write("flat.toml", "spawn = [0, 0]\n[[solid]]\nrect = [-100, 0, 9000, 16]\n");
    const std::string script =
        files.write(name + ".inputs", "level flat.toml\nset " + shape() + "\n" + inputs);
    std::string replay = files.path(name + ".replay");
    run(0, {"record", script, "-o", replay});
    return replay;
  }

  Scratch files;
};

INSTANTIATE_TEST_SUITE_P(, EitherBody, ::testing::Values("box", "capsule"),
                         [](const auto& test) { return test.param; });

TEST_P(EitherBody, WhatIsInFreshMemoryChangesNoByteOfARecording) {
  for (const std::string name : {"playground", "top-down", "perils/attack"}) {
    const auto bytes_with = [&](const std::string& fill) {
      const std::string replay = files.path(fill + ".replay");
      run(0, {"record", "replays/corpus/tests/" + name + ".inputs", "--set", shape(), "-o", replay},
          "MALLOC_PERTURB_=" + fill);
      return read_file(replay);
    };
    EXPECT_TRUE(bytes_with("1") == bytes_with("165")) << name;
  }
}

TEST_P(EitherBody, DiffReportsAMismatchOnTheLastTick) {
  const std::string runs = record("runs", "100 right\n");
  const std::string jumps = record("jumps", "99 right\n1 right jump\n");
  run(0, {"diff", runs, runs});
  EXPECT_THAT(run(1, {"diff", runs, jumps}), HasSubstr("first difference at tick 100"));
}

TEST_P(EitherBody, TestReportsAMismatchOnTheLastTick) {
  const std::string jumps = record("jumps", "99 right\n1 right jump\n");
  run(0, {"test", jumps});
  EXPECT_THAT(run(1, {"test", jumps, "--set", "jump.speed=420.000001"}),
              HasSubstr("first difference at tick 100"));
}

TEST_P(EitherBody, ARunThroughThePlaygroundSurvivesRewinding) {
  const std::string replay = files.path("run.replay");
  run(0, {"record", "replays/corpus/tests/playground.inputs", "--set", shape(), "-o", replay});
  EXPECT_THAT(run(0, {"verify", replay, "--rewind"}), HasSubstr("1 identical"));
}

TEST(ParameterReference, IsCurrent) {
  const std::string page = read_file("docs/parameters.md");
  EXPECT_EQ(page.substr(page.find("\n### ") + 1), run(0, {"params", "--markdown"}))
      << "To regenerate it:\n  sed -i '/^### /,$d' docs/parameters.md && "
         "build/surefoot params --markdown >> docs/parameters.md";
}

}  // namespace
}  // namespace surefoot::testing
