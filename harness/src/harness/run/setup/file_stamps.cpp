#include "harness/run/setup/file_stamps.hpp"

#include "core/os/os.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot {

namespace fs = std::filesystem;

FileStamp stamp_of(const fs::path& file) {
  std::error_code missing;
  return {os::write_time(file), fs::file_size(file, missing)};
}

FileStamps::FileStamps(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) {
    // The time of a device or a pipe says nothing of its content.
    if (!os::is_device(file)) stamps_[file] = stamp_of(file);
  }
}

const fs::path* FileStamps::changed() const {
  for (const auto& [file, stamp] : stamps_) {
    if (stamp_of(file) != stamp) return &file;
  }
  return nullptr;
}

void FileStamps::check_unchanged() const {
  if (const fs::path* file = changed()) {
    throw Error(file->string(), "has changed since it was read, so nothing was written; try again");
  }
}

}  // namespace surefoot
