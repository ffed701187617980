#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "viewer/play/take.hpp"
#include "viewer/tuner.hpp"

namespace surefoot::viewer {

/// "1:07.5 (4050 ticks)".
[[nodiscard]] std::string format_length(std::uint64_t ticks, int tick_rate);

/// The finished takes of one sitting. The latest is in the output, and each earlier one beside it
/// as `NAME-take-N.replay`. Members throw `Error` if a file can't be written.
class Takes {
 public:
  struct Kept {
    std::filesystem::path path;
    std::string length;
  };

  explicit Takes(std::filesystem::path output) : output_(std::move(output)) {}

  [[nodiscard]] const std::filesystem::path& output() const { return output_; }
  /// Oldest first.
  [[nodiscard]] const std::vector<Kept>& kept() const { return kept_; }
  /// Where the recording that was in the output before this sitting has gone, or empty.
  [[nodiscard]] const std::filesystem::path& replaced() const { return replaced_; }

  /// Finishes `take`, which records to the output.
  void keep(Take& take);

  /// Copies the latest take to a free name in the project's `tests` folder, with a recipe that
  /// gives its setup from today's files, and returns that name. Throws `Error` if none does.
  std::filesystem::path save_as_test(const GameType& game, const Tuner& tuner) const;

 private:
  std::filesystem::path output_;
  std::filesystem::path replaced_;
  std::vector<Kept> kept_;
};

}  // namespace surefoot::viewer
