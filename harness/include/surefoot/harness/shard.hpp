// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// Splitting a list of work between processes.

#include <cstddef>
#include <utility>
#include <vector>

namespace surefoot {

/// One of `count` parts, numbered from 1. `count` must not be 0.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;
};

/// Deals the items out like cards, so that neighbours, which often cost alike, are spread evenly.
template <class Item>
[[nodiscard]] std::vector<Item> take_shard(std::vector<Item> items, Shard shard) {
  std::vector<Item> taken;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i % shard.count + 1 == shard.number) taken.push_back(std::move(items[i]));
  }
  return taken;
}

}  // namespace surefoot
