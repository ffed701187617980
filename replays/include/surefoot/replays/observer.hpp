#pragma once

#include <span>
#include <vector>

#include "surefoot/core/fields.hpp"

namespace surefoot {

/// Turns any state that has `observe(Fields&) const` into the fields and rows that `Journal` takes.
/// It serves a game that keeps its own loop. The state must outlive it.
template <class State>
class Observer {
 public:
  explicit Observer(const State& state) : state_(&state) {
    Fields names(fields_);
    state.observe(names);
    row_.resize(fields_.size());
  }
  explicit Observer(const State&&) = delete;

  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

  /// The present values, valid until the next call. Throws `Error` if their number has changed.
  [[nodiscard]] std::span<const double> row() {
    const std::span<double> cells = row_;
    Fields values(cells);
    state_->observe(values);
    values.finish();
    return row_;
  }

 private:
  const State* state_;
  std::vector<Field> fields_;
  std::vector<double> row_;
};

}  // namespace surefoot
