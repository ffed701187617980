// `centre_jumps`: a local search around each jump, judged by the window that `slack` would report.

#include <algorithm>
#include <array>
#include <utility>

#include "harness/search/repair/steps.hpp"
#include "harness/search/slack/jump_probe.hpp"

namespace surefoot::repairing {
namespace {

/// A window that a person can hit.
constexpr std::size_t kFairWindow = 5;
/// An unedited press this far inside its window stays; any other goes up to `kAmpleMargin` in.
constexpr std::size_t kFairMargin = 2;
constexpr std::size_t kAmpleMargin = 4;
constexpr std::array kSteps{1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 9, -9};
constexpr int kWideningRounds = 4;
/// Of the inputs after a press, as many as any ordinary jump needs.
constexpr std::size_t kTicksAhead = 400;

/// Segments, and the ticks to add to each.
using Change = std::vector<std::pair<std::size_t, int>>;

std::vector<std::size_t> lengths_of(std::span<const Segment> segments) {
  std::vector<std::size_t> lengths;
  lengths.reserve(segments.size());
  for (const Segment& segment : segments) lengths.push_back(segment.length);
  return lengths;
}

std::size_t margin_to_aim_for(const Margins& room, std::size_t most) {
  return std::min((room.ticks() - 1) / 2, most);
}

class JumpTuner {
 public:
  /// `points` has one for each segment up to the one that presses.
  JumpTuner(PlanPlayer& player, std::span<const PlanPoint> points)
      : player_(player),
        segments_(player.plan().segments),
        press_(points.size() - 1),
        wanted_(std::max<std::size_t>(kFairWindow, player.task().min_slack)),
        reach_(std::max(2 * kAmpleMargin, wanted_)) {
    // Far enough back for the earliest press to be tried, whatever is edited.
    std::size_t first = lead_ = segment_before(press_);
    for (std::size_t ticks = 0; first > 0 && ticks <= reach_;) ticks += segments_[--first].length;
    from_ = points[first];
  }

  /// Returns the first segment whose point may have changed.
  std::size_t improve() {
    if (!find_target() || has_room_to_spare()) return press_;
    const std::optional<Margins> before = measure();
    if (!before || !needs_work(*before)) return press_;
    const std::vector<std::size_t> lengths = lengths_of(segments_);
    for (const bool may_widen : {true, false}) {
      centre(may_widen ? widen(*before) : *before);
      if (lengths_of(segments_) == lengths) break;
      if (repair_the_rest() && is_better(measure(), *before)) return lead_;
      for (std::size_t i = 0; i < lengths.size(); ++i) segments_[i].length = lengths[i];
    }
    return press_;
  }

 private:
  /// The neighbours that take time, or else the segment itself.
  [[nodiscard]] std::size_t segment_before(std::size_t segment) const {
    for (std::size_t i = segment; i-- > 0;) {
      if (segments_[i].length > 0 || i == 0) return i;
    }
    return segment;
  }
  [[nodiscard]] std::size_t segment_after(std::size_t segment) const {
    for (std::size_t i = segment + 1; i < segments_.size(); ++i) {
      if (segments_[i].length > 0) return i;
    }
    return segment;
  }

  /// Calls `ask` with a probe of the plan as it is now.
  template <class Ask>
  auto probe(Ask ask) {
    std::vector<Input> inputs =
        inputs_of(std::span(segments_).subspan(from_.segment, press_ - from_.segment));
    const std::size_t press = inputs.size();
    for (std::size_t i = press_; i < segments_.size() && inputs.size() < press + kTicksAhead; ++i) {
      append_inputs(inputs, segments_[i], segments_[i].length);
    }
    Cursor& cursor = player_.cursor();
    cursor.go_to(from_.mark);
    const Cursor::Mark start = cursor.mark();
    JumpProbe jump(cursor, inputs, press);
    auto answer = ask(jump);
    cursor.unwind_to(start);
    return answer;
  }

  std::optional<Margins> measure() {
    return probe([&](JumpProbe& jump) { return jump.room(target_, reach_); });
  }

  bool find_target() {
    const Flight flight = probe([](JumpProbe& jump) { return jump.flight(); });
    if (!flight.took_off || !flight.landing) return false;
    target_ = *flight.landing;
    landing_ = from_.segment;
    for (std::size_t ticks = segments_[landing_].length;
         ticks <= target_.index && landing_ + 1 < segments_.size();) {
      ticks += segments_[++landing_].length;
    }
    return true;
  }

