#include "viewer/play/file_watch.hpp"

namespace surefoot::viewer {

bool FileWatch::poll(std::span<const std::filesystem::path> files) {
  bool changing = false;
  for (const std::filesystem::path& file : files) {
    const FileStamp stamp = stamp_of(file);
    FileStamp& known = stamps_.try_emplace(file, stamp).first->second;
    if (std::exchange(known, stamp) != stamp) changing = true;
  }
  const bool settled = unreported_ && !changing;
  unreported_ = changing;
  return settled;
}

}  // namespace surefoot::viewer
