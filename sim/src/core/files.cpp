#include "surefoot/core/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/os/os.hpp"
#include "core/read_log.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/interrupt.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

thread_local std::vector<FileAsRead>* read_log = nullptr;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void refuse_reading(const fs::path& path, std::error_code cause) {
  throw Error(path.string(), fmt::format("can't be read: {}; check the path", cause.message()));
}

[[noreturn]] void refuse_writing(const fs::path& path, std::error_code cause) {
  throw Error(path.string(), fmt::format("can't be written: {}; check the path, its permissions "
                                         "and the free space",
                                         cause.message()));
}

void check_open(const std::FILE* file, const fs::path& path) {
  if (file == nullptr) throw Error(path.string(), "can't be written: it is finished already");
}

void check_size(const fs::path& path, std::uintmax_t size) {
  if (size <= kMaxFileBytes) return;
  throw Error(path.string(),
              fmt::format("is larger than the limit of {} MB", kMaxFileBytes >> 20U));
}

/// The file that a write to `path` must replace, which may not exist yet. Nothing for a device, a
/// pipe or an open descriptor such as /dev/stdout, which can only be written in place.
std::optional<fs::path> file_to_replace(fs::path path) {
  std::error_code ignored;
  if (os::is_device(path)) return std::nullopt;
  constexpr int kMaxLinks = 40;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, ignored); ++links) {
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    if (folder.string().starts_with("/proc/")) return std::nullopt;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

void check_writable(const fs::path& path) {
  if (path.empty()) throw Error("the name of the file to write is empty; give one");
  std::error_code ignored;
  if (!path.has_filename() || fs::is_directory(path, ignored)) {
    throw Error(path.string(), "is a folder; name a file to write");
  }
  if (!os::is_writable(path)) refuse_writing(path, last_error());
}

struct Claim {
  const detail::OutputClaim* owner;
  fs::path path;
  std::string option;
  /// Where `path` leads. It may not exist yet.
  fs::path target;
  /// Set once the file has been read.
  std::string refusal{};
};

struct Claims {
  std::mutex mutex;
  std::vector<Claim> all;
};

/// Never destroyed, because a game's global may save its replay as the program ends.
Claims& claims() {
  static auto* const claims = new Claims;
  return *claims;
}

}  // namespace

detail::OutputClaim::OutputClaim(fs::path path, std::string option) {
  const std::optional<fs::path> file = file_to_replace(path);
  if (!file) return;
  std::error_code unreachable;  // Then writing it fails, and says why.
  fs::path target = fs::weakly_canonical(fs::absolute(*file), unreachable);
  if (unreachable) return;
  const std::scoped_lock lock(claims().mutex);
  for (const Claim& other : claims().all) {
    if (other.target != target || other.option == option) continue;
    throw Error(path.string(), fmt::format("is named by both {} and {}; give each its own file",
                                           other.option, option));
  }
  claims().all.push_back({this, std::move(path), std::move(option), std::move(target)});
}

detail::OutputClaim::~OutputClaim() {
  const std::scoped_lock lock(claims().mutex);
  std::erase_if(claims().all, [this](const Claim& claim) { return claim.owner == this; });
}

void detail::note_read(const fs::path& path, std::string_view what) {
  const std::scoped_lock lock(claims().mutex);
  for (Claim& claim : claims().all) {
    if (std::error_code absent; !fs::equivalent(claim.target, path, absent)) continue;
    claim.refusal = fmt::format("is this command's own {}, and would be lost; give {} another name",
                                what, claim.option);
    throw Error(claim.path.string(), claim.refusal);
  }
}

void detail::check_unread(const fs::path& path) {
  const std::scoped_lock lock(claims().mutex);
  for (const Claim& claim : claims().all) {
    if (claim.path == path && !claim.refusal.empty()) throw Error(path.string(), claim.refusal);
  }
}

ReadLog::ReadLog(std::vector<FileAsRead>& files) : outer_(std::exchange(read_log, &files)) {}

