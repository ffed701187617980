#include "surefoot/core/interrupt.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include "core/os/os.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::ExitedWithCode;
using ::testing::KilledBySignal;

bool has_default_action(int number) {
  struct sigaction action {};
  sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_DFL;
}

TEST(InterruptDeathTest, RemovesWhatIsUnfinishedAndDiesOfTheSignal) {
  Scratch folder;
  const auto interrupted = [&] {
    clean_up_on_interrupt();
    mark_unfinished(folder.path("new"));
    mark_unfinished(folder.write("new/half", ""));
    mark_unfinished(folder.write("whole", ""));
    unmark_unfinished(folder.path("whole"));
    const AtomicFile file(folder.path("new/other"));
    std::raise(SIGTERM);
  };
  EXPECT_EXIT(interrupted(), KilledBySignal(SIGTERM), "");
  EXPECT_FALSE(fs::exists(folder.path("new")));
  EXPECT_TRUE(fs::exists(folder.path("whole")));
}

TEST(InterruptDeathTest, WaitsForAnActionThatMustBeWhole) {
  Scratch folder;
  const auto interrupted = [&] {
    clean_up_on_interrupt();
    mark_unfinished(folder.write("half", ""));
    os::without_interrupts([&] {
      std::raise(SIGTERM);
      fs::create_directory(folder.path("after"));
    });
  };
  EXPECT_EXIT(interrupted(), KilledBySignal(SIGTERM), "");
  EXPECT_TRUE(fs::exists(folder.path("after")));
  EXPECT_FALSE(fs::exists(folder.path("half")));
}

TEST(InterruptDeathTest, LeavesSignalsFreeBetweenFilesAndSparesAnotherHandler) {
  Scratch folder;
  const auto as_a_window_does = [&] {
    clean_up_on_interrupt();
    write_file(folder.path("first"), "");
    if (has_default_action(SIGTERM)) std::signal(SIGTERM, [](int) { std::_Exit(7); });
    const AtomicFile file(folder.path("second"));
    std::raise(SIGTERM);
  };
  EXPECT_EXIT(as_a_window_does(), ExitedWithCode(7), "");
}

TEST(Interrupt, NoSignalIsCaughtUnlessMainAsks) {
  const Scratch folder;
  const AtomicFile file(folder.path("file"));
  EXPECT_TRUE(has_default_action(SIGTERM));
}

}  // namespace
}  // namespace surefoot::testing
