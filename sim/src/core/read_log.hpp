#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace surefoot {

struct FileAsRead {
  std::filesystem::path path{};
  std::string bytes{};
};

/// While it lives, `read_file` on this thread adds to `files` what it reads.
class ReadLog {
 public:
  explicit ReadLog(std::vector<FileAsRead>& files);
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

 private:
  std::vector<FileAsRead>* outer_;
};

}  // namespace surefoot
