#include "replays/zstd_frames.hpp"

#include <zstd.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "replays/bytes.hpp"

namespace surefoot::replays {
namespace {

/// Making a context asks the processor for its features. In a virtual machine that takes longer
/// than reading a short replay. One for each thread would crash MinGW, which frees a thread's
/// storage before it runs the destructors.
class SpareContexts {
 public:
  using Context = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

  Context take() {
    const std::scoped_lock lock(mutex_);
    if (spare_.empty()) spare_.emplace_back(ZSTD_createDCtx(), ZSTD_freeDCtx);
    Context context = std::move(spare_.back());
    spare_.pop_back();
    if (!context) throw std::bad_alloc();
    return context;
  }

  void give_back(Context context) {
    const std::scoped_lock lock(mutex_);
    spare_.push_back(std::move(context));
  }

 private:
  std::mutex mutex_;
  std::vector<Context> spare_;
};

}  // namespace

std::string pack(std::string_view bytes, int effort) {
  // Not cleared first: most of it is never touched.
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto buffer = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress(buffer.get(), room, bytes.data(), bytes.size(), effort);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With this much room, nothing else fails.
  return {buffer.get(), size};
}

void pad(std::string& packed, std::size_t size) {
  if (packed.size() >= size) return;
  const auto missing = static_cast<std::uint32_t>(size - packed.size());
  append_word<std::uint32_t>(packed, ZSTD_MAGIC_SKIPPABLE_START);
  append_word(packed, missing);
  packed.append(missing, '\0');
}

bool unpack(std::string_view packed, std::span<char> bytes) {
  static SpareContexts contexts;
  SpareContexts::Context context = contexts.take();
  const std::size_t size =
      ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), packed.data(), packed.size());
  contexts.give_back(std::move(context));
  return size == bytes.size();
}

}  // namespace surefoot::replays
