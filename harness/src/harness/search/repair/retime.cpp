// A beam search, one segment after another. Where every candidate fails, it backs up and tries that
// stretch again with more candidates and larger edits.

#include "harness/search/repair/steps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "harness/search/repair/beam.hpp"

namespace surefoot::repairing {
namespace {

struct Effort {
  /// Times the narrowest beam.
  std::size_t width;
  /// The first tries are kept cheap, even where the budget allows more.
  std::size_t widest;
  /// A segment may change by `ticks`, and by this share of its length.
  std::size_t ticks;
  double share;
  /// A pause may grow by this share of the level's period.
  double waiting;
  /// The most that a candidate may stray, in strides.
  double corridor;
  /// How many ticks before the trouble it starts.
  std::size_t run_up;
};

constexpr std::array<Effort, kMostWidenings + 1> kEfforts{{{1, 24, 6, 0.125, 0, 16, 0},
                                                           {4, 96, 10, 0.2, 0.25, 24, 240},
                                                           {16, SIZE_MAX, 16, 0.3, 1, 40, 600},
                                                           {64, SIZE_MAX, 30, 0.5, 1, 80, 1800}}};

/// An edit costs this, and 1 for each tick: one of 4 ticks is better than two of 1.
constexpr std::uint32_t kEditCost = 4;
constexpr std::size_t kLongestWait = 1800;
constexpr std::size_t kLongestEnding = 180;
/// About what the candidates that come of one run take while they are ranked, three times over.
constexpr std::size_t kBytesForABranch = 150'000;
/// The beam stays wide for this many segments past the trouble.
constexpr std::size_t kSegmentsToSettle = 4;

/// A long run, or one without snapshots, gets a narrower beam, so that one pass is affordable.
std::size_t narrowest_beam(const RepairTask& task, std::span<const Segment> segments) {
  std::uint64_t ticks = 1;
  for (const Segment& segment : segments) ticks += segment.length;
  const bool rewinds = task.cursor.has_snapshots();
  const std::uint64_t ticks_per_candidate = rewinds ? 3 * ticks : ticks * (1 + segments.size() / 2);
  return std::clamp<std::uint64_t>(task.budget.total() / 16 / ticks_per_candidate, 4,
                                   rewinds ? 48 : 12);
}

/// The usual hold, as a share of a casual player's. An expert's run needs finer edits, and large
/// ones would only crowd them out.
double pace_of(std::span<const Segment> segments) {
  constexpr double kCasualHold = 12;
  double ticks = 0;
  double holds = 0;
  for (const Segment& segment : segments) {
    ticks += static_cast<double>(segment.first_length());
    holds += segment.optional() ? 0 : 1;
  }
  return ticks / std::max(holds, 1.0) / kCasualHold;
}

class BeamSearch {
 public:
  BeamSearch(PlanPlayer& player, const PlanPoint& from, std::size_t end)
      : player_(player),
        cursor_(player.cursor()),
        segments_(std::span(player.plan().segments).subspan(from.segment, end - from.segment)),
        narrowest_(narrowest_beam(player.task(), player.plan().segments)),
        pace_(pace_of(player.plan().segments)) {
    cursor_.go_to(from.mark);
    layers_.push_back(
        {{{.state = from.state, .tick = cursor_.tick(), .before = from.mark}}, cursor_.mark()});
  }

  /// The lengths of the attempt that got furthest.
  std::vector<std::size_t> run(std::size_t widenings) {
    const Cursor::Mark first_mark = layers_.front().last_mark;
    std::vector<std::size_t> furthest;
    std::size_t level = 0;
    while (played() < segments_.size() && !player_.exhausted()) {
      if (played() > furthest.size() + kSegmentsToSettle) level = 0;
      if (advance(kEfforts.at(level))) continue;
      if (played() > furthest.size()) furthest = lengths_of(0);
      if (++level > widenings) break;
      back_up(furthest.size(), kEfforts.at(level).run_up);
    }
    if (played() > furthest.size()) furthest = lengths_of(cheapest());
    cursor_.unwind_to(first_mark);
    return furthest;
  }

 private:
  /// The runs that got through some number of segments.
  struct Layer {
    std::vector<Candidate> beam;
    /// No candidate of this layer needs a later mark.
    Cursor::Mark last_mark;
  };

  [[nodiscard]] std::size_t played() const { return layers_.size() - 1; }

  [[nodiscard]] std::size_t cheapest() const {
    const std::vector<Candidate>& beam = layers_.back().beam;
    return std::ranges::min_element(beam, {}, &Candidate::cost) - beam.begin();
  }

  [[nodiscard]] std::vector<std::size_t> lengths_of(std::size_t candidate) const {
    std::vector<std::size_t> lengths(played());
    for (std::size_t layer = played(); layer > 0; --layer) {
      lengths[layer - 1] = layers_[layer].beam[candidate].length;
      candidate = layers_[layer].beam[candidate].parent;
    }
    return lengths;
  }

  void back_up(std::size_t trouble, std::size_t run_up) {
    std::size_t segment = trouble;
    for (std::size_t ticks = 0; segment > 0 && ticks < run_up;)
      ticks += segments_[--segment].length;
    layers_.resize(std::min(layers_.size(), segment + 1));
    cursor_.unwind_to(layers_.back().last_mark);
  }

