#include "harness/repair/polish.hpp"

#include <functional>

namespace surefoot::repairing {
namespace {

constexpr std::size_t kEasingTicks = 2;
/// More time at the end costs nothing.
constexpr std::size_t kEndingTicks = 15;

void for_each_edit(Rehearsal& rehearsal, const std::function<void(Phrase&, const Point&)>& visit) {
  std::vector<Phrase>& phrases = rehearsal.plan().phrases;
  std::optional<Point> point = rehearsal.start();
  while (point && point->phrase < phrases.size() && !rehearsal.exhausted()) {
    if (Phrase& phrase = phrases[point->phrase]; phrase.edited()) visit(phrase, *point);
    point = rehearsal.after(*point);
  }
}

}  // namespace

void undo_needless_edits(Rehearsal& rehearsal) {
  for_each_edit(rehearsal, [&](Phrase& phrase, const Point& point) {
    const std::size_t edited = std::exchange(phrase.length, phrase.first_length());
    if (!rehearsal.holds_from(point)) phrase.length = edited;
  });
}

void ease_edits(Rehearsal& rehearsal) {
  for_each_edit(rehearsal, [&](Phrase& phrase, const Point& point) {
    const std::size_t edge = phrase.length;
    const bool longer = edge > phrase.first_length();
    const bool last = &phrase == &rehearsal.plan().phrases.back();
    std::size_t reach = 2 * (last && longer ? kEndingTicks : kEasingTicks);
    if (!longer) reach = std::min(reach, edge - phrase.shortest);

    const auto holds_at = [&](std::size_t further) {
      phrase.length = longer ? edge + further : edge - further;
      return rehearsal.holds_from(point);
    };
    std::size_t room = 0;
    while (room < reach && holds_at(room + 1)) ++room;
    phrase.length = longer ? edge + room / 2 : edge - room / 2;
  });
}

}  // namespace surefoot::repairing
