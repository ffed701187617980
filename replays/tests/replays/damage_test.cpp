#include <filesystem>

#include "replays/bytes.hpp"
#include "replays/chunks.hpp"
#include "replays/column.hpp"
#include "replays/header_chunk.hpp"
#include "replays/runs.hpp"

namespace surefoot::testing {
namespace {

using replays::ChunkKind;

class Damage : public ::testing::Test {
 protected:
  Damage() {
    write_replay(path, run);
    whole = read_file(path);
  }

  // A new file each time: some file systems wait for the disk when one is overwritten.
  void put(const std::string& bytes) {
    std::filesystem::remove(path);
    scratch.write("run.replay", bytes);
  }

  std::string error_on_opening(const std::string& bytes) {
    put(bytes);
    return error_from([&] { return ReplayReader(path); });
  }

  // A journal of three blocks, as its preamble and five chunks.
  std::vector<std::string> journal_pieces() {
    Journal journal(path, run.header, run.trace.fields, run.trace.row(0));
    append_run(journal, random_run(180));
    const std::string bytes = read_file(path + ".part");
    replays::ChunkReader chunks(path + ".part");
    std::vector<std::string> pieces{bytes.substr(0, chunks.position().offset)};
    while (chunks.position().offset < bytes.size()) {
      const std::uint64_t start = chunks.position().offset;
      chunks.next();
      pieces.push_back(bytes.substr(start, chunks.position().offset - start));
    }
    return pieces;
  }

  Scratch scratch;
  std::string path = scratch.path("run.replay");
  std::string output = scratch.path("out.replay");
  Replay run = random_run(60);
  std::string whole;
};

TEST_F(Damage, ACutAtAnyLengthIsRefused) {
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_TRUE(says(error_on_opening(whole.substr(0, size)), {path, "`recover`"})) << size;
  }
}

TEST_F(Damage, AnyFlippedBitIsRefusedAndNeverTakenForANewerRelease) {
  for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
    std::string bytes = whole;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << (bit % 8)));
    ASSERT_TRUE(says(error_on_opening(bytes), {path, "damaged"})) << bit;
  }
}

TEST_F(Damage, BytesAddedAnywhereAreRefused) {
  for (std::size_t at = 0; at <= whole.size(); ++at) {
    ASSERT_TRUE(says(error_on_opening(std::string(whole).insert(at, 1, '\0')), {path})) << at;
  }
  EXPECT_TRUE(says(error_on_opening(whole + whole), {path, "after its end mark"}));
  EXPECT_FALSE(recover_replay(path, output).was_whole);
  EXPECT_EQ(read_file(output), whole);
}

TEST_F(Damage, OtherFilesAreNamedForWhatTheyAre) {
  EXPECT_TRUE(says(error_on_opening("30 right\n"), {path, "isn't a surefoot replay"}));
  EXPECT_TRUE(says(error_on_opening(replays::ChunkWriter().preamble(kFormatVersion + 1)),
                   {path, "newer release"}));
  EXPECT_TRUE(says(error_from([&] { return ReplayReader(scratch.path()); }), {"is a folder"}));
  EXPECT_TRUE(says(error_from([&] { return ReplayReader(output); }), {output, "can't be read"}));
}

TEST_F(Damage, RecoveryStopsAtABlockThatIsDroppedRepeatedOrMoved) {
  const std::vector<std::string> pieces = journal_pieces();
  const auto ticks_recovered = [&](std::initializer_list<std::size_t> blocks) {
    std::string bytes = pieces[0] + pieces[1] + pieces[2];
    for (const std::size_t block : blocks) bytes += pieces.at(3 + block);
    put(bytes);
    return recover_replay(path, output).ticks;
  };
  EXPECT_EQ(ticks_recovered({0, 1, 2}), 180);
  EXPECT_EQ(ticks_recovered({0, 2}), 60);
  EXPECT_EQ(ticks_recovered({0, 1, 1, 2}), 120);
  EXPECT_EQ(ticks_recovered({1, 0, 2}), 0);
}

TEST_F(Damage, RecoveryKeepsEveryWholeBlockAndNeedsTheHeader) {
  const std::vector<std::string> pieces = journal_pieces();
  std::string bytes = pieces[0];
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    bytes += pieces[i];
    put(bytes.substr(0, bytes.size() - 1));
    if (i < 3) {
      EXPECT_TRUE(says(error_from([&] { return recover_replay(path, output); }), {path}));
      EXPECT_FALSE(std::filesystem::exists(output));
    } else {
      recover_replay(path, output);
      EXPECT_TRUE(have_same_ticks(read_replay(output), random_run((i - 3) * 60)));
    }
  }
}

