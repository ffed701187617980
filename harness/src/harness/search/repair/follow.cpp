// `follow_route`: doing what a player would. Each change of input is made at the same place as in
// the recorded run, not at the same time. Only where that goes wrong is a press moved.
//
// It is for games without snapshots, where every attempt replays the run so far. So it steers while
// it plays, and goes back about ten times for a jump.

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/search/repair/steps.hpp"

namespace surefoot::repairing {
namespace {

/// In strides: slower than this, a place doesn't tell a moment.
constexpr double kSlowest = 0.25;
/// In strides: how far from the recorded place still counts as there, and as on the route.
constexpr double kSamePlace = 0.75;
constexpr double kOnTheRoute = 24;
/// In pixels: ground within this of one height is the same.
constexpr double kSameGround = 4;
/// How much longer a segment may take to land, or to meet its requirements; and the run's last one.
constexpr std::size_t kLongestDelay = 30;
constexpr std::size_t kLongestFinish = 180;
constexpr std::ptrdiff_t kLookAhead = 15;
/// A segment that had to change goes this much further, so that it doesn't only just work.
constexpr int kEasing = 2;
/// A press that had to move goes this far into its window, and any other half as far.
constexpr int kMargin = 4;

/// By how many ticks a press moves, and its release beyond that.
struct Variation {
  int press = 0;
  int hold = 0;
};

/// The likeliest first. A shorter jump must come later, and a longer one sooner.
constexpr std::array<Variation, 24> kVariations{
    {{3, 0},  {6, 0},  {-3, 0},  {9, 0},  {-6, 0}, {12, 0},  {0, 12}, {3, 12},
     {6, 12}, {9, 12}, {-3, 12}, {1, 0},  {2, 0},  {4, 0},   {5, 0},  {7, 0},
     {-1, 0}, {-2, 0}, {-9, 0},  {0, -5}, {3, -5}, {-3, -5}, {16, 0}, {-13, 0}}};
/// Of those, how many are tried on the press before the nearest.
constexpr std::size_t kVariationsFurtherBack = 8;

/// Plays one segment for as long as is asked, and keeps what each tick led to.
class SegmentRun {
 public:
  SegmentRun(PlanPlayer& player, const PlanPoint& from)
      : player_(player), segment_(player.plan().segments[from.segment]), ticks_{{from.state}} {
    player.cursor().go_to(from.mark);
    if (segment_.presses) ticks_.front().state.has_jumped = false;
  }

  [[nodiscard]] std::size_t length() const { return ticks_.size() - 1; }
  /// Something happened that never may, on the tick after `length`.
  [[nodiscard]] bool has_failed() const { return failed_; }
  [[nodiscard]] const RunState& state(std::size_t length) const { return ticks_[length].state; }
  [[nodiscard]] bool works_at(std::ptrdiff_t length) const {
    return std::cmp_greater_equal(length, segment_.shortest) && length < std::ssize(ticks_) &&
           ticks_[length].meets;
  }
  /// Where it last stood, in its first `length` ticks.
  [[nodiscard]] std::optional<Vec2> foothold(std::size_t length) const {
    for (; length > 0; --length) {
      if (state(length).motion.on_floor) return state(length).motion.position;
    }
    return std::nullopt;
  }

  void play_to(std::size_t ticks, std::span<const Predicate> until = {}) {
    if (failed_ || ticks <= length()) return;
    const std::size_t width = player_.cursor().fields().size();
    const auto inputs = player_.inputs_of(segment_, ticks).subspan(length());
    const std::span<const double> rows = player_.cursor().run(inputs, until).rows;
    for (std::size_t cell = 0; cell < rows.size() && !failed_; cell += width) {
      RunState next = ticks_.back().state;
      const Row row = rows.subspan(cell, width);
      failed_ = !player_.task().goal.follow(next, row);
      if (!failed_) ticks_.push_back({next, meets(next, row, segment_.required)});
    }
  }

 private:
  struct Tick {
    RunState state;
    bool meets = false;
  };

  PlanPlayer& player_;
  const Segment& segment_;
  std::vector<Tick> ticks_;
  bool failed_ = false;
};

class Follower {
 public:
  explicit Follower(PlanPlayer& player)
      : player_(player),
        segments_(player.plan().segments),
        stride_(player.plan().stride),
        roles_(player.task().game.info.roles),
        jump_(jump_button(player.task().game.info)),
        shifts_(segments_.size()),
        points_{player.start()} {}

