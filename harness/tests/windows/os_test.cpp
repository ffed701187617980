// What only Windows does differently. The child processes are this executable.
#ifdef _WIN32

#include "core/os/os.hpp"

#include <gmock/gmock.h>
#include <winsock2.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "core/os/process.hpp"
#include "support/scratch.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr os::Milliseconds kPatience = 60s;

os::Launch child_that(const std::string& task) {
  return {.command = {fs::absolute(__argv[0]).string()}, .environment = {{"CHILD_TASK", task}}};
}

/// Holds a connection to the parent open for as long as it lives.
[[noreturn]] void call_parent_and_hang() {
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  address.sin_port = htons(static_cast<u_short>(std::stoi(os::variable("PORT"))));
  const SOCKET line = socket(AF_INET, SOCK_STREAM, 0);
  static_cast<void>(connect(line, reinterpret_cast<sockaddr*>(&address), sizeof address));
  send(line, "hi", 2, 0);
  std::this_thread::sleep_for(2 * kPatience);
  std::_Exit(0);
}

[[maybe_unused]] const bool kIsParent = [] {
  const std::string task = os::variable("CHILD_TASK");
  if (task.empty()) return true;
  if (task == "hangs") call_parent_and_hang();
  if (task == "crashes") TerminateProcess(GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
  if (task == "starts another") {
    SetEnvironmentVariableW(L"CHILD_TASK", L"hangs");
    STARTUPINFOW start{};
    PROCESS_INFORMATION child{};
    CreateProcessW(nullptr, GetCommandLineW(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &start,
                   &child);
    std::_Exit(0);
  }
  os::prepare_program();
  std::string said = os::variable("NAME") + "|" + fs::current_path().filename().string();
  const std::vector<std::string> words = os::arguments(__argc, __argv);
  for (const std::string& word : std::span(words).subspan(1)) said += "|" + word;
  static_cast<void>(std::fputs(said.c_str(), stderr));
  static_cast<void>(std::fflush(stderr));
  std::_Exit(3);
}();

TEST(WindowsProcess, GetsItsWordsFolderAndVariablesUnchanged) {
  Scratch scratch;
  os::Launch launch = child_that("echoes");
  launch.folder = fs::path(scratch.write("游戏 é/file", "")).parent_path();
  launch.environment.emplace_back("name", "Zoë");
  launch.command.insert(launch.command.end(),
                        {"a b", "", R"(c:\d e\)", R"(\"f")", "%PATH%", "игра"});
  const os::Process child(launch);
  EXPECT_EQ(child.wait(kPatience).value().code, 3);
  EXPECT_EQ(read_file(child.log()), R"(Zoë|游戏 é|a b||c:\d e\|\"f"|%PATH%|игра)");
}

TEST(WindowsProcess, TellsACrashFromAnExitAndAMissingProgram) {
  EXPECT_EQ(os::Process(child_that("crashes")).wait(kPatience).value().signal,
            "exception 0xC0000005");
  EXPECT_THAT(error_from([] { return os::Process({.command = {"no-such-game"}}).log(); }),
              ::testing::HasSubstr("'no-such-game' can't be started"));
}

TEST(WindowsProcess, TakesItsChildrenAndItsFolderWithIt) {
  os::Listener listener;
  os::Launch launch = child_that("starts another");
  launch.environment.emplace_back("PORT", std::to_string(listener.port()));
  std::optional<os::Process> child(launch);
  const fs::path folder = child->log().parent_path();
  os::Socket grandchild = listener.accept(kPatience).value();
  std::array<char, 2> bytes{};
  EXPECT_EQ(grandchild.receive(bytes, kPatience), 2U);
  child.reset();
  EXPECT_EQ(grandchild.receive(bytes, kPatience), std::nullopt);
  EXPECT_FALSE(fs::exists(folder));
}

TEST(WindowsGlob, TakesEitherSlashAndNothingElseAsSpecial) {
  EXPECT_TRUE(os::matches_glob(R"(jumps\?[1]*)", "jumps/é[1]/far"));
  EXPECT_FALSE(os::matches_glob("*.*", "jumps/far"));
  EXPECT_FALSE(os::matches_glob("a;b", "a"));
}

TEST(WindowsFiles, ANarrowNameIsUtf8) {
  EXPECT_EQ(fs::path("é游🎮.x").native(), L"\u00E9\u6E38\xD83C\xDFAE.x");
  EXPECT_EQ(fs::path("caf\xE9.x").native(), L"caf\uFFFD.x");
}

TEST(WindowsFiles, OneThatWeAreReadingIsReplaced) {
  Scratch scratch;
  const std::string path = scratch.write("golden", "old");
  std::FILE* reader = os::open_for_reading(path);
  write_file(path, "new\n");
  EXPECT_EQ(std::fgetc(reader), 'o');
  EXPECT_EQ(std::fclose(reader), 0);
  EXPECT_EQ(read_file(path), "new\n");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(WindowsFiles, OneThatAnotherProgramHoldsIsKept) {
  Scratch scratch;
  const std::string path = scratch.write("golden", "old");
  const std::ifstream editor{fs::path(path)};
  EXPECT_THAT(error_from([&] { write_file(path, "new"); }),
              ::testing::HasSubstr("can't be written"));
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

}  // namespace
}  // namespace surefoot::testing

#endif
