// Reads the input as a replay, and plays its inputs on the level and tuning stored in it.

#include <algorithm>
#include <random>

#include "fuzz/support.hpp"
#include "replays/chunks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace surefoot::fuzz {
namespace {

void try_replay(std::string_view bytes) {
  // A few bytes can hold hours of standing still.
  constexpr int kMaxBatches = 16;
  try {
    ReplayReader replay(saved("run.replay", bytes));
    std::vector<Input> inputs;
    for (int count = 0; count < kMaxBatches; ++count) {
      const std::optional<Batch> batch = replay.next();
      if (!batch) break;
      if (inputs.empty()) inputs.assign(batch->inputs.begin(), batch->inputs.end());
    }
    translate_inputs(inputs, replay.header().controls, controls_of(BuiltinGame::info()), "");
    play(replay.header().setup, inputs);
  } catch (const Error&) {
    return;
  }
}

struct OpenChunk {
  replays::Chunk frame;
  std::string payload{};
};

/// All but the end mark. Nothing if the file isn't sound.
std::vector<OpenChunk> unpack(std::string_view bytes) {
  std::vector<OpenChunk> chunks;
  try {
    replays::ChunkReader reader(saved("parent.replay", bytes));
    for (auto frame = reader.next(); frame.kind != replays::ChunkKind::kEnd;
         frame = reader.next()) {
      chunks.push_back({frame});
      reader.load(frame, chunks.back().payload);
    }
  } catch (const Error&) {
    return {};
  }
  return chunks;
}

std::string pack(std::span<const OpenChunk> chunks) {
  replays::ChunkWriter writer;
  std::string bytes = writer.preamble();
  for (const auto& [frame, payload] : chunks) {
    bytes += writer.chunk(frame.kind, payload, frame.ticks);
  }
  return bytes + writer.chunk(replays::ChunkKind::kEnd);
}

void mutate_payload(std::string& payload) {
  constexpr std::size_t kRoomToGrow = 64;
  const std::size_t size = payload.size();
  payload.resize(size + kRoomToGrow);
  payload.resize(
      LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(payload.data()), size, payload.size()));
}

/// Changes one chunk and seals the file again, so that the change gets past the checksums and the
/// compression to a decoder. Empty if the file's own bytes should be changed instead.
std::string mutated(std::string_view bytes, unsigned seed) {
  std::minstd_rand random(seed);
  const auto rarely = [&] { return random() % 16 == 0; };
  std::vector<OpenChunk> chunks = unpack(bytes);
  if (chunks.empty() || rarely()) return {};
  OpenChunk& chunk = chunks[random() % chunks.size()];
  if (rarely()) {
    chunk.frame.ticks = static_cast<std::uint32_t>(random() >> (random() % 32));
  } else if (rarely()) {
    chunks.push_back(OpenChunk(chunk));
  } else {
    mutate_payload(chunk.payload);
  }
  return pack(chunks);
}

}  // namespace
}  // namespace surefoot::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  const std::string bytes = surefoot::fuzz::mutated(surefoot::fuzz::bytes_of(data, size), seed);
  if (bytes.empty() || bytes.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::copy(bytes.begin(), bytes.end(), data);
  return bytes.size();
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::try_replay(surefoot::fuzz::bytes_of(data, size));
  return 0;
}
