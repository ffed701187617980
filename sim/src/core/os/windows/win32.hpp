// What the Windows sources share.
#pragma once
#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace surefoot::os {

/// From UTF-8, and back.
inline std::wstring wide(std::string_view text) {
  return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
}
inline std::string narrow(std::wstring_view text) {
  const std::u8string bytes = std::filesystem::path(text).u8string();
  return {bytes.begin(), bytes.end()};
}

/// Undoes `prepare_program`, since the console outlives the process.
void restore_console();

/// Why the last call to the system failed.
inline std::error_code last_failure() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace surefoot::os

#endif
