#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

namespace surefoot {

/// Large buffers that nobody has at present, for any thread to take. `Item::size()` gives the
/// bytes that one takes. Past 32 MB the oldest are dropped, but never the last two.
template <class Item>
class Spares {
 public:
  template <class Matches>
  std::optional<Item> take(Matches matches) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(items_.begin(), items_.end(), matches);
    if (found == items_.end()) return std::nullopt;
    bytes_ -= found->size();
    std::optional<Item> item = std::move(*found);
    items_.erase(found);
    return item;
  }

  void give_back(Item item) {
    const std::scoped_lock lock(mutex_);
    bytes_ += items_.emplace_front(std::move(item)).size();
    while (items_.size() > kMaxCount || (bytes_ > kMaxBytes && items_.size() > kMinCount)) {
      bytes_ -= items_.back().size();
      items_.pop_back();
    }
  }

 private:
  static constexpr std::size_t kMinCount = 2;
  static constexpr std::size_t kMaxCount = 64;
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;

  std::mutex mutex_;
  std::list<Item> items_;
  std::size_t bytes_ = 0;
};

}  // namespace surefoot
