#include "surefoot/core/files.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "support/scratch.hpp"

namespace surefoot::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(AtomicFile, LeavesWhatWasThereUntilItCommits) {
  Scratch scratch;
  const std::string path = scratch.write("a", "old");
  {
    AtomicFile file(path);
    file.write(std::string(100'000, 'x'));
    EXPECT_EQ(read_file(path), "old");
  }
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(AtomicFile, RefusesMoreAfterItCommits) {
  const Scratch scratch;
  AtomicFile file(scratch.path("a"));
  file.write("all");
  file.commit();
  EXPECT_THAT(error_from([&] { file.write("more"); }), HasSubstr("finished already"));
  EXPECT_THAT(error_from([&] { file.commit(); }), HasSubstr("finished already"));
  EXPECT_EQ(read_file(scratch.path("a")), "all");
}

TEST(AtomicFile, CreatesFoldersAndKeepsPermissions) {
  const Scratch scratch;
  const std::string path = scratch.path("new/deep/" + std::string(255, 'n'));
  write_file(path, "one");
  fs::permissions(path, fs::perms::owner_all);
  write_file(path, "two");
  EXPECT_EQ(read_file(path), "two");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
}

TEST(AtomicFile, WritesThroughLinksEvenToAMissingFile) {
  const Scratch scratch;
  fs::create_symlink("second", scratch.path("first"));
  fs::create_symlink("real", scratch.path("second"));
  write_file(scratch.path("first"), "bytes");
  EXPECT_TRUE(fs::is_symlink(scratch.path("first")));
  EXPECT_EQ(read_file(scratch.path("real")), "bytes");
}

TEST(AtomicFile, WritesIntoAPipeWithoutReplacingIt) {
  const Scratch scratch;
  const std::string path = scratch.path("pipe");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(path, "abc");
  std::array<char, 8> received{};
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST(AtomicFile, AddsToTheFileBehindADescriptor) {
  Scratch scratch;
  const std::string log = scratch.write("log", "old ");
  const int descriptor = open(log.c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(descriptor), "new");
  close(descriptor);
  EXPECT_EQ(read_file(log), "old new");
}

TEST(AtomicFile, KeepsItsPlaceInARedirectedStream) {
  ::testing::internal::CaptureStderr();
  write_file("/dev/stderr", "report, ");
  const auto written = write(STDERR_FILENO, "log", 3);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "report, log");
  EXPECT_EQ(written, 3);
}

TEST(AtomicFile, NamesAPathThatCannotBeAFile) {
  Scratch scratch;
  scratch.write("folder/file", "kept");
  fs::create_symlink("loop", scratch.path("loop"));
  for (const char* name : {"folder", "missing/", "folder/file/below", "loop"}) {
    const std::string path = scratch.path(name);
    EXPECT_THAT(error_from([&] { write_file(path, "x"); }), StartsWith(path + ": "));
  }
  EXPECT_EQ(read_file(scratch.path("folder/file")), "kept");
}

TEST(AtomicFile, CommitsTwoFilesOrNeither) {
  Scratch scratch;
  const std::string first = scratch.write("first", "old");
  const std::string second = scratch.path("second");
  const auto commit = [&](bool blocked) {
    AtomicFile one(first);
    AtomicFile other(second);
    one.write("1");
    other.write("2");
    if (blocked) fs::create_directory(second);
    one.commit_with(other);
  };
  EXPECT_THAT(error_from([&] { commit(true); }), StartsWith(second + ": can't be written"));
  EXPECT_EQ(read_file(first), "old");
  fs::remove(second);
  commit(false);
  EXPECT_EQ(read_file(first) + read_file(second), "12");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 2);
}

TEST(OutputClaim, OnlyAClaimedFileCannotBeBothReadAndWritten) {
  Scratch scratch;
  const std::string output = scratch.write("output", "a");
  const std::string other = scratch.write("other", "b");
  {
    const detail::OutputClaim claim(output, "-o");
    write_file(other, read_file(other) + "b");
    EXPECT_THAT(error_from([&] { return read_file(output); }), HasSubstr("would be lost"));
    EXPECT_THAT(error_from([&] { write_file(output, "x"); }), HasSubstr("would be lost"));
  }
  write_file(output, read_file(output) + "a");
  EXPECT_EQ(read_file(output) + read_file(other), "aabb");
}

TEST(ReadFile, NamesAFileThatIsMissingAFolderOrTooLarge) {
  Scratch scratch;
  const std::string huge = scratch.write("huge", "");
  fs::resize_file(huge, kMaxFileBytes + 1);
  EXPECT_THAT(error_from([&] { return read_file(huge); }), HasSubstr("256 MB"));
  for (const std::string& path : {scratch.path("missing"), scratch.path()}) {
    EXPECT_THAT(error_from([&] { return read_file(path); }), StartsWith(path + ": can't be read"));
  }
}

TEST(ReadFile, ReadsAPipeButDoesNotWaitForEverForAWriter) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "abc", 3), 3);
  close(ends[1]);
  EXPECT_EQ(read_file("/dev/fd/" + std::to_string(ends[0])), "abc");
  close(ends[0]);

  const Scratch scratch;
  const std::string path = scratch.path("pipe");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_THAT(error_from([&] { return read_file(path); }), StartsWith(path + ": is a pipe"));
}

TEST(FindProjectFile, FindsTheNearestAbove) {
  Scratch scratch;
  const std::string outer = scratch.write("surefoot.toml", "");
  const std::string inner = scratch.write("a/surefoot.toml", "");
  EXPECT_EQ(find_project_file(scratch.path("a")), inner);
  EXPECT_EQ(find_project_file(scratch.path("a/b/c")), inner);
  EXPECT_EQ(find_project_file(scratch.path("a/..")), outer);
  EXPECT_TRUE(
      fs::equivalent(find_project_file(fs::relative(scratch.path("a"))).value_or(""), inner));
}

}  // namespace
}  // namespace surefoot::testing
