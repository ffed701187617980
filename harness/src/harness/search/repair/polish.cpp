#include "harness/search/repair/steps.hpp"

#include <functional>

namespace surefoot::repairing {
namespace {

constexpr std::size_t kEasingTicks = 2;
/// More time at the end costs nothing.
constexpr std::size_t kEndingTicks = 15;

void for_each_edit(PlanPlayer& player,
                   const std::function<void(Segment&, const PlanPoint&)>& visit) {
  std::vector<Segment>& segments = player.plan().segments;
  std::optional<PlanPoint> point = player.start();
  while (point && point->segment < segments.size() && !player.exhausted()) {
    if (Segment& segment = segments[point->segment]; segment.edited()) visit(segment, *point);
    point = player.after(*point);
  }
}

}  // namespace

void undo_needless_edits(PlanPlayer& player) {
  for_each_edit(player, [&](Segment& segment, const PlanPoint& point) {
    const std::size_t edited = std::exchange(segment.length, segment.first_length());
    if (!player.holds_from(point)) segment.length = edited;
  });
}

void ease_edits(PlanPlayer& player) {
  for_each_edit(player, [&](Segment& segment, const PlanPoint& point) {
    const std::size_t edge = segment.length;
    const bool longer = edge > segment.first_length();
    const bool last = &segment == &player.plan().segments.back();
    if (last && player.plan().continues) return;
    std::size_t reach = 2 * (last && longer ? kEndingTicks : kEasingTicks);
    if (!longer) reach = std::min(reach, edge - segment.shortest);

    const auto holds_at = [&](std::size_t further) {
      segment.length = longer ? edge + further : edge - further;
      return player.holds_from(point);
    };
    std::size_t room = 0;
    while (room < reach && holds_at(room + 1)) ++room;
    segment.length = longer ? edge + room / 2 : edge - room / 2;
  });
}

}  // namespace surefoot::repairing
