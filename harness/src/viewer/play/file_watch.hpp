#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <utility>

namespace surefoot::viewer {

/// Notices changes to files by looking at them, which works on any file system and however an
/// editor saves.
class FileWatch {
 public:
  /// Whether one of `files` has changed and then stayed the same between two calls: a file that is
  /// still being written isn't reported. A file that is new in the list hasn't changed.
  [[nodiscard]] bool poll(std::span<const std::filesystem::path> files);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::map<std::filesystem::path, Stamp> stamps_;
  bool unreported_ = false;
};

}  // namespace surefoot::viewer
