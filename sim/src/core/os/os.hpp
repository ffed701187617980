#pragma once

// All that surefoot needs of the operating system beyond the standard library. A port to another
// system replaces only the sources in this folder.

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>

namespace surefoot::os {

/// These three return null, and set `errno`, if the file can't be opened. A pipe that no process
/// opens for writing within half a second reads as empty.
[[nodiscard]] std::FILE* open_for_reading(const std::filesystem::path& path);
/// Appends to a device, a pipe or an open descriptor such as /dev/stdout.
[[nodiscard]] std::FILE* open_in_place(const std::filesystem::path& path);
/// Creates a file that doesn't exist yet and marks it as unfinished, with no interrupt in between.
[[nodiscard]] std::FILE* create_unfinished(const std::filesystem::path& path);

/// These two set `errno` if they return false. A missing file counts as writable.
[[nodiscard]] bool is_writable(const std::filesystem::path& path);
[[nodiscard]] bool sync_to_disk(std::FILE* file);

/// An interrupt waits until `action` is over. That must not mark or unmark a path.
void without_interrupts(const std::function<void()>& action);

/// Makes a write past the limit on file size fail, instead of ending the process.
void survive_file_size_limit();

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Matches as a shell does, except that `*` matches `/` too.
[[nodiscard]] bool matches_glob(const std::string& glob, const std::string& name);

}  // namespace surefoot::os
