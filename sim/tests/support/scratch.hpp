#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

#include "surefoot/core/error.hpp"

namespace surefoot::testing {

/// On Windows, a name can't hold `<` or `"`, and MinGW's library can't make symbolic links.
inline constexpr bool kIsPosix = std::filesystem::path::preferred_separator == '/';

/// A new, empty folder that is removed afterwards.
class Scratch {
 public:
  Scratch() {
    std::random_device random;
    do {
      root_ = std::filesystem::temp_directory_path() / ("surefoot-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(root_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(std::string_view name = "") const {
    return (root_ / name).make_preferred().string();
  }

  /// Creates the folders too, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) {
    const std::filesystem::path file = root_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return path(name);
  }

 private:
  std::filesystem::path root_;
};

/// The message of the `Error` that `action` throws, or "no error".
template <class Action>
std::string error_from(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace surefoot::testing
