#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <bit>
#include <cerrno>

#include "core/os/os.hpp"
#include "core/os/windows/win32.hpp"

namespace surefoot::os {
namespace {

namespace fs = std::filesystem;

/// Unlike those of `fopen`, such a file can be renamed or removed while it is open.
std::FILE* open_shared(const fs::path& path, DWORD access, DWORD creation) {
  constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE file = CreateFileW(path.c_str(), access, kShared, nullptr, creation, 0, nullptr);
  if (file != INVALID_HANDLE_VALUE) {
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_BINARY);
    return _fdopen(descriptor, access == GENERIC_READ ? "rb" : "wb");
  }
  const std::error_condition cause = last_failure().default_error_condition();
  std::error_code absent;
  const bool is_folder = fs::is_directory(path, absent);
  errno = is_folder ? EISDIR : cause.category() == std::generic_category() ? cause.value() : EINVAL;
  return nullptr;
}

bool move_over(const fs::path& from, const fs::path& to) {
  return MoveFileExW(from.c_str(), to.c_str(),
                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

/// A file that is being read can't be replaced, but it can make way.
bool swap_in(const fs::path& from, const fs::path& to) {
  const fs::path aside = fs::path(from) += ".old";
  if (!move_over(to, aside)) return false;
  const bool has_moved = move_over(from, to);
  if (has_moved) {
    DeleteFileW(aside.c_str());
  } else {
    move_over(aside, to);
  }
  return has_moved;
}

}  // namespace

std::FILE* open_for_reading(const fs::path& path) {
  return open_shared(path, GENERIC_READ, OPEN_EXISTING);
}

std::FILE* open_in_place(const fs::path& path) {
  if (path == "/dev/stdout") return _fdopen(_dup(_fileno(stdout)), "wb");
  return open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
}

std::FILE* create_new(const fs::path& path) { return open_shared(path, GENERIC_WRITE, CREATE_NEW); }

std::int64_t write_time(const fs::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data);
  return std::bit_cast<std::int64_t>(data.ftLastWriteTime);
}

bool is_device(const fs::path& path) {
  // A name such as NUL or CON leads there from any folder.
  std::error_code ignored;
  return path == "/dev/stdout" || fs::absolute(path, ignored).native().starts_with(LR"(\\.\)");
}

bool is_writable(const fs::path& path) {
  constexpr int kWrite = 2;
  return is_device(path) || _waccess(path.c_str(), kWrite) == 0 || errno == ENOENT;
}

bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool seek(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  constexpr int kAttempts = 20;
  constexpr DWORD kPauseMilliseconds = 25;
  for (int attempt = 1; !move_over(from, to); ++attempt) {
    const std::error_code failure = last_failure();
    if (swap_in(from, to)) break;
    // A virus scanner or an indexer holds a new file for a moment.
    if (attempt == kAttempts) return failure;
    Sleep(kPauseMilliseconds);
  }
  return {};
}

fs::path spelt_as_on_disk(const fs::path& path) {
  std::wstring root = path.root_path().make_preferred();
  CharUpperW(root.data());
  fs::path spelt = root;
  for (const fs::path& part : path.relative_path()) {
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileW((spelt / part).c_str(), &entry);
    const bool exists = search != INVALID_HANDLE_VALUE && FindClose(search) != 0;
    spelt /= exists && part != "." && part != ".." ? fs::path(entry.cFileName) : part;
  }
  return spelt;
}

}  // namespace surefoot::os

#endif