  std::size_t run() {
    while (played() < segments_.size() && !player_.exhausted()) {
      const std::size_t segment = played();
      if (!steer_next() && !vary_a_press(segment) && !search_near(segment)) return segment;
      centre_landed_jumps();
    }
    return played();
  }

 private:
  [[nodiscard]] std::size_t played() const { return points_.size() - 1; }

  /// Whether the change of input at the segment's end belongs to a place. A jump's release doesn't.
  [[nodiscard]] bool ends_at_a_place(std::size_t index) const {
    std::size_t next = index + 1;
    while (next < segments_.size() && segments_[next].optional()) ++next;
    if (next == segments_.size()) return segments_[index].required.place.has_value();
    Input released = segments_[index].inputs.back();
    if (jump_) released.set_button(*jump_, false);
    return segments_[next].inputs.front() != released || !segments_[index].required.checks.empty();
  }

  /// Plays to the recorded place, or `shift` ticks past it. False if the place tells no moment.
  bool play_to_the_place(SegmentRun& run, const Segment& segment, int shift) {
    const Motion& end = *segment.waypoint;
    const bool by_x = std::abs(end.step.x) >= kSlowest * stride_;
    const auto along = [&](Vec2 point) { return by_x ? point.x : point.y; };
    const double step = along(end.step);
    if (std::abs(step) < kSlowest * stride_ || std::abs(step) > 4 * stride_) return false;
    const std::size_t column = *find_column(player_.cursor().fields(), by_x ? roles_.x : roles_.y);
    const auto line = [&](double steps) {
      return std::array{Predicate{column, step > 0 ? Comparison::kGreater : Comparison::kLess,
                                  along(end.position) + (shift + steps) * step}};
    };
    const auto has_passed = [&](const auto& stop) {
      return satisfies(stop[0], along(run.state(run.length()).motion.position));
    };
    const std::size_t recorded = segment.first_length();
    // Within this many steps of the place, the recorded length stands.
    const double leeway = shift == 0 ? kSamePlace * stride_ / std::abs(step) : 0.5;
    const auto too_far = line(shift == 0 ? leeway - 0.5 : -0.5);
    run.play_to(segment.shortest);
    if (has_passed(too_far) && !has_passed(line(8))) return true;
    run.play_to(recorded, too_far);
    if (!has_passed(line(-leeway))) {
      run.play_to(recorded + recorded / 2 + kLongestDelay + std::max(shift, 0), line(-0.5));
    }
    return true;
  }

  /// A pause for something that moves by itself ends when it did, however late it began.
  [[nodiscard]] std::ptrdiff_t timed_length(std::size_t index) const {
    const Segment& segment = segments_[index];
    std::ptrdiff_t length = std::ssize(segment.inputs) + shifts_[index];
    if (player_.plan().period > 0 && segment.inputs.back() == Input{} && segment.foothold) {
      for (const Segment& earlier : std::span(segments_).first(index)) {
        length -= static_cast<std::ptrdiff_t>(earlier.length - earlier.first_length());
      }
    }
    return std::max(length, static_cast<std::ptrdiff_t>(segment.shortest));
  }

