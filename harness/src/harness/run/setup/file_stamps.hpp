#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

namespace surefoot {

/// The time and size of a file. Every file that is missing has the same stamp.
using FileStamp = std::pair<std::int64_t, std::uintmax_t>;

[[nodiscard]] FileStamp stamp_of(const std::filesystem::path& file);

/// Files as they were just before they were read, to tell whether anyone has changed them since.
class FileStamps {
 public:
  explicit FileStamps(const std::vector<std::filesystem::path>& files = {});

  /// One of the files that has changed, appeared or gone, or null.
  [[nodiscard]] const std::filesystem::path* changed() const;
  /// Throws `Error` if there is one. Call it last before replacing a file.
  void check_unchanged() const;

 private:
  std::map<std::filesystem::path, FileStamp> stamps_;
};

}  // namespace surefoot
