// What became of a plan, in a player's words.
#include "harness/search/repair/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace surefoot::repairing {
namespace {

/// Up to this many changes of input that moved together are each told as a move of their own.
constexpr std::size_t kLargestGroup = 4;

/// A change of input in the recorded run.
struct Edge {
  /// Of the first input after it.
  std::size_t index = 0;
  /// How much later it comes, counted from the edge before.
  std::int64_t delay = 0;
};

std::string name_of_edge(std::span<const Input> recorded, std::size_t index,
                         const Controls& controls) {
  if (index == recorded.size()) return "the end";
  const Input& before = recorded[index - 1];
  const Input& after = recorded[index];
  Input pressed{.buttons = after.buttons & ~before.buttons};
  Input released{.buttons = before.buttons & ~after.buttons};
  for (std::size_t axis = 0; axis < kMaxAxes; ++axis) {
    if (after.axes.at(axis) == before.axes.at(axis)) continue;
    pressed.axes.at(axis) = after.axes.at(axis);
    if (after.axes.at(axis) == 0) released.axes.at(axis) = before.axes.at(axis);
  }
  const std::string down = format_input(pressed, controls);
  const std::string up = format_input(released, controls);
  if (up.empty()) return down.empty() ? "the expect line" : down;
  return down.empty() ? "release of " + up : fmt::format("{} instead of {}", down, up);
}

/// A jump that moved whole is one edit; one whose press alone moved says so.
void join_press_and_release(std::vector<Edit>& group, const std::string& jump) {
  for (auto press = group.begin(); press != group.end(); ++press) {
    if (press->what != jump) continue;
    const auto release = std::ranges::find(press, group.end(), "release of " + jump, &Edit::what);
    if (release == group.end()) {
      press->what = "start of " + jump;
    } else {
      group.erase(release);
    }
  }
}

/// `2 jumps in place of 1`, or nothing if a search left their number alone.
std::string change_in_jumps(const GameInfo& game, const Plan& plan, const Edit& search,
                            std::span<const Input> recorded) {
  const auto within = [&](const Segment& segment) {
    return segment.presses && segment.origin + 1 >= search.tick &&
           segment.origin < search.last_tick;
  };
  const auto now = std::ranges::count_if(plan.segments, within);
  const auto before =
      std::ranges::count_if(split_into_segments(recorded, jump_button(game), {}), within);
  return now == before ? ""
                       : fmt::format("{} jump{} in place of {}", now, now == 1 ? "" : "s", before);
}

void add_moves(std::vector<Edit>& edits, std::span<const Edge> edges, const GameInfo& game,
               std::span<const Input> recorded) {
  const Controls controls = controls_of(game);
  const auto move = [&](Edit::Kind kind, const Edge& edge, std::int64_t delay) {
    const std::size_t tick = std::min(edge.index + 1, recorded.size());
    return Edit{kind, tick, tick, delay, name_of_edge(recorded, edge.index, controls)};
  };
  for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
    if (edge->delay == 0) continue;
    const auto next = std::find_if(edge + 1, edges.end(), [](Edge e) { return e.delay != 0; });
    if (next == edges.end() || next->delay != -edge->delay ||
        std::cmp_greater(next - edge, kLargestGroup)) {
      const bool ends = edge->index == recorded.size();
      edits.push_back(move(ends ? Edit::Kind::kMove : Edit::Kind::kMoveRest, *edge, edge->delay));
      continue;
    }
    std::vector<Edit> group;
    for (const Edge& member : std::span(edge, next)) {
      group.push_back(move(Edit::Kind::kMove, member, edge->delay));
    }
    join_press_and_release(group, game.roles.jump);
    edits.insert(edits.end(), group.begin(), group.end());
    edge = next;
  }
}

}  // namespace

std::vector<Edit> list_edits(const GameInfo& game, const Plan& plan,
                             std::span<const Input> recorded) {
  std::vector<Edit> edits;
  std::vector<Edge> edges;
  std::int64_t delay = 0;
  for (auto segment = plan.segments.begin(); segment != plan.segments.end(); ++segment) {
    const std::size_t end =
        segment + 1 == plan.segments.end() ? recorded.size() : (segment + 1)->origin;
    const std::size_t tick = segment->origin + 1;
    const auto length = static_cast<std::int64_t>(segment->length);
    switch (segment->kind) {
      case Segment::Kind::kRecorded:
        delay += length - std::ssize(segment->inputs);
        if (end == recorded.size() || recorded[end] != recorded[end - 1] ||
            !segment->required.checks.empty()) {
          edges.push_back({end, std::exchange(delay, 0)});
        }
        break;
      case Segment::Kind::kWait:
      case Segment::Kind::kRunUp:
        if (length == 0) break;
        edits.push_back({Edit::Kind::kInsert, tick, tick, length,
                         format_input(segment->inputs.front(), controls_of(game))});
        break;
      case Segment::Kind::kSearched:
        if (edits.empty() || edits.back().kind != Edit::Kind::kSearch ||
            edits.back().last_tick != segment->origin) {
          edits.push_back({Edit::Kind::kSearch, tick});
        }
        edits.back().last_tick = end;
        edits.back().ticks += length + std::exchange(delay, 0);
        break;
    }
  }
  for (Edit& edit : edits) {
    if (edit.kind == Edit::Kind::kSearch) edit.what = change_in_jumps(game, plan, edit, recorded);
  }
  add_moves(edits, edges, game, recorded);
  std::ranges::stable_sort(edits, {}, &Edit::tick);
  return edits;
}

}  // namespace surefoot::repairing
