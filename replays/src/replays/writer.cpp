// Writes replays and journals. They are the same format; a journal has small blocks, and no end
// mark until it is finished.

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <utility>

#include "core/os/os.hpp"
#include "replays/block.hpp"
#include "replays/chunks.hpp"
#include "replays/header_chunk.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/recorder.hpp"

namespace surefoot {
namespace replays {
namespace {

class TickWriter {
 public:
  /// Gives `sink` all that comes before the first block. `path` is the replay's.
  TickWriter(std::filesystem::path path, const ReplayHeader& header,
             const std::vector<Field>& fields, std::span<const double> first_row,
             std::function<void(std::string_view)> sink)
      : path_(std::move(path)),
        fields_(fields),
        tick_rate_(header.tick_rate),
        sink_(std::move(sink)),
        block_(start(header, first_row)) {}

  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

  /// A tick that is refused leaves those before it as they were.
  void append(Input input, std::span<const double> row) {
    check(input, row);
    block_.add(input, row);
    ++ticks_;
    if (block_.ticks() == block_.layout().block_ticks()) flush();
  }

  /// Ends the block, however short it is.
  void flush() {
    const auto ticks = static_cast<std::uint32_t>(block_.ticks());
    if (ticks > 0) sink_(chunks_.chunk(ChunkKind::kBlock, block_.take(), ticks));
  }

  /// Writes the end mark, unless it is there already.
  void end() {
    if (ended_) return;
    flush();
    sink_(chunks_.chunk(ChunkKind::kEnd));
    ended_ = true;
  }

 private:
  // A layout can only be made of a header that has passed its checks.
  Layout start(const ReplayHeader& header, std::span<const double> first_row) {
    if (header.setup.level.size() > kMaxFileBytes) {
      throw Error(path_, "can't be written: the level is over the limit of 256 MB; split it");
    }
    std::string bytes = chunks_.preamble(format_for(header.setup.level));
    bytes += chunks_.chunk(ChunkKind::kHeader, encode_header(header, fields_, first_row, path_));
    bytes += chunks_.chunk(ChunkKind::kLevel, header.setup.level);
    sink_(bytes);
    return {header.controls, fields_};
  }

  void check(Input input, std::span<const double> row) const {
    if (ended_) throw Error(path_, "can't be written: it is finished already");
    const std::uint64_t tick = ticks_ + 1;
    check_length(path_, tick, tick_rate_);
    std::string fault;
    if (row.size() != fields_.size()) {
      fault = fmt::format("tick {} has {} values for {} fields", tick, row.size(), fields_.size());
    } else if (const auto i = find_invalid_field(block_.layout(), row)) {
      fault = describe_invalid_value(fields_[*i], row[*i], tick);
    } else if (!is_valid_input(block_.layout(), input)) {
      fault = fmt::format("the input of tick {} has an unnamed button or axis, or a tilt beyond 1",
                          tick);
    } else {
      return;
    }
    throw Error(path_, fmt::format("can't be written: {}; fix what the game reports", fault));
  }

  std::filesystem::path path_;
  std::vector<Field> fields_;
  int tick_rate_;
  std::function<void(std::string_view)> sink_;
  ChunkWriter chunks_;
  BlockEncoder block_;
  std::uint64_t ticks_ = 0;
  bool ended_ = false;
};

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::filesystem::path part_of(std::filesystem::path path) { return path += ".part"; }

File create_part(const std::filesystem::path& path) {
  // Makes the folder, and finds out now, not after an hour of play, if the replay can't be saved.
  const AtomicFile trial(path);
  const std::filesystem::path part = part_of(path);
  File file(os::create_new(part), std::fclose);
  if (file) return file;
  if (errno != EEXIST) throw Error(part, "can't be created: " + system_reason());
  throw Error(part,
              "holds an unfinished recording; save it with the `recover` command and remove it, "
              "or record under another name");
}

}  // namespace
}  // namespace replays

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

void write_replay(const std::filesystem::path& path, const Replay& replay) {
  const std::span<const double> cells = replay.trace.cells;
  const std::size_t width = std::min(replay.trace.fields.size(), cells.size());
  ReplayWriter writer(path, replay.header, replay.trace.fields, cells.first(width));
  writer.append(replay.inputs, cells.subspan(width));
  writer.finish();
}

struct Journal::State {
  State(const std::filesystem::path& destination, const ReplayHeader& header,
        const std::vector<Field>& fields, std::span<const double> first_row)
      : path(destination),
        head{header, fields, {first_row.begin(), first_row.end()}},
        stream(path, header, fields, first_row, [this](std::string_view bytes) { write(bytes); }) {}

  // The file is made by the first write, so a header that is refused leaves nothing behind.
  void write(std::string_view bytes) {
    if (!file) file = replays::create_part(path);
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
      throw Error(replays::part_of(path), "can't be written: " + replays::system_reason());
    }
  }

  std::filesystem::path path;
  replays::HeaderChunk head;
  replays::File file{nullptr, std::fclose};
  replays::TickWriter stream;
};

Journal::Journal(const std::filesystem::path& path, const ReplayHeader& header,
                 const std::vector<Field>& fields, std::span<const double> first_row)
    : state_(std::make_unique<State>(path, header, fields, first_row)) {}

Journal::~Journal() {
  try {
    state_->stream.flush();
  } catch (const std::exception&) {
    // The last second is lost, as in a crash. A destructor has nobody to tell.
  }
}

void Journal::append(Input input, std::span<const double> row) {
  state_->stream.append(input, row);
  if (state_->stream.ticks() % state_->head.header.tick_rate == 0) state_->stream.flush();
}

void Journal::finish() {
  // With its end mark the journal is a whole replay, so nothing is lost if the rest fails.
  state_->stream.end();
  const std::filesystem::path part = replays::part_of(state_->path);
  const replays::HeaderChunk& head = state_->head;
  ReplayReader reader(part);
  ReplayWriter writer(state_->path, head.header, head.fields, head.first_row);
  while (const std::optional<Batch> batch = reader.next())
    writer.append(batch->inputs, batch->rows);
  writer.finish();

  std::error_code error;
  std::filesystem::remove(part, error);
  if (error)
    throw Error(part, "the replay is saved, but this can't be removed: " + error.message());
}

}  // namespace surefoot
