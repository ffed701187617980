#include "harness/search/repair/checkpoints.hpp"

#include <algorithm>
#include <map>

#include "harness/search/lasting_fields.hpp"

namespace surefoot::repairing {
namespace {

/// In strides. No dash goes this far in a tick, so the player was put somewhere else.
constexpr double kShortestLeap = 12;
/// A change of scene may move the player several times. The first move stands for all.
constexpr std::size_t kTransitionTicks = 45;
/// A part is at least this long, and ends at the next foothold after a lasting change, or else
/// after twice as long.
constexpr std::size_t kShortestPart = 600;
/// A landing's first ticks are left to the jump that it ends.
constexpr std::size_t kSettlingTicks = 2;

}  // namespace

std::vector<Checkpoint> find_checkpoints(const Roles& roles, const Trace& recorded,
                                         std::span<const RunState> path,
                                         std::span<const Field> fields, double stride,
                                         std::span<const std::uint64_t> stated) {
  const std::vector<std::size_t> lasting = lasting_columns(roles, recorded);
  const bool has_floor =
      std::ranges::any_of(path, [](const RunState& state) { return state.motion.on_floor; });
  const auto is_foothold = [&](std::size_t tick) {
    if (!has_floor) return !path[tick].dead;
    const auto stands = [](const RunState& state) { return state.motion.on_floor && !state.dead; };
    return std::ranges::all_of(path.subspan(tick - kSettlingTicks, 2 * kSettlingTicks), stands);
  };

  std::map<std::size_t, Checkpoint> found;
  std::size_t last = 0;
  std::size_t last_arrival = 0;
  bool has_changed = false;
  for (std::size_t tick = 1; tick + 1 < path.size() && !path[tick].finished; ++tick) {
    Arrival arrival{.place = path[tick].motion.position, .leap = kShortestLeap * stride};
    for (const std::size_t column : lasting) {
      const double value = recorded.at(tick, column);
      if (value == recorded.at(tick - 1, column)) continue;
      has_changed = true;
      if (const auto now = find_column(fields, recorded.fields[column].name)) {
        arrival.changes.push_back({*now, Comparison::kEqual, value});
      }
    }
    const bool is_own_move = last_arrival == 0 || tick > last_arrival + kTransitionTicks;
    if (is_own_move && arrival.was_placed(path[tick - 1].dead, path[tick])) {
      found[last_arrival = tick] = {Checkpoint::Kind::kArrival, tick, std::move(arrival)};
    } else if (stated.empty() && tick >= last + (has_changed ? 1 : 2) * kShortestPart &&
               tick + kShortestPart / 2 < path.size() && is_foothold(tick)) {
      found[tick] = {Checkpoint::Kind::kFoothold, tick};
    } else {
      continue;
    }
    last = tick;
    has_changed = false;
  }
  for (const std::uint64_t tick : stated) {
    if (tick > 0 && tick + 1 < path.size()) found.insert({tick, {Checkpoint::Kind::kStated, tick}});
  }
  std::vector<Checkpoint> checkpoints;
  checkpoints.reserve(found.size());
  for (auto& entry : found) checkpoints.push_back(std::move(entry.second));
  return checkpoints;
}

}  // namespace surefoot::repairing