  /// Whether the jump starts and ends exactly where it was recorded to.
  bool is_as_recorded() {
    std::optional<PlanPoint> point = from_;
    while (point && point->segment <= landing_) {
      const std::optional<Motion>& waypoint = segments_[point->segment].waypoint;
      const bool counts = point->segment >= lead_ && segments_[point->segment].length > 0;
      point = player_.after(*point);
      if (point && counts && (!waypoint || waypoint->position != point->state.motion.position)) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool is_edited() const {
    return std::ranges::any_of(
        std::span(segments_).subspan(lead_, std::max(landing_, press_ + 1) - lead_),
        &Segment::edited);
  }

  [[nodiscard]] std::size_t widest_margin_needed() const {
    return is_edited() ? kAmpleMargin : kFairMargin;
  }

  /// Most jumps need no work, and that shows without measuring their whole window.
  bool has_room_to_spare() {
    const std::size_t margin = std::max(widest_margin_needed(), wanted_ / 2);
    const auto room = probe([&](JumpProbe& jump) { return jump.room(target_, margin); });
    return room && room->margin() == margin;
  }

  bool needs_work(const Margins& room) {
    if (room.ticks() < player_.task().min_slack) return true;
    const std::size_t margin = margin_to_aim_for(room, widest_margin_needed());
    if (room.ticks() >= wanted_ && room.margin() >= margin) return false;
    return is_edited() || !is_as_recorded();
  }

  [[nodiscard]] bool is_better(const std::optional<Margins>& room, const Margins& than) const {
    const auto merit = [&](const Margins& of) {
      return std::pair(std::min(of.ticks(), wanted_), of.margin());
    };
    return room && merit(*room) > merit(than);
  }

  void apply(const Change& change, int times) {
    for (const auto& [segment, ticks] : change) segments_[segment].length += ticks * times;
  }

  std::optional<Margins> measure_with(const Change& change) {
    apply(change, 1);
    const bool possible = std::ranges::all_of(change, [&](const auto& part) {
      const Segment& segment = segments_[part.first];
      return std::cmp_greater_equal(static_cast<std::ptrdiff_t>(segment.length), segment.shortest);
    });
    const std::optional<Margins> room = possible ? measure() : std::nullopt;
    apply(change, -1);
    return room;
  }

  /// The press and its release alone; and the press with all that follows.
  [[nodiscard]] std::vector<Change> ways_to_move_the_press(int ticks) const {
    if (lead_ == press_) return {};
    const bool run_up = ticks > 0 && segments_[press_ - 1].kind == Segment::Kind::kRunUp;
    const std::size_t lead = run_up ? press_ - 1 : lead_;
    const std::size_t button = jump_button(player_.task().game.info).value_or(0);
    std::size_t last_held = press_;
    while (segment_after(last_held) != last_held &&
           segments_[segment_after(last_held)].inputs.front().held(button)) {
      last_held = segment_after(last_held);
    }
    Change alone{{lead, ticks}, {press_, -ticks}, {last_held, ticks}};
    // The run's end has no timing to keep.
    if (const std::size_t released = segment_after(last_held); released + 1 < segments_.size()) {
      alone.emplace_back(released, -ticks);
    }
    return {alone, {{lead, ticks}}};
  }

  /// Each change of input in the air: alone, and with all that follows.
  [[nodiscard]] std::vector<Change> ways_to_change_the_flight(int ticks) const {
    std::vector<Change> changes;
    for (std::size_t segment = press_; segment < std::max(landing_, press_ + 1); ++segment) {
      if (segments_[segment].length == 0 || segment_after(segment) == segment) continue;
      changes.push_back({{segment, ticks}, {segment_after(segment), -ticks}});
      changes.push_back({{segment, ticks}});
    }
    return changes;
  }

  Margins widen(Margins room) {
    for (int round = 0; round < kWideningRounds && room.ticks() < wanted_; ++round) {
      Change best;
      for (const int ticks : kSteps) {
        for (const Change& change : ways_to_change_the_flight(ticks)) {
          if (room.ticks() >= wanted_ || player_.exhausted()) break;
          if (const auto tried = measure_with(change); tried && tried->ticks() > room.ticks()) {
            room = *tried;
            best = change;
          }
        }
      }
      if (best.empty()) break;
      apply(best, 1);
    }
    return room;
  }

  void centre(const Margins& room) {
    const std::size_t margin = margin_to_aim_for(room, kAmpleMargin);
    if (room.margin() >= margin) return;
    const int direction = room.early < room.late ? 1 : -1;
    for (auto ticks = static_cast<int>(margin - room.margin()); ticks > 0; --ticks) {
      for (const Change& change : ways_to_move_the_press(direction * ticks)) {
        if (!is_better(measure_with(change), room)) continue;
        apply(change, 1);
        return;
      }
    }
  }

  /// A jump that lands elsewhere may upset the ones after it.
  bool repair_the_rest() {
    if (player_.holds_from(from_)) return true;
    std::optional<PlanPoint> point = from_;
    while (point && point->segment < std::max(landing_, press_ + 1)) point = player_.after(*point);
    return point && retime(player_, *point, 1, segments_.size()) == segments_.size();
  }

  PlanPlayer& player_;
  std::vector<Segment>& segments_;
  /// The segments before the press, with it, and in which the jump lands.
  std::size_t lead_ = 0;
  std::size_t press_;
  std::size_t landing_ = 0;
  std::size_t wanted_;
  std::size_t reach_;
  PlanPoint from_;
  Landing target_;
};

}  // namespace

void centre_jumps(PlanPlayer& player) {
  const std::vector<Segment>& segments = player.plan().segments;
  std::vector<PlanPoint> points{player.start()};
  for (std::size_t press = 0; press < segments.size() && !player.exhausted(); ++press) {
    if (!segments[press].presses) continue;
    while (points.size() <= press) {
      const std::optional<PlanPoint> next = player.after(points.back());
      if (!next) return;
      points.push_back(*next);
    }
    points.resize(JumpTuner(player, points).improve() + 1);
  }
}

}  // namespace surefoot::repairing
