#include "surefoot/replays/recorder.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "replays/stream.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/replays/replay_file.hpp"

namespace surefoot {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::filesystem::path part_of(std::filesystem::path path) { return path += ".part"; }

File create_part(const std::filesystem::path& path) {
  // Makes the folder, and finds out now, not after an hour of play, if the replay can't be saved.
  const AtomicFile trial(path);
  const std::filesystem::path part = part_of(path);
  File file(std::fopen(part.c_str(), "wbx"), std::fclose);
  if (file) return file;
  if (errno != EEXIST) throw Error(part, "can't be created: " + replays::system_reason());
  throw Error(part,
              "holds an unfinished recording; save it with the `recover` command and remove it, "
              "or record under another name");
}

}  // namespace

struct Journal::State {
  State(const std::filesystem::path& destination, const ReplayHeader& header,
        const std::vector<Field>& fields, std::span<const double> first_row)
      : path(destination),
        head{header, fields, {first_row.begin(), first_row.end()}},
        stream(path, header, fields, first_row, [this](std::string_view bytes) { write(bytes); }) {}

  // The file is made by the first write, so a header that is refused leaves nothing behind.
  void write(std::string_view bytes) {
    if (!file) file = create_part(path);
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
      throw Error(part_of(path), "can't be written: " + replays::system_reason());
    }
  }

  std::filesystem::path path;
  replays::HeaderChunk head;
  File file{nullptr, std::fclose};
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
  const std::filesystem::path part = part_of(state_->path);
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

Recovery recover_replay(const std::filesystem::path& damaged, const std::filesystem::path& output) {
  replays::TickReader reader{replays::ChunkReader(damaged)};
  const replays::HeaderChunk& head = reader.head();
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
