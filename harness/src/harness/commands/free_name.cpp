#include "harness/commands/free_name.hpp"

#include "surefoot/core/files.hpp"

namespace surefoot {

std::filesystem::path free_name(const std::filesystem::path& stem, const std::string& extension) {
  for (int number = 1;; ++number) {
    const std::string name = stem.string() + "-" + std::to_string(number);
    const auto taken = [&](const std::string& ending) {
      std::error_code unreadable;  // Such a path fails later, when it is written.
      return std::filesystem::exists(name + ending, unreadable);
    };
    if (!taken(extension) && !taken(extension + ".part") && !taken(".inputs"))
      return name + extension;
  }
}

std::filesystem::path set_aside(const std::filesystem::path& recording) {
  std::error_code gone;
  if (!is_regular_file(recording, gone) || is_empty(recording, gone)) return {};
  std::filesystem::path aside =
      free_name(recording.parent_path() / recording.stem() += "-take", ".replay");
  write_file(aside, read_file(recording));
  return aside;
}

}  // namespace surefoot
