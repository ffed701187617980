#pragma once

// Replay files, whole or as streams in constant memory. Everything here throws `Error`, naming the
// file, if it is damaged, cut off, from a newer release, or can't be read or written.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/replays/replay.hpp"

namespace surefoot {

class AtomicFile;

/// The newest. A file is written in the oldest format that suits it.
inline constexpr std::uint32_t kFormatVersion = 2;

/// Refuses a run that would take more than 8 GB; `ReplayReader` reads any.
[[nodiscard]] Replay read_replay(const std::filesystem::path& path);
void write_replay(const std::filesystem::path& path, const Replay& replay);

/// Consecutive ticks: each input, and the row that it led to.
struct Batch {
  /// The tick of the first row, from 1.
  std::uint64_t first_tick = 1;
  std::span<const Input> inputs{};
  std::span<const double> rows{};
};

class ReplayReader {
 public:
  /// Checks every checksum and the end mark first, so that no result comes from a damaged file.
  explicit ReplayReader(const std::filesystem::path& path);
  ~ReplayReader();

  [[nodiscard]] std::uint32_t format_version() const;
  [[nodiscard]] const ReplayHeader& header() const;
  [[nodiscard]] const std::vector<Field>& fields() const;
  /// The number of inputs.
  [[nodiscard]] std::uint64_t ticks() const;
  /// Tick 0.
  [[nodiscard]] std::span<const double> first_row() const;

  /// Up to 256 ticks, valid until the next call; nothing after the last.
  [[nodiscard]] std::optional<Batch> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The file appears, whole, on `finish`. Until then what was at `path` stays.
class ReplayWriter {
 public:
  ReplayWriter(const std::filesystem::path& path, const ReplayHeader& header,
               const std::vector<Field>& fields, std::span<const double> first_row);
  ~ReplayWriter();

  /// `rows` holds one row for each input. How ticks are grouped in calls doesn't change the bytes.
  void append(std::span<const Input> inputs, std::span<const double> rows);
  /// Only once, and nothing can be appended after it.
  void finish();
  /// As `finish`, but the file is only synced, and is the caller's to commit.
  [[nodiscard]] AtomicFile& finish_uncommitted();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace surefoot
