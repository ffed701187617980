#include "viewer/free_name.hpp"

namespace surefoot::viewer {

std::filesystem::path free_name(const std::filesystem::path& stem, const std::string& extension) {
  for (int number = 1;; ++number) {
    const std::string name = stem.string() + "-" + std::to_string(number);
    const auto taken = [&](const std::string& ending) {
      std::error_code unreadable;  // Then it can't be written either, and the writer says so.
      return std::filesystem::exists(name + ending, unreadable);
    };
    if (!taken(extension) && !taken(extension + ".part") && !taken(".inputs"))
      return name + extension;
  }
}

}  // namespace surefoot::viewer