// Files whose checksums are right, and whose contents aren't.
class Forgery : public Damage {
 protected:
  static std::string columns(const std::vector<std::vector<std::uint64_t>>& values) {
    std::string bytes;
    for (const auto& column : values) replays::append_column(bytes, column);
    return bytes;
  }

  std::string error_on_reading(const std::string& header_bytes, const std::string& block_bytes,
                               std::uint32_t ticks = 4, int blocks = 1) {
    replays::ChunkWriter chunks;
    std::string bytes = chunks.preamble();
    bytes += chunks.chunk(ChunkKind::kHeader, header_bytes);
    bytes += chunks.chunk(ChunkKind::kLevel);
    for (int i = 0; i < blocks; ++i) bytes += chunks.chunk(ChunkKind::kBlock, block_bytes, ticks);
    put(bytes + chunks.chunk(ChunkKind::kEnd));
    return error_from([&] { return read_replay(path); });
  }

  // One button, one axis, and a choice of three.
  std::string header = replays::encode_header(
      {.controls = {{"a"}, {"x"}}, .setup = {.params = {{"p", 1}}}, .recipe = {.spawn = Vec2{}}},
      {{"c", FieldKind::kChoice, {"p", "q", "r"}}}, std::vector<double>{0}, path);
  std::string block = columns({{0, 1, 1, 0}, {0, 20'000, 5, 5}, {0, 1, 2, 2}});
};

TEST_F(Forgery, ValuesOutOfRangeAreRefused) {
  EXPECT_EQ(error_on_reading(header, block), "no error");
  for (const std::string& bad : {columns({{0, 1, 2, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}),
                                 columns({{0, 0, 0, 0}, {0, 20'001, 0, 0}, {0, 0, 0, 0}}),
                                 columns({{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 1, 2, 3}}),
                                 columns({{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 1ULL << 32U, 0, 0}})}) {
    EXPECT_TRUE(says(error_on_reading(header, bad), {path, "aren't valid"}));
  }
}

TEST_F(Forgery, CountsThatDisagreeWithTheBytesAreRefused) {
  for (const std::uint32_t ticks : {0U, 3U, 5U, 65'537U, 21'600'000U, UINT32_MAX}) {
    EXPECT_TRUE(says(error_on_reading(header, block, ticks), {path})) << ticks;
  }
  EXPECT_TRUE(says(error_on_reading(header, block, 65'536, 330), {path, "100 hours"}));
  EXPECT_TRUE(says(error_on_reading(header + '\0', block), {path}));
  EXPECT_TRUE(says(error_on_reading(header, block + '\0'), {path}));
  for (std::size_t size = 0; size < header.size(); ++size) {
    ASSERT_TRUE(says(error_on_reading(header.substr(0, size), block), {path})) << size;
  }
  for (std::size_t size = 0; size < block.size(); ++size) {
    ASSERT_TRUE(says(error_on_reading(header, block.substr(0, size)), {path})) << size;
  }
}

TEST_F(Forgery, AChunkThatUnpacksPastItsLimitIsRefusedUnread) {
  const std::string huge(replays::kMaxBlockBytes + 1, '\0');
  EXPECT_TRUE(says(error_on_reading(huge, block), {path, "impossible kind or size"}));
  EXPECT_TRUE(says(error_on_reading(header, huge), {path, "impossible kind or size"}));
}

TEST_F(Forgery, AnyChangedByteIsRefusedOrGivesARunThatCanBeWritten) {
  for (std::string* bytes : {&header, &block}) {
    for (char& byte : *bytes) {
      const char original = byte;
      for (const int value : {0, 1, 3, 4, 0x7F, 0x80, 0xFF}) {
        byte = static_cast<char>(value);
        const std::string error = error_on_reading(header, block);
        if (error == "no error") {
          ASSERT_NO_THROW(write_replay(output, read_replay(path)));
          std::filesystem::remove(output);
        } else {
          ASSERT_TRUE(says(error, {path}));
        }
      }
      byte = original;
    }
  }
}

TEST(Column, HasTheBytesThatTheFormatPageShows) {
  std::string bytes;
  replays::append_column(bytes, std::vector<std::uint64_t>{5, 5, 5, 7, 9, 11, 16});
  std::string expected;
  replays::append_word<std::uint32_t>(expected, 2);
  replays::append_word<std::uint32_t>(expected, 5);
  replays::append_word<std::uint64_t>(expected, 5);
  replays::append_word<std::uint64_t>(expected, 2);
  EXPECT_EQ(bytes, expected + "\x02\x02\x01\x02\x04");
}

}  // namespace
}  // namespace surefoot::testing
