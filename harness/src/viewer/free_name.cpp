#include "viewer/free_name.hpp"

namespace surefoot::viewer {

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

}  // namespace surefoot::viewer
