#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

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
  /// Puts what was written on the disk, so that `commit` has only to rename it. Nothing can be
  /// written after it.
  void sync();
  /// Only once. It syncs the file first, unless that is done.
  void commit();
  /// Commits this file, which must exist already, and `other`: both or neither.
  void commit_with(AtomicFile& other);

 private:
  std::error_code rename();

  std::filesystem::path path_;
  /// Where `path_` leads, and what will replace it. Both are empty for a device.
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
  /// It is whole on the disk, and not yet committed.
  bool synced_ = false;
};

/// Writes through an `AtomicFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

namespace detail {

/// A file that a command has been told to write, and so must not read. While the claim lives, any
/// thread that reads the file, by any name, gets an `Error`, and so does every later write to it.
/// Files that aren't claimed may be read and written freely. So may a device or a pipe.
class OutputClaim {
 public:
  /// `option` named the file. Throws `Error` if another claim has it.
  OutputClaim(std::filesystem::path path, std::string option);
  OutputClaim(const OutputClaim&) = delete;
  OutputClaim& operator=(const OutputClaim&) = delete;
  ~OutputClaim();
};

/// Throws `Error` if `path`, the command's `what`, is claimed. `read_file` calls it.
void note_read(const std::filesystem::path& path, std::string_view what = "input");

/// Throws `Error` if `path` is claimed and has been read. `AtomicFile` calls it.
void check_unread(const std::filesystem::path& path);

}  // namespace detail
}  // namespace surefoot
