#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20U;

/// Throws `Error` naming the file if it can't be read or is larger than `kMaxFileBytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// `read_file`, then `decode_text`.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path);

/// "file:line", as messages name a place.
[[nodiscard]] std::string place_in(const std::filesystem::path& path, std::size_t line);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// The nearest `surefoot.toml` in `folder` or above it.
[[nodiscard]] std::optional<std::filesystem::path> find_project_file(
    const std::filesystem::path& folder);

/// Replaces a file whole or not at all: until `commit`, what was there stays. Every member throws
/// `Error` naming the file if it can't be written.
///
/// It creates missing folders, follows links and keeps permissions. A device or a pipe can't be
/// replaced, and is written in place.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Only once, and nothing can be written after it.
  void commit();

 private:
  std::filesystem::path path_;
  /// Where `path_` leads, and what will replace it. Both are empty for a device.
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
};

/// Writes through an `AtomicFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace surefoot
