#include "harness/search/solve/frontier.hpp"

namespace surefoot::solver {

void Frontier::add(std::uint64_t group, std::uint32_t state, Price price) {
  const std::size_t* known = index_.find(group);
  const std::size_t index = known != nullptr ? *known : groups_.size();
  if (known == nullptr) {
    index_.set(group, index);
    groups_.push_back({price.per_turn});
    turns_.emplace(price.first, -static_cast<std::int64_t>(index));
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