  /// The length nearest to that played so far which meets the segment's requirements.
  std::optional<std::size_t> nearest_length(SegmentRun& run, bool is_last) {
    const auto wanted = static_cast<std::ptrdiff_t>(run.length());
    if (run.works_at(wanted)) return wanted;
    const auto reach = static_cast<std::ptrdiff_t>(is_last ? kLongestFinish : kLongestDelay);
    for (std::ptrdiff_t distance = 1; distance <= reach; ++distance) {
      if (distance % kLookAhead == 1) run.play_to(wanted + distance + kLookAhead + 4 * kEasing);
      for (const int side : {1, -1}) {
        std::ptrdiff_t length = wanted + side * distance;
        if (!run.works_at(length)) continue;
        for (int i = 0; i < (is_last ? 4 : 1) * kEasing && run.works_at(length + side); ++i) {
          length += side;
        }
        return length;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_on_the_route(const SegmentRun& run, const Segment& segment) const {
    if (!segment.foothold || run.state(segment.length).finished) return true;
    const std::optional<Vec2> foothold = run.foothold(segment.length);
    if (!foothold) return false;
    const Vec2 offset = *foothold - *segment.foothold;
    // Only a slope or a lift explains another height.
    const bool is_level = segment.waypoint->on_floor && std::abs(segment.waypoint->step.y) < 0.01;
    return std::abs(offset.x) <= kOnTheRoute * stride_ &&
           std::abs(offset.y) <= kSameGround + (is_level ? 0 : std::abs(offset.x) + 2 * stride_);
  }

  /// Chooses the next segment's length while playing it. False if it leaves the route.
  bool steer_next() {
    const PlanPoint from = points_.back();
    Segment& segment = segments_[from.segment];
    if (segment.optional()) {
      segment.length = shifts_[from.segment];
      const std::optional<PlanPoint> next = player_.after(from);
      if (next) points_.push_back(*next);
      return next.has_value();
    }
    SegmentRun run(player_, from);
    if (!ends_at_a_place(from.segment) || !play_to_the_place(run, segment, shifts_[from.segment])) {
      run.play_to(timed_length(from.segment));
    }
    if (segment.foothold && !run.foothold(run.length())) {
      const auto on_floor = find_column(player_.cursor().fields(), roles_.on_floor);
      run.play_to(run.length() + kLongestDelay, std::array{Predicate{on_floor.value()}});
    }
    if (run.has_failed()) return false;
    const auto length = nearest_length(run, from.segment + 1 == segments_.size());
    if (!length) return false;
    segment.length = *length;
    if (!is_on_the_route(run, segment)) return false;
    if (run.has_failed() || segment.length != run.length()) {
      player_.cursor().go_to(from.mark);
      player_.cursor().step(player_.inputs_of(segment, segment.length));
    }
    points_.push_back({from.segment + 1, player_.cursor().mark(), run.state(segment.length)});
    return true;
  }

  /// Steers again from the segment `first`, up to and with `last`.
  bool steer_again(std::size_t first, std::size_t last) {
    points_.resize(first + 1);
    while (played() <= last) {
      if (!steer_next()) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t next_foothold(std::size_t segment) const {
    while (segment + 1 < segments_.size() && !segments_[segment].foothold) ++segment;
    return segment;
  }

  /// The last segment before a press that the recorded run has, if there is one.
  [[nodiscard]] std::size_t lead_of(std::size_t press) const {
    std::size_t lead = press;
    while (lead > 0 && (lead == press || segments_[lead].optional())) --lead;
    return lead;
  }

  /// Whether the segment starts a press of any button but those that steer.
  [[nodiscard]] bool starts_an_action(std::size_t index) const {
    const Segment& segment = segments_[index];
    if (segment.optional() || index == 0) return false;
    return segment.presses || (segment.inputs.front().buttons &
                               ~segments_[lead_of(index)].inputs.back().buttons & ~steering_) != 0;
  }

  /// Moves a press from where it is. A later one uses its run-up, if it has one.
  void shift_press(std::size_t press, int ticks) {
    int& lead = shifts_[lead_of(press)];
    if (segments_[press - 1].kind != Segment::Kind::kRunUp) {
      lead += ticks;
      return;
    }
    int& run_up = shifts_[press - 1];
    const int total = run_up + ticks + (&lead == &run_up ? 0 : lead);
    lead = std::min(total, 0);
    run_up = std::max(total, 0);
  }

  bool vary_a_press(std::size_t trouble) {
    const std::size_t last = next_foothold(trouble);
    std::size_t count = kVariations.size();
    std::size_t presses = 0;
    for (std::size_t press = trouble + 1; press-- > settled_ && presses < 2;) {
      if (!starts_an_action(press) || lead_of(press) < settled_) continue;
      const std::vector<int> shifts = shifts_;
      for (const Variation& variation : std::span(kVariations).first(count)) {
        if (player_.exhausted()) return false;
        shift_press(press, variation.press);
        shifts_[press] += ends_at_a_place(press) ? 0 : variation.hold;
        const bool is_new = variation.hold == 0 || !ends_at_a_place(press);
        if (is_new && steer_again(lead_of(press), last)) {
          centred_ = std::min(centred_, press);
          return true;
        }
        shifts_ = shifts;
      }
      ++presses;
      count = kVariationsFurtherBack;
    }
    return false;
  }

  /// The beam search, from the foothold before the trouble to the one after it.
  bool search_near(std::size_t trouble) {
    const std::size_t end = next_foothold(trouble) + 1;
    std::size_t first = std::min(trouble, played());
    for (std::size_t footholds = 0; first > settled_ && footholds < 2;) {
      footholds += segments_[--first].foothold ? 1 : 0;
    }
    for (Segment& segment : std::span(segments_).subspan(first, end - first)) {
      segment.length = segment.first_length();
    }
    Segment& last = segments_[end - 1];
    const Requirements required = last.required;
    if (end < segments_.size()) rejoin_at(last, stride_);
    const bool found = retime(player_, points_[first], 1, end) == end;
    last.required = required;
    points_.resize(first + 1);
    while (found && played() < end) points_.push_back(player_.after(points_.back()).value());
    settled_ = centred_ = end;
    return found;
  }

  /// How many ticks a press can move to one side, from `known` up to `most`.
  int margin(std::size_t press, std::size_t last, int side, int known, int most) {
    for (int ticks = most; known < most; ticks = (known + most + 1) / 2) {
      const std::vector<int> shifts = shifts_;
      shift_press(press, side * ticks);
      const bool works = steer_again(lead_of(press), last);
      shifts_ = shifts;
      (works ? known : most) = works ? ticks : ticks - 1;
    }
    return known;
  }

  void centre(std::size_t press, std::size_t last) {
    const std::size_t lead = lead_of(press);
    const bool was_moved = shifts_[lead] != 0 || shifts_[press - 1] != 0 || shifts_[press] != 0;
    const int wanted = was_moved ? kMargin : kMargin / 2;
    int early = margin(press, last, -1, 0, wanted);
    int late = margin(press, last, 1, 0, wanted);
    if (early < wanted && late == wanted) late = margin(press, last, 1, late, 2 * wanted - early);
    if (late < wanted && early == wanted) early = margin(press, last, -1, early, 2 * wanted - late);
    const std::vector<int> shifts = shifts_;
    shift_press(press, (late - early) / 2);
    if (steer_again(lead, last)) return;
    shifts_ = shifts;
    steer_again(lead, last);
  }

  /// Centres each press whose flight has ended, unless that went exactly as recorded.
  void centre_landed_jumps() {
    if (played() == 0) return;
    const std::size_t last = played() - 1;
    const Segment& segment = segments_[last];
    if (!segment.foothold && played() < segments_.size()) return;
    const std::size_t end = segment.waypoint && !segment.waypoint->on_floor ? last : last + 1;
    for (; centred_ < end && played() == last + 1; ++centred_) {
      if (!starts_an_action(centred_) || lead_of(centred_) < settled_) continue;
      const std::optional<Motion>& flight = segments_[centred_].waypoint;
      const bool as_recorded = points_[centred_ + 1].state.motion.position == flight->position &&
                               !segments_[lead_of(centred_)].edited();
      if (!as_recorded) centre(centred_, last);
    }
  }

  [[nodiscard]] std::uint32_t steering_buttons() const {
    const std::vector<std::string>& buttons = player_.task().game.info.buttons;
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < buttons.size(); ++i) {
      for (const std::string& name :
           {roles_.left, roles_.right, std::string("left"), std::string("right")}) {
        if (buttons[i] == name) mask |= 1U << i;
      }
    }
    return mask;
  }

  PlanPlayer& player_;
  std::vector<Segment>& segments_;
  double stride_;
  const Roles& roles_;
  std::optional<std::size_t> jump_;
  std::uint32_t steering_ = steering_buttons();
  /// For each segment, by how many ticks it ends past its recorded place or length.
  std::vector<int> shifts_;
  /// Where each segment that is played begins, and the next.
  std::vector<PlanPoint> points_;
  /// The segments before these keep their lengths, and have been centred.
  std::size_t settled_ = 0;
  std::size_t centred_ = 0;
};

}  // namespace

bool follow_route(PlanPlayer& player) {
  std::vector<Segment>& segments = player.plan().segments;
  if (Follower(player).run() == segments.size()) return true;
  for (Segment& segment : segments) segment.length = segment.first_length();
  return false;
}

}  // namespace surefoot::repairing
