// Reads replays, whole or damaged.

#include <fmt/core.h>

#include <utility>

#include "replays/block.hpp"
#include "replays/chunks.hpp"
#include "replays/header_chunk.hpp"
#include "surefoot/replays/recorder.hpp"

namespace surefoot {
namespace replays {
namespace {

/// The chunks before the first block.
struct FirstChunks {
  explicit FirstChunks(ChunkReader& chunks) : header(chunks.next()), level(chunks.next()) {}

  Chunk header;
  Chunk level;
};

HeaderChunk read_header(ChunkReader& chunks, const Chunk& chunk) {
  std::string bytes;
  chunks.load(chunk, bytes);
  return decode_header(bytes, chunks.path());
}

/// Gives the ticks up to the first fault, and then throws `Error`.
struct TickReader {
  /// At its first block to begin with.
  ChunkReader chunks;
  FirstChunks first;
  HeaderChunk head = read_header(chunks, first.header);
  PackedPart packed_level = chunks.load_level(first.level, head.header.setup.level);
  BlockDecoder block{Layout(head.header.controls, head.fields)};
  std::string block_bytes{};
  std::uint64_t ticks = 0;
  bool ended = false;

  /// Nothing at the end mark.
  std::optional<Batch> next() {
    if (!ended && block.ticks_left() == 0) open_block();
    if (ended) return std::nullopt;
    const std::optional<Batch> batch = block.next(ticks + 1);
    if (!batch) throw bad_block();
    ticks += batch->inputs.size();
    return batch;
  }

  void open_block() {
    const Chunk chunk = chunks.next();
    ended = chunk.kind == ChunkKind::kEnd;
    if (ended) return;
    check_length(chunks.path(), ticks + chunk.ticks, head.header.tick_rate);
    chunks.load(chunk, block_bytes);
    if (!block.open(block_bytes, chunk.ticks)) throw bad_block();
  }

  [[nodiscard]] Error bad_block() const {
    return recoverable(chunks.path(),
                       fmt::format("is damaged: the values after tick {} aren't valid", ticks));
  }
};

}  // namespace
}  // namespace replays

struct ReplayReader::State {
  replays::TickReader stream;
  std::uint64_t ticks = 0;
};

ReplayReader::ReplayReader(const std::filesystem::path& path) {
  replays::ChunkReader chunks(path);
  const replays::FirstChunks first(chunks);
  const auto start = chunks.position();
  std::uint64_t ticks = 0;
  for (auto chunk = chunks.next(); chunk.kind != replays::ChunkKind::kEnd; chunk = chunks.next()) {
    ticks += chunk.ticks;
  }
  chunks.go_to(start);
  state_ = std::make_unique<State>(State{{std::move(chunks), first}, ticks});
  replays::check_length(path, ticks, header().tick_rate);
}

ReplayReader::~ReplayReader() {
  replays::TickReader& stream = state_->stream;
  replays::give_back_level(std::move(stream.head.header.setup.level),
                           std::move(stream.packed_level));
}

std::uint32_t ReplayReader::format_version() const { return state_->stream.chunks.version(); }
const ReplayHeader& ReplayReader::header() const { return state_->stream.head.header; }
const std::vector<Field>& ReplayReader::fields() const { return state_->stream.head.fields; }
std::uint64_t ReplayReader::ticks() const { return state_->ticks; }
std::span<const double> ReplayReader::first_row() const { return state_->stream.head.first_row; }
std::optional<Batch> ReplayReader::next() { return state_->stream.next(); }

Replay read_replay(const std::filesystem::path& path) {
  constexpr std::uint64_t kSmallRunBytes = std::uint64_t{8} << 20U;
  constexpr std::uint64_t kMaxRunBytes = std::uint64_t{8} << 30U;

  ReplayReader reader(path);
  const std::size_t width = reader.fields().size();
  const std::uint64_t bytes = reader.ticks() * (width * sizeof(double) + sizeof(Input));
  if (bytes > kMaxRunBytes) {
    throw Error(path, fmt::format("its {} ticks take {} MB, and the limit for a run held in memory "
                                  "is {} MB; use a shorter run",
                                  reader.ticks(), bytes >> 20U, kMaxRunBytes >> 20U));
  }
  // A few bytes can claim a long run. Only one that is all there gets the memory.
  if (bytes > kSmallRunBytes) {
    for (ReplayReader trial(path); trial.next();) continue;
  }

  Replay replay{.header = reader.header(), .trace = {.fields = reader.fields()}};
  std::vector<double>& cells = replay.trace.cells;
  replay.inputs.reserve(reader.ticks());
  cells.reserve((reader.ticks() + 1) * width);
  cells.assign(reader.first_row().begin(), reader.first_row().end());
  while (const std::optional<Batch> batch = reader.next()) {
    replay.inputs.insert(replay.inputs.end(), batch->inputs.begin(), batch->inputs.end());
    cells.insert(cells.end(), batch->rows.begin(), batch->rows.end());
  }
  return replay;
}

Recovery recover_replay(const std::filesystem::path& damaged, const std::filesystem::path& output) {
  replays::ChunkReader chunks(damaged);
  const replays::FirstChunks first(chunks);
  replays::TickReader reader{std::move(chunks), first};
  const replays::HeaderChunk& head = reader.head;
  Recovery recovery{.tick_rate = head.header.tick_rate, .was_whole = true};
  const auto next_intact_batch = [&]() -> std::optional<Batch> {
    try {
      return reader.next();
    } catch (const Error&) {
      recovery.was_whole = false;
      return std::nullopt;
    }
  };

  ReplayWriter writer(output, head.header, head.fields, head.first_row);
  while (const std::optional<Batch> batch = next_intact_batch()) {
    writer.append(batch->inputs, batch->rows);
    recovery.ticks += batch->inputs.size();
  }
  writer.finish();
  return recovery;
}

}  // namespace surefoot
