#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/replays/replay.hpp"

namespace surefoot {

/// A live recording. It grows in `path` + ".part", flushed for every second of play, so that a
/// crash loses a second at most. Destroyed before `finish`, it leaves that file for `recover`.
class Journal {
 public:
  /// Throws `Error` if the ".part" file exists: what a crash left is never overwritten.
  Journal(const std::filesystem::path& path, const ReplayHeader& header,
          const std::vector<Field>& fields, std::span<const double> first_row);
  ~Journal();

  /// `row` is the state after `input`. Throws `Error` for what the header and the fields don't
  /// allow, or after `finish`; the ticks before it are kept.
  void append(Input input, std::span<const double> row);

  /// Writes the replay, in the same bytes as `write_replay`, and removes the ".part" file. If it
  /// throws, it may be tried again.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Recovery {
  std::uint64_t ticks = 0;
  int tick_rate = 60;
  /// Nothing was missing or damaged.
  bool was_whole = false;
};

/// Writes the sound beginning of a journal or a damaged replay to `output`. Throws `Error` if not
/// even the header is sound.
Recovery recover_replay(const std::filesystem::path& damaged, const std::filesystem::path& output);

}  // namespace surefoot
