#include "harness/search/repair/rescale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace surefoot::repairing {

Repair rescaled(std::span<const Input> inputs, std::span<const Expectation> intent, int from_rate,
                int to_rate) {
  std::set<std::uint64_t> cuts;
  for (const Expectation& expectation : intent) cuts.insert(expectation.tick);
  Repair scale;
  for (std::size_t first = 0, end = 1; end <= inputs.size(); ++end) {
    if (end < inputs.size() && inputs[end] == inputs[first] && !cuts.contains(end)) continue;
    const std::size_t due =
        (2 * end * to_rate + from_rate) / (2 * static_cast<std::size_t>(from_rate));
    const std::size_t length = std::max(due, scale.inputs.size() + 1) - scale.inputs.size();
    for (std::size_t i = 0; i < length; ++i) {
      scale.inputs.push_back(inputs[first]);
      scale.origins.push_back(first + i * (end - first) / length);
    }
    first = end;
  }
  scale.edits = {{Edit::Kind::kRescale, 1, inputs.size(), std::ssize(scale.inputs),
                  fmt::format("from {} to {} ticks a second", from_rate, to_rate)}};
  return scale;
}

Trace rescaled(const Roles& roles, const Trace& recorded, const Repair& scale) {
  const std::vector<std::size_t>& origins = scale.origins;
  Trace trace{recorded.fields, {recorded.row(0).begin(), recorded.row(0).end()}};
  for (auto first = origins.begin(); first != origins.end();) {
    // These ticks together take the run from one recorded row to a later one.
    const auto end = std::upper_bound(first, origins.end(), *first);
    const auto from = recorded.row(*first);
    const auto to = recorded.row(end == origins.end() ? recorded.rows() - 1 : *end);
    for (auto tick = first; tick != end; ++tick) {
      const double share = static_cast<double>(tick - first + 1) / static_cast<double>(end - first);
      const std::size_t row = trace.cells.size();
      trace.cells.insert(trace.cells.end(), to.begin(), to.end());
      for (const std::string& axis : {roles.x, roles.y}) {
        const auto column = find_column(recorded.fields, axis);
        if (column && share < 1)
          trace.cells[row + *column] = from[*column] + share * (to[*column] - from[*column]);
      }
    }
    first = end;
  }
  return trace;
}

Repair in_recorded_ticks(Repair repair, const Repair& scale) {
  const auto recorded = [&](std::uint64_t& tick) {
    if (tick > 0) tick = scale.origins[std::min<std::size_t>(tick, scale.origins.size()) - 1] + 1;
  };
  if (repair.impasse) {
    recorded(repair.impasse->tick);
    if (repair.impasse->jump) recorded(*repair.impasse->jump);
    return repair;
  }
  for (std::size_t& origin : repair.origins) origin = scale.origins[origin];
  for (Edit& edit : repair.edits) {
    recorded(edit.tick);
    recorded(edit.last_tick);
  }
  repair.edits.insert(repair.edits.begin(), scale.edits.front());
  return repair;
}

}  // namespace surefoot::repairing
