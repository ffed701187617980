#pragma once

#include <concepts>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace surefoot {

/// Bad usage or bad input. The message names the place, the cause and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Reads "place: message", where a place is a file, "file:line" or a flag. It may be empty.
  Error(const std::string& place, const std::string& message)
      : std::runtime_error(place.empty() ? message : place + ": " + message) {}
  /// On Windows, a path doesn't convert to a string by itself.
  Error(const std::same_as<std::filesystem::path> auto& file, const std::string& message)
      : Error(file.string(), message) {}
};

/// Doubts that don't stop the work. Each names its place, as an `Error` does.
using Warnings = std::vector<std::string>;

}  // namespace surefoot
