#ifdef _WIN32

#include "core/os/process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include "core/os/os.hpp"
#include "core/os/windows/win32.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::os {
namespace {

namespace fs = std::filesystem;

// Only the low 32 bits of a handle count, in any process.
Handle owned(HANDLE handle) { return Handle(handle == nullptr ? -1 : HandleToLong(handle)); }
HANDLE raw(const Handle& handle) { return LongToHandle(handle.get()); }

Handle open_for_child(const fs::path& path, DWORD access) {
  constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return owned(CreateFileW(path.c_str(), access, kShared, &inherited, OPEN_ALWAYS, 0, nullptr));
}

/// Each entry ends with a null, and so does the whole.
std::wstring environment_of(const Launch& launch) {
  std::vector<std::wstring> entries;
  wchar_t* const ours = GetEnvironmentStringsW();
  for (const wchar_t* entry = ours; *entry != 0;) entry += entries.emplace_back(entry).size() + 1;
  FreeEnvironmentStringsW(ours);
  for (const auto& [name, value] : launch.environment) {
    const std::wstring prefix = wide(name) + L'=';
    std::erase_if(entries, [&](const std::wstring& entry) {
      return _wcsnicmp(entry.c_str(), prefix.c_str(), prefix.size()) == 0;
    });
    entries.push_back(prefix + wide(value));
  }
  std::wstring block;
  for (const std::wstring& entry : entries) block += entry + L'\0';
  return block;
}

/// It starts suspended, so that it is in its job before it can start another. It leads a process
/// group of its own, so that the console's Ctrl+C doesn't reach it.
PROCESS_INFORMATION spawn(const Launch& launch, const fs::path& log) {
  const std::string& name = launch.command.front();
  std::optional<fs::path> program = find_program((launch.folder / "." / name).string());
  if (!program) program = find_program(name);
  if (!program) throw Error("'" + name + "' can't be started: No such file or directory");
  std::string line = windows_argument(program->string());
  for (const std::string& word : std::span(launch.command).subspan(1)) {
    line += ' ' + windows_argument(word);
  }

  const Handle input = open_for_child("NUL", GENERIC_READ);
  const Handle output = open_for_child(log, FILE_APPEND_DATA);
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = raw(input);
  start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = raw(output);
  // Another thread may be starting a child too, whose files this one must not hold open.
  std::array inherited{raw(input), raw(output)};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            inherited.data(), sizeof inherited, nullptr, nullptr);

  constexpr DWORD kFlags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP |
                           CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION child{};
  const BOOL has_started = CreateProcessW(
      nullptr, wide(line).data(), nullptr, nullptr, TRUE, kFlags, environment_of(launch).data(),
      launch.folder.empty() ? nullptr : launch.folder.c_str(), &start.StartupInfo, &child);
  const std::error_code failure = last_failure();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (has_started == 0) throw Error("'" + name + "' can't be started: " + failure.message());
  return child;
}

std::vector<std::string> items_of(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream text(list);
  for (std::string item; std::getline(text, item, ';');) {
    std::erase(item, '"');
    items.push_back(item);
  }
  return items;
}

}  // namespace

void Handle::close_file(int descriptor) { CloseHandle(LongToHandle(descriptor)); }

Process::Process(const Launch& launch) {
  std::random_device random;
  do {
    scratch_ = fs::temp_directory_path() / fmt::format("surefoot-{:08x}", random());
  } while (!fs::create_directory(scratch_));
  try {
    // The system ends all of a job when its last handle closes, as it does however we end.
    guard_ = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(raw(guard_), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    const PROCESS_INFORMATION child = spawn(with_scratch_variables(launch), log());
    const Handle thread = owned(child.hThread);
    id_ = HandleToLong(child.hProcess);
    if (AssignProcessToJobObject(raw(guard_), child.hProcess) == 0) {
      throw Error("the game can't be tied to this process: " + last_failure().message());
    }
    ResumeThread(child.hThread);
  } catch (...) {
    end();
    throw;
  }
}

void Process::end() noexcept {
  constexpr int kAttempts = 200;
  constexpr DWORD kPauseMilliseconds = 10;
  if (id_ != 0) {
    const Handle child(id_);
    TerminateJobObject(raw(guard_), 1);
    TerminateProcess(raw(child), 1);
  }
  // Their files can be removed only once the child and its own children have gone.
  std::error_code failure;
  for (int attempt = 0; attempt < kAttempts; ++attempt, Sleep(kPauseMilliseconds)) {
    fs::remove_all(scratch_, failure);
    if (!failure) break;
  }
}

std::optional<Process::End> Process::wait(Milliseconds patience) const {
  HANDLE child = LongToHandle(id_);
  if (WaitForSingleObject(child, static_cast<DWORD>(patience.count())) != WAIT_OBJECT_0) {
    return std::nullopt;
  }
  DWORD code = 0;
  GetExitCodeProcess(child, &code);
  constexpr DWORD kFacilityAndSeverity = 0xFFFF0000;
  constexpr DWORD kSystemError = 0xC0000000;
  if ((code & kFacilityAndSeverity) != kSystemError) return End{.code = static_cast<int>(code)};
  return End{.signal = fmt::format("exception 0x{:08X}", code)};
}

std::optional<fs::path> find_program(const std::string& name) {
  const bool has_folder = fs::path(name).has_parent_path();
  for (const std::string& folder : has_folder ? items_of(".") : items_of(variable("PATH"))) {
    for (const char* extension : {".exe", ".com", ".bat", ".cmd", ""}) {
      const fs::path file = fs::path(folder) / (name + extension);
      std::error_code ignored;
      if (file.has_extension() && fs::is_regular_file(file, ignored)) return fs::absolute(file);
    }
  }
  return std::nullopt;
}

Handle lock_file(const fs::path& path) {
  Handle file = owned(CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                  nullptr, OPEN_ALWAYS, 0, nullptr));
  OVERLAPPED start{};
  if (LockFileEx(raw(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start) == 0) {
    throw Error(path, "can't be locked: " + last_failure().message());
  }
  return file;
}

}  // namespace surefoot::os

#endif
