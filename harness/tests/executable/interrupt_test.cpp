// Signals sent to the built executable while it writes.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/desktop.hpp"

namespace surefoot::testing {
namespace {

using ::testing::UnorderedElementsAre;

/// A test runner that was started in the background hands down an ignored SIGINT.
constexpr const char* kAsInATerminal = "--default-signal=INT,TERM,HUP";

class Interrupted : public ::testing::TestWithParam<int> {
 protected:
  Interrupted() {
    folder.write("flat.toml", "spawn = [0, 0]\n[[solid]]\nrect = [-50, 0, 99, 9]\n");
  }

  void write_script(const std::string& name, int ticks) {
    folder.write(name, "level flat.toml\n" + std::to_string(ticks) + "\n");
  }

  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.push_back(entry.path().filename());
    }
    return names;
  }

  void wait_for_temporary(Process& process) const {
    process.wait_for("a temporary file", [&] {
      return std::ranges::any_of(files(), [](const auto& name) { return name.ends_with(".tmp"); });
    });
  }

  Scratch folder;
};

INSTANTIATE_TEST_SUITE_P(, Interrupted, ::testing::Values(SIGINT, SIGTERM, SIGHUP));

TEST_P(Interrupted, RecordLeavesWhatWasThereAndNothingElse) {
  write_script("long.inputs", 20'000'000);
  folder.write("run.replay", "an earlier run");
  Process record({kAsInATerminal, SUREFOOT_EXECUTABLE, "record", "long.inputs", "-o", "run.replay"},
                 folder.path());
  wait_for_temporary(record);
  record.send(GetParam());
  EXPECT_EQ(record.wait(), 128 + GetParam());
  EXPECT_THAT(files(), UnorderedElementsAre("flat.toml", "long.inputs", "run.replay"));
  EXPECT_EQ(read_file(folder.path("run.replay")), "an earlier run");
}

TEST_F(Interrupted, UpdateOnSeveralThreadsLeavesOnlyWholeGoldens) {
  for (int test = 0; test < 200; ++test) write_script(std::to_string(test) + ".inputs", 50'000);
  Process update({kAsInATerminal, SUREFOOT_EXECUTABLE, "test", "--update", "-j", "4"},
                 folder.path());
  update.wait_for("a first golden",
                  [&] { return std::filesystem::exists(folder.path("0.replay")); });
  wait_for_temporary(update);
  update.send(SIGINT);
  EXPECT_EQ(update.wait(), 128 + SIGINT);
  EXPECT_THAT(files(), ::testing::Each(::testing::Not(::testing::EndsWith(".tmp"))));
  Process verify({SUREFOOT_EXECUTABLE, "verify", "."}, folder.path());
  EXPECT_EQ(verify.wait(), 0) << verify.err();
}

TEST_F(Interrupted, AHangUpIsStillIgnoredUnderNohup) {
  write_script("long.inputs", 20'000'000);
  Process record({"nohup", SUREFOOT_EXECUTABLE, "record", "long.inputs", "-o", "run.replay"},
                 folder.path());
  wait_for_temporary(record);
  record.send(SIGHUP);
  record.send(SIGTERM);
  EXPECT_EQ(record.wait(), 128 + SIGTERM);
  EXPECT_THAT(files(), UnorderedElementsAre("flat.toml", "long.inputs"));
}

}  // namespace
}  // namespace surefoot::testing
