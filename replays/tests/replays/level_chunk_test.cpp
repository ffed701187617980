#include "replays/level_chunk.hpp"

#include <filesystem>

#include "replays/runs.hpp"
#include "replays/zstd_frames.hpp"

namespace surefoot::testing {
namespace {

class StoredLevel : public ::testing::Test {
 protected:
  /// Returns the size of the file.
  std::uintmax_t round_trip(const std::string& level) {
    Replay run = random_run(1);
    run.header.setup.level = level;
    write_replay(path, run);
    const ReplayReader reader(path);
    EXPECT_TRUE(reader.header().setup.level == level) << level.size();
    format = reader.format_version();
    unpacked_at = reader.header().setup.level.data();
    return std::filesystem::file_size(path);
  }

  Scratch scratch;
  std::string path = scratch.path("run.replay");
  std::uint32_t format = 0;
  const void* unpacked_at = nullptr;
};

TEST_F(StoredLevel, IsInFormat1UpTo256KiB) {
  round_trip(std::string(256 << 10, 'a'));
  EXPECT_EQ(format, 1U);
  round_trip(std::string((256 << 10) + 1, 'a'));
  EXPECT_EQ(format, 2U);
}

TEST_F(StoredLevel, TakesA256thOfItsSizeHoweverWellItCompresses) {
  for (const std::size_t size : {(8 << 20) + 1, 40 << 20}) {
    const std::uintmax_t bytes = round_trip(std::string(size, 'a'));
    EXPECT_GE(bytes, size / 256);
    EXPECT_LT(bytes, size / 256 + 2000);
  }
}

TEST_F(StoredLevel, MayNotAskForMoreMemoryThanItsBytesEarn) {
  EXPECT_EQ(replays::max_level_size(2, 100), 8U << 20U);
  EXPECT_EQ(replays::max_level_size(2, 64 << 10), 16U << 20U);
  EXPECT_EQ(replays::max_level_size(2, UINT32_MAX), 256U << 20U);
  EXPECT_EQ(replays::max_level_size(1, 1 << 20), 8U << 20U);
}

TEST_F(StoredLevel, IsUnpackedOnceForAllThatDifferOnlyAtItsEnds) {
  std::string level(300'000, 'b');
  round_trip(level);
  const void* first = unpacked_at;
  level[5] = 's';
  round_trip(level + "a goal");
  EXPECT_EQ(unpacked_at, first);
  round_trip(level);
  EXPECT_EQ(unpacked_at, first);
  level[150'000] = 'c';
  round_trip(level);
  EXPECT_NE(unpacked_at, first);
}

TEST_F(StoredLevel, OfAnotherSizeThanItClaimsIsRefusedEvenIfItsBytesAreKnown) {
  const std::string level(300'000, 'd');
  round_trip(level);
  const auto unpacks = [](std::uint32_t version, const std::string& stored, std::size_t size) {
    std::string bytes;
    replays::PackedPart part;
    return replays::unpack_level(version, stored, size, bytes, part);
  };
  const std::string stored = replays::pack_level(level);
  for (const std::size_t size : {300'256, 299'744, 300'001, 767, 0}) {
    EXPECT_FALSE(unpacks(2, stored, size)) << size;
  }
  EXPECT_FALSE(unpacks(2, stored.substr(0, 300), level.size()));
  EXPECT_FALSE(unpacks(1, stored, level.size()));
  EXPECT_TRUE(unpacks(1, replays::pack(level, 1), level.size()));
  EXPECT_TRUE(unpacks(2, stored, level.size()));
}

}  // namespace
}  // namespace surefoot::testing
