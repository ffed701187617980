#include "harness/engines/session.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace surefoot {

std::vector<std::size_t> all_columns(std::span<const Field> fields) {
  std::vector<std::size_t> columns(fields.size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

void Session::observe(std::span<double> row) const {
  // A rollout of no inputs changes nothing.
  const_cast<Session*>(this)->roll_out(
      std::array{Rollout{.columns = all_columns(fields())}},
      [&](const RolloutRows& played) { std::ranges::copy(played.start, row.begin()); });
}

void Session::step(std::span<const Input> inputs) {
  roll_out(std::array{Rollout{.inputs = inputs}}, {});
}

void Session::run(std::span<const Input> inputs, std::span<double> rows) {
  roll_out(std::array{Rollout{.inputs = inputs, .columns = all_columns(fields())}},
           [&](const RolloutRows& played) { std::ranges::copy(played.rows, rows.begin()); });
}

void Session::save(std::size_t slot) { roll_out(std::array{Rollout{.keep = slot}}, {}); }

void Session::restore(std::size_t slot) {
  roll_out(std::array{Rollout{.from = Rollout::From::kSnapshot, .snapshot = slot}}, {});
}

}  // namespace surefoot
