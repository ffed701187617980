#include "harness/solve/frontier.hpp"

namespace surefoot::solver {

void Frontier::add(std::uint64_t group, std::uint32_t state, Price price) {
  std::uint32_t index = index_.find(group);
  if (index == KeyTable::kAbsent) {
    index = static_cast<std::uint32_t>(groups_.size());
    index_.set(group, index);
    groups_.push_back({price.per_turn});
    turns_.emplace(price.first, -std::int64_t{index});
  }
  groups_[index].states.push_back(state);
  ++states_;
}

std::span<const std::uint32_t> Frontier::take_turn() {
  const auto [price, negated_index] = turns_.top();
  const Group& group = groups_[-negated_index];
  turns_.pop();
  turns_.emplace(price + group.per_turn, negated_index);
  return group.states;
}

std::size_t Frontier::bytes() const {
  return index_.bytes() + groups_.capacity() * (sizeof(Group) + sizeof(Turn)) +
         states_ * sizeof(std::uint32_t);
}

}  // namespace surefoot::solver
