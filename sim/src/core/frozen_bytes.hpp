#pragma once

// `Setup::level` is a string of its own, and to copy or compare a large one takes longer than a
// test does to play. These let the runs on one level do each only once.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace surefoot {

/// A promise that some bytes neither change nor move while it lives. No two may overlap.
class FrozenBytes {
 public:
  explicit FrozenBytes(std::string_view bytes);
  FrozenBytes(const FrozenBytes&) = delete;
  FrozenBytes& operator=(const FrozenBytes&) = delete;
  ~FrozenBytes();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

/// `a == b`. Where both are frozen, they are compared only the first time.
[[nodiscard]] bool same_bytes(std::string_view a, std::string_view b);

/// Levels are shared although they differ in this many bytes at either end. The built-in game
/// keeps its spawn in one and its goals in the other. Replay format 2 depends on the number.
inline constexpr std::size_t kLevelEndBytes = 256;

/// Of what lies between those ends, in a level of at least three times that size. It is a multiple
/// of `kLevelEndBytes`, so that one more goal seldom changes it.
[[nodiscard]] constexpr std::size_t middle_size(std::size_t level_size) {
  return (level_size / kLevelEndBytes - 2) * kLevelEndBytes;
}

/// Makes `copy` equal to `original`, with a string that an earlier loan of the same middle gave
/// back if there is one. Only the ends of `copy` may be changed, and it must outlive the loan.
class LentCopy {
 public:
  LentCopy(std::string& copy, std::string_view original);
  LentCopy(const LentCopy&) = delete;
  LentCopy& operator=(const LentCopy&) = delete;
  ~LentCopy();

 private:
  std::string& copy_;
  /// Null for a copy that is too small to be worth keeping.
  std::unique_ptr<FrozenBytes> middle_;
};

}  // namespace surefoot
