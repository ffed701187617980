#pragma once

// All that surefoot needs of the operating system beyond the standard library. `posix/` and
// `windows/` each define it. All text is UTF-8.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace surefoot::os {

/// These four return null, and set `errno`, if the file can't be opened. A pipe that no process
/// opens for writing within half a second reads as empty.
[[nodiscard]] std::FILE* open_for_reading(const std::filesystem::path& path);
/// Appends to a device, a pipe or an open descriptor such as /dev/stdout.
[[nodiscard]] std::FILE* open_in_place(const std::filesystem::path& path);
/// Creates a file that doesn't exist yet.
[[nodiscard]] std::FILE* create_new(const std::filesystem::path& path);
/// And marks it as unfinished, with no interrupt in between.
[[nodiscard]] std::FILE* create_unfinished(const std::filesystem::path& path);

/// These three set `errno` if they return false. A missing file counts as writable.
[[nodiscard]] bool is_writable(const std::filesystem::path& path);
[[nodiscard]] bool sync_to_disk(std::FILE* file);
[[nodiscard]] bool seek(std::FILE* file, std::uint64_t offset);

/// When a file was last written, in units of the system's own; 0 if it is missing. MinGW's
/// `last_write_time` gives only whole seconds.
[[nodiscard]] std::int64_t write_time(const std::filesystem::path& path);
/// Or a pipe: what can only be written in place.
[[nodiscard]] bool is_device(const std::filesystem::path& path);
/// Renames a file over another, which this process may still be reading.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to);
/// On Windows, with the letter case and the long names that its files have. Other systems need
/// them.
[[nodiscard]] std::filesystem::path spelt_as_on_disk(const std::filesystem::path& path);

/// An interrupt waits until `action` is over. That must not mark or unmark a path.
void without_interrupts(const std::function<void()>& action);

/// For `main`. On Windows, it makes the console take UTF-8. Elsewhere, it makes a write past the
/// limit on file size fail, instead of ending the process.
void prepare_program();
[[nodiscard]] std::vector<std::string> arguments(int argc, char** argv);
/// Of the environment. Empty if it isn't set.
[[nodiscard]] std::string variable(const std::string& name);

enum class Shell : std::uint8_t { kPosix, kCmd, kPowerShell };
/// The kind that this process was most likely started from.
[[nodiscard]] Shell users_shell();
/// `word` in double quotes, as a Windows program splits its command line.
[[nodiscard]] std::string windows_argument(std::string_view word);

/// One that takes escape codes for colour.
[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Matches as the system's shell does, except that `*` matches `/` too.
[[nodiscard]] bool matches_glob(const std::string& glob, const std::string& name);

}  // namespace surefoot::os
