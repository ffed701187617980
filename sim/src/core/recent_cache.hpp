#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/frozen_bytes.hpp"

namespace surefoot {

/// Values that are costly to make, shared between threads. Keys are compared whole, never by a
/// hash. `Value::size()` gives the bytes that a value takes.
template <class Value>
class RecentCache {
 public:
  /// Past `max_bytes`, of keys and values, the least recently used are dropped. Those in use stay,
  /// and so do the last two, so that nothing is too large to be shared.
  explicit RecentCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Calls `make(key)` unless the value is known, with a key that lives as long as the value. Other
  /// threads that want the same one wait for it. If `make` throws, the next call tries again.
  template <class Make>
  std::shared_ptr<const Value> get(std::string_view key, Make make) {
    std::shared_ptr<Entry> entry =
        find([&](std::string_view known) { return same_bytes(known, key); });
    return value_of(entry ? entry : add(key), make);
  }

  /// As `get`, for the key that `text` starts with. No key may start with another. `key_of(text)`
  /// is called only if that key is new.
  template <class KeyOf, class Make>
  std::shared_ptr<const Value> get_by_prefix(std::string_view text, KeyOf key_of, Make make) {
    std::shared_ptr<Entry> entry = find(
        [&](std::string_view known) { return same_bytes(known, text.substr(0, known.size())); });
    return value_of(entry ? entry : add(key_of(text)), make);
  }

 private:
  static constexpr std::size_t kMinEntries = 2;
  /// A look-up goes through them all.
  static constexpr std::size_t kMaxEntries = 256;

  struct Entry {
    explicit Entry(std::string_view its_key) : key(its_key), bytes(key.size()) {}

    const std::string key;
    const FrozenBytes frozen{key};
    std::atomic<std::size_t> bytes;
    std::atomic<std::uint64_t> last_use = 0;
    /// Guards `value`, which doesn't change once it is there.
    std::mutex mutex;
    std::optional<Value> value;
  };

  template <class Matches>
  std::shared_ptr<Entry> find(Matches matches) {
    const std::shared_lock lock(mutex_);
    for (const std::shared_ptr<Entry>& entry : entries_) {
      if (matches(entry->key)) return entry;
    }
    return nullptr;
  }

  std::shared_ptr<Entry> add(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    for (const std::shared_ptr<Entry>& entry : entries_) {
      if (entry->key == key) return entry;  // Another thread was quicker.
    }
    std::shared_ptr<Entry> entry = entries_.emplace_back(std::make_shared<Entry>(key));
    trim();
    return entry;
  }

  template <class Make>
  std::shared_ptr<const Value> value_of(const std::shared_ptr<Entry>& entry, Make make) {
    entry->last_use = ++uses_;
    const std::scoped_lock making(entry->mutex);
    if (!entry->value) {
      entry->bytes += entry->value.emplace(make(std::string_view{entry->key})).size();
      const std::scoped_lock lock(mutex_);
      trim();
    }
    return {entry, &*entry->value};
  }

  void trim() {
    std::size_t bytes = 0;
    for (const std::shared_ptr<Entry>& entry : entries_) bytes += entry->bytes;
    while ((bytes > max_bytes_ || entries_.size() > kMaxEntries) && entries_.size() > kMinEntries) {
      auto oldest = entries_.end();
      for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->use_count() > 1) continue;
        if (oldest == entries_.end() || (*entry)->last_use < (*oldest)->last_use) oldest = entry;
      }
      if (oldest == entries_.end()) return;
      bytes -= (*oldest)->bytes;
      entries_.erase(oldest);
    }
  }

  std::size_t max_bytes_;
  std::atomic<std::uint64_t> uses_ = 0;
  std::shared_mutex mutex_;
  std::vector<std::shared_ptr<Entry>> entries_;
};

}  // namespace surefoot
