#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "harness/run/setup/file_stamps.hpp"

namespace surefoot::viewer {

/// Notices changes to files by looking at them, which works on any file system and however an
/// editor saves.
class FileWatch {
 public:
  /// Whether one of `files` has changed and then stayed the same between two calls: a file that is
  /// still being written isn't reported. A file that is new in the list hasn't changed.
  [[nodiscard]] bool poll(std::span<const std::filesystem::path> files);

 private:
  std::map<std::filesystem::path, FileStamp> stamps_;
  bool unreported_ = false;
};

}  // namespace surefoot::viewer
