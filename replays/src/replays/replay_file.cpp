#include "surefoot/replays/replay_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "replays/stream.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {

struct ReplayReader::State {
  replays::TickReader stream;
  std::uint64_t ticks = 0;
};

ReplayReader::ReplayReader(const std::filesystem::path& path) {
  replays::ChunkReader chunks(path);
  const auto start = chunks.position();
  std::uint64_t ticks = 0;
  for (auto chunk = chunks.next(); chunk.kind != replays::ChunkKind::kEnd; chunk = chunks.next()) {
    ticks += chunk.ticks;
  }
  chunks.go_to(start);
  state_ = std::make_unique<State>(State{replays::TickReader(std::move(chunks)), ticks});
  replays::check_length(path, ticks, header().tick_rate);
}

ReplayReader::~ReplayReader() = default;

std::uint32_t ReplayReader::format_version() const { return state_->stream.chunks().version(); }
const ReplayHeader& ReplayReader::header() const { return state_->stream.head().header; }
const std::vector<Field>& ReplayReader::fields() const { return state_->stream.head().fields; }
std::uint64_t ReplayReader::ticks() const { return state_->ticks; }
std::span<const double> ReplayReader::first_row() const { return state_->stream.head().first_row; }
std::optional<Batch> ReplayReader::next() { return state_->stream.next(); }

struct ReplayWriter::State {
  State(const std::filesystem::path& destination, const ReplayHeader& header,
        const std::vector<Field>& fields, std::span<const double> first_row)
      : path(destination),
        width(fields.size()),
        file(path),
        stream(path, header, fields, first_row,
               [this](std::string_view bytes) { file.write(bytes); }) {}

  std::filesystem::path path;
  std::size_t width;
  AtomicFile file;
  replays::TickWriter stream;
};

ReplayWriter::ReplayWriter(const std::filesystem::path& path, const ReplayHeader& header,
                           const std::vector<Field>& fields, std::span<const double> first_row)
    : state_(std::make_unique<State>(path, header, fields, first_row)) {}

ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::append(std::span<const Input> inputs, std::span<const double> rows) {
  const std::size_t width = state_->width;
  if (rows.size() != inputs.size() * width) {
    throw Error(state_->path,
                fmt::format("can't be written: {} inputs need a row of {} values each, but there "
                            "are {} values",
                            inputs.size(), width, rows.size()));
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    state_->stream.append(inputs[i], rows.subspan(i * width, width));
  }
}

void ReplayWriter::finish() { finish_uncommitted().commit(); }

AtomicFile& ReplayWriter::finish_uncommitted() {
  state_->stream.end();
  state_->file.sync();
  return state_->file;
}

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

void write_replay(const std::filesystem::path& path, const Replay& replay) {
  const std::span<const double> cells = replay.trace.cells;
  const std::size_t width = std::min(replay.trace.fields.size(), cells.size());
  ReplayWriter writer(path, replay.header, replay.trace.fields, cells.first(width));
  writer.append(replay.inputs, cells.subspan(width));
  writer.finish();
}

}  // namespace surefoot