ReadLog::~ReadLog() { read_log = outer_; }

std::string read_file(const fs::path& path) {
  detail::note_read(path);
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(os::open_for_reading(path), close);
  if (!file) refuse_reading(path, last_error());

  std::string bytes;
  std::error_code unknown_size;
  if (const std::uintmax_t size = fs::file_size(path, unknown_size); !unknown_size) {
    check_size(path, size);
    bytes.reserve(size);
  }
  std::array<char, 16384> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    check_size(path, bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse_reading(path, last_error());
  if (std::error_code ignored; bytes.empty() && fs::is_fifo(path, ignored)) {
    throw Error(path.string(), "is a pipe that nothing was written to; name a file");
  }
  if (read_log != nullptr) read_log->push_back({path, bytes});
  return bytes;
}

std::string place_in(const fs::path& path, std::size_t line) {
  return fmt::format("{}:{}", path.string(), line);
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::optional<fs::path> find_project_file(const fs::path& folder) {
  for (fs::path above = fs::absolute(folder / ".").lexically_normal();;
       above = above.parent_path()) {
    const fs::path file = above / "surefoot.toml";
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) {
      return folder.is_absolute() ? file : file.lexically_proximate(fs::current_path());
    }
    if (!above.has_relative_path()) return std::nullopt;
  }
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  detail::check_unread(path_);
  check_writable(path_);
  if (const std::optional<fs::path> target = file_to_replace(path_)) {
    target_ = *target;
    std::error_code failure;
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), failure);
    if (failure) refuse_writing(path_, failure);
    do {
      // It is beside the target, because a rename can't cross file systems.
      const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
      temporary_ = target_.parent_path() / fmt::format(".surefoot-{}.tmp", now);
      file_ = os::create_unfinished(temporary_);
    } while (file_ == nullptr && errno == EEXIST);
  } else {
    file_ = os::open_in_place(path_);
  }
  if (file_ == nullptr) refuse_writing(path_, last_error());
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  if (temporary_.empty()) return;
  std::error_code ignored;
  fs::remove(temporary_, ignored);
  unmark_unfinished(temporary_);
}

void AtomicFile::write(std::string_view bytes) {
  check_open(file_, path_);
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
    refuse_writing(path_, last_error());
  }
}

void AtomicFile::sync() {
  if (synced_) return;
  check_open(file_, path_);
  // Unsynced, a power cut could leave the new name on an empty file.
  const bool stored = std::fflush(file_) == 0 && (temporary_.empty() || os::sync_to_disk(file_));
  const std::error_code cause = last_error();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) refuse_writing(path_, last_error());
  if (!stored) refuse_writing(path_, cause);
  // Some file systems have no permissions to keep.
  std::error_code failure;
  if (const fs::file_status old = fs::status(target_, failure); !failure) {
    fs::permissions(temporary_, old.permissions(), failure);
  }
  synced_ = true;
}

std::error_code AtomicFile::rename() {
  synced_ = false;
  return temporary_.empty() ? std::error_code() : os::replace_file(temporary_, target_);
}

void AtomicFile::commit() {
  sync();
  // On Windows, replacing a file may take two steps.
  std::error_code failure;
  os::without_interrupts([&] { failure = rename(); });
  if (failure) refuse_writing(path_, failure);
  unmark_unfinished(std::exchange(temporary_, {}));
}

void AtomicFile::commit_with(AtomicFile& other) {
  sync();
  other.sync();
  const std::string old = read_file(path_);
  std::error_code own;
  std::error_code others;
  os::without_interrupts([&] {
    own = rename();
    if (!own) others = other.rename();
  });
  if (own) refuse_writing(path_, own);
  unmark_unfinished(std::exchange(temporary_, {}));
  if (others) {
    write_file(path_, old);
    refuse_writing(other.path_, others);
  }
  unmark_unfinished(std::exchange(other.temporary_, {}));
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace surefoot
