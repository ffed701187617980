#include "replays/stream.hpp"

#include <fmt/core.h>

#include <utility>

#include "surefoot/core/files.hpp"

namespace surefoot::replays {
namespace {

HeaderChunk read_header(ChunkReader& chunks) {
  std::string bytes;
  chunks.load(chunks.next(), bytes);
  HeaderChunk head = decode_header(bytes, chunks.path());
  chunks.load(chunks.next(), head.header.setup.level);
  return head;
}

}  // namespace

void check_length(const std::filesystem::path& path, std::uint64_t ticks, int tick_rate) {
  if (ticks <= max_ticks(tick_rate)) return;
  throw Error(path,
              fmt::format("the run is longer than the limit of 100 hours ({} ticks); split it",
                          max_ticks(tick_rate)));
}

TickWriter::TickWriter(const std::filesystem::path& path, const ReplayHeader& header,
                       const std::vector<Field>& fields, std::span<const double> first_row,
                       Sink sink)
    : path_(path),
      fields_(fields),
      tick_rate_(header.tick_rate),
      sink_(std::move(sink)),
      block_(start(header, first_row)) {}

// A layout can only be made of a header that has passed its checks.
Layout TickWriter::start(const ReplayHeader& header, std::span<const double> first_row) {
  if (header.setup.level.size() > kMaxFileBytes) {
    throw Error(path_, "can't be written: the level is over the limit of 256 MB; split it");
  }
  std::string bytes = chunks_.preamble();
  bytes += chunks_.chunk(ChunkKind::kHeader, encode_header(header, fields_, first_row, path_));
  bytes += chunks_.chunk(ChunkKind::kLevel, header.setup.level);
  sink_(bytes);
  return {header.controls, fields_};
}

void TickWriter::append(Input input, std::span<const double> row) {
  check(input, row);
  block_.add(input, row);
  ++ticks_;
  if (block_.ticks() == block_.layout().block_ticks()) flush();
}

void TickWriter::check(Input input, std::span<const double> row) const {
  if (ended_) throw Error(path_, "can't be written: it is finished already");
  const std::uint64_t tick = ticks_ + 1;
  check_length(path_, tick, tick_rate_);
  std::string fault;
  if (row.size() != fields_.size()) {
    fault = fmt::format("tick {} has {} values for {} fields", tick, row.size(), fields_.size());
  } else if (const auto i = find_invalid_field(block_.layout(), row)) {
    fault = describe_invalid_value(fields_[*i], row[*i], tick);
  } else if (!is_valid_input(block_.layout(), input)) {
    fault =
        fmt::format("the input of tick {} has an unnamed button or axis, or a tilt beyond 1", tick);
  } else {
    return;
  }
  throw Error(path_, fmt::format("can't be written: {}; fix what the game reports", fault));
}

void TickWriter::flush() {
  const auto ticks = static_cast<std::uint32_t>(block_.ticks());
  if (ticks > 0) sink_(chunks_.chunk(ChunkKind::kBlock, block_.take(), ticks));
}

void TickWriter::end() {
  if (ended_) return;
  flush();
  sink_(chunks_.chunk(ChunkKind::kEnd));
  ended_ = true;
}

TickReader::TickReader(ChunkReader chunks)
    : chunks_(std::move(chunks)),
      head_(read_header(chunks_)),
      block_(Layout(head_.header.controls, head_.fields)) {}

std::optional<Batch> TickReader::next() {
  if (!ended_ && block_.ticks_left() == 0) open_block();
  if (ended_) return std::nullopt;
  const std::optional<Batch> batch = block_.next(ticks_ + 1);
  if (!batch) throw bad_block();
  ticks_ += batch->inputs.size();
  return batch;
}

void TickReader::open_block() {
  const Chunk chunk = chunks_.next();
  ended_ = chunk.kind == ChunkKind::kEnd;
  if (ended_) return;
  check_length(chunks_.path(), ticks_ + chunk.ticks, head_.header.tick_rate);
  chunks_.load(chunk, block_bytes_);
  if (!block_.open(block_bytes_, chunk.ticks)) throw bad_block();
}

Error TickReader::bad_block() const {
  return recoverable(chunks_.path(),
                     fmt::format("is damaged: the values after tick {} aren't valid", ticks_));
}

}  // namespace surefoot::replays