  /// The shortest and the longest to try.
  [[nodiscard]] std::pair<std::size_t, std::size_t> range_of(const Segment& segment,
                                                             const Effort& effort) const {
    const auto share_of = [](std::size_t ticks, double share) {
      return static_cast<std::size_t>(static_cast<double>(ticks) * share);
    };
    std::size_t span = std::min(effort.ticks, share_of(effort.ticks, pace_) + 1) +
                       share_of(segment.length, effort.share);
    if (segment.kind == Segment::Kind::kWait && effort.waiting == 0) span = 0;
    if (segment.kind == Segment::Kind::kWait || segment.inputs.back() == Input{}) {
      span += share_of(std::min(player_.plan().period, kLongestWait), effort.waiting);
    }
    const std::size_t ending = &segment == &player_.plan().segments.back() ? kLongestEnding : 0;
    return {segment.length - std::min(span, segment.length - segment.shortest),
            segment.length + span + ending};
  }

  void offer(Candidate candidate, const Segment& segment, const Effort& effort) {
    const auto change =
        static_cast<std::uint32_t>(std::max<std::size_t>(candidate.length, segment.length) -
                                   std::min<std::size_t>(candidate.length, segment.length));
    if (change > 0) candidate.cost += kEditCost + change;
    if (segment.waypoint) {
      const Vec2 offset = candidate.state.motion.position - segment.waypoint->position;
      candidate.deviation = std::sqrt(dot(offset, offset)) / player_.plan().stride;
      if (candidate.state.finished) candidate.deviation = 0;
    }
    if (candidate.deviation <= effort.corridor) candidates_.push_back(candidate);
  }

  /// Offers every length of `segment` that keeps the intent, given the rows of the longest.
  void branch(Candidate next, const Segment& segment, const Effort& effort,
              std::span<const double> rows) {
    const std::size_t shortest = range_of(segment, effort).first;
    if (shortest == 0) offer(next, segment, effort);
    if (segment.presses) next.state.has_jumped = false;
    const Goal& goal = player_.task().goal;
    const std::size_t width = cursor_.fields().size();
    for (std::size_t cell = 0; cell < rows.size(); cell += width) {
      const Row row = rows.subspan(cell, width);
      if (!goal.follow(next.state, row)) return;
      ++next.tick;
      if (++next.length >= shortest && meets(next.state, row, segment.required)) {
        offer(next, segment, effort);
      }
    }
  }

  /// Runs that differ only in the length of their last segment come together, the shortest first.
  [[nodiscard]] std::vector<std::uint32_t> playing_order() const {
    const std::vector<Candidate>& beam = layers_.back().beam;
    std::vector<std::uint32_t> order(beam.size());
    std::iota(order.begin(), order.end(), 0);
    if (!cursor_.has_snapshots()) return order;
    std::ranges::sort(order, {}, [&](std::uint32_t index) {
      return std::pair(beam[index].parent, beam[index].length);
    });
    return order;
  }

  /// Takes the cursor to the end of `candidate`. `last` was played before it, to the mark `end`.
  void go_to(const Candidate& candidate, const Candidate* last, Cursor::Mark end) {
    const bool extends =
        last != nullptr && last->parent == candidate.parent && last->length <= candidate.length;
    cursor_.go_to(extends ? end : candidate.before);
    if (played() == 0) return;
    cursor_.step(player_.inputs_of(segments_[played() - 1], candidate.length)
                     .subspan(extends ? last->length : 0));
  }

  /// Adds a layer, unless no run gets through the next segment. The whole beam is one batch.
  bool advance(const Effort& effort) {
    const std::vector<Candidate>& beam = layers_.back().beam;
    const Segment& segment = segments_[played()];
    std::vector<Input> longest;
    append_inputs(longest, segment, range_of(segment, effort).second);
    std::vector<Cursor::Mark> marks;
    const std::vector<std::uint32_t> order = playing_order();
    const Candidate* last = nullptr;
    for (const std::uint32_t index : order) {
      if (!marks.empty() && player_.exhausted()) break;
      go_to(beam[index], last, marks.empty() ? Cursor::kStart : marks.back());
      last = &beam[index];
      marks.push_back(cursor_.mark());
      cursor_.queue_run(longest);
    }
    candidates_.clear();
    std::size_t turn = 0;
    cursor_.flush([&](const RolloutRows& played) {
      Candidate next = beam[order[turn]];
      next.before = marks[turn];
      next.parent = order[turn++];
      next.length = 0;
      branch(next, segment, effort, played.rows);
    });
    if (candidates_.empty()) return false;
    // Only backing up needs the older marks again, and it can replay its way there.
    if (played() > 1) {
      for (Cursor::Mark mark = layers_[played() - 1].last_mark; mark < layers_.back().last_mark;) {
        cursor_.release(++mark);
      }
    }
    const std::size_t affordable = player_.task().budget.bytes() / kBytesForABranch;
    const std::size_t width =
        std::min({narrowest_ * effort.width, effort.widest, std::max(affordable, narrowest_)});
    layers_.push_back({select_beam(candidates_, width, player_.plan()), marks.back()});
    return true;
  }

  PlanPlayer& player_;
  Cursor& cursor_;
  std::span<const Segment> segments_;
  std::size_t narrowest_;
  double pace_;
  std::vector<Layer> layers_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::size_t retime(PlanPlayer& player, const PlanPoint& from, std::size_t widenings,
                   std::size_t end) {
  std::size_t segment = from.segment;
  for (const std::size_t length : BeamSearch(player, from, end).run(widenings)) {
    player.plan().segments[segment++].length = length;
  }
  return segment;
}

}  // namespace surefoot::repairing
