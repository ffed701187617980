#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "surefoot/core/error.hpp"

namespace surefoot::testing {

/// A new, empty folder that is removed afterwards.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "surefoot-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error(name, "can't be created");
    root_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(std::string_view name = "") const { return root_ / name; }

  /// Creates the folders too, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) {
    const std::filesystem::path file = root_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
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
