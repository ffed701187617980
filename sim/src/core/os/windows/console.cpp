#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "core/os/os.hpp"
#include "core/os/windows/win32.hpp"

// It needs windows.h.
#include <shellapi.h>

namespace surefoot::os {
namespace {

UINT earlier_code_page = 0;

}  // namespace

void prepare_program() {
  // Output is the same bytes on every system, and a replay can be piped.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  static_cast<void>(std::atexit(restore_console));
}

void restore_console() {
  if (earlier_code_page != 0) SetConsoleOutputCP(earlier_code_page);
}

std::vector<std::string> arguments(int argc, char** argv) {
  // A program may pass words of its own, and not those that it was given.
  const auto same = [](std::string_view a, std::string_view b) { return a == b; };
  if (!std::equal(argv, argv + argc, __argv, __argv + __argc, same)) return {argv, argv + argc};
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> all(count);
  std::transform(words, words + count, all.begin(), narrow);
  LocalFree(words);
  return all;
}

std::string variable(const std::string& name) {
  const wchar_t* value = _wgetenv(wide(name).c_str());
  return value == nullptr ? "" : narrow(value);
}

bool is_terminal(std::FILE* stream) {
  auto* const console = reinterpret_cast<HANDLE>(
      _get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

Shell users_shell() {
  // Git Bash sets the first, and cmd the second.
  if (!variable("MSYSTEM").empty()) return Shell::kPosix;
  return variable("PROMPT").empty() ? Shell::kPowerShell : Shell::kCmd;
}

bool matches_glob(const std::string& glob, const std::string& name) {
  std::wstring pattern;
  for (const wchar_t letter : wide(glob)) {
    if (letter == L'*' || letter == L'?') {
      pattern += letter == L'*' ? L".*" : L".";
      continue;
    }
    if (std::wstring_view(L"^$.+()[]{}|").find(letter) != std::wstring_view::npos) pattern += L'\\';
    pattern += letter == L'\\' ? L'/' : letter;
  }
  return std::regex_match(wide(name), std::wregex(pattern));
}

}  // namespace surefoot::os

#endif
