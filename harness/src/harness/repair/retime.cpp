// A beam search, one phrase after another. Where every candidate fails, it backs up and tries that
// stretch again with more candidates and larger edits.

#include "harness/repair/retime.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/repair/beam.hpp"

namespace surefoot::repairing {
namespace {

struct Effort {
  /// Times the narrowest beam.
  std::size_t width;
  /// A phrase may change by `ticks`, and by this share of its length.
  std::size_t ticks;
  double share;
  /// A pause may grow by this share of the level's period.
  double waiting;
  /// The most that a candidate may stray, in strides.
  double corridor;
  /// How many ticks before the trouble it starts.
  std::size_t run_up;
};

constexpr std::array<Effort, kMostWidenings + 1> kEfforts{{{1, 6, 0.125, 0, 16, 0},
                                                           {4, 10, 0.2, 0.25, 24, 240},
                                                           {16, 16, 0.3, 1, 40, 600},
                                                           {64, 30, 0.5, 1, 80, 1800}}};

/// An edit costs this, and 1 for each tick: one of 4 ticks is better than two of 1.
constexpr std::uint32_t kEditCost = 4;
constexpr std::size_t kLongestWait = 1800;
constexpr std::size_t kLongestEnding = 180;
/// The beam stays wide for this many phrases past the trouble.
constexpr std::size_t kPhrasesToSettle = 4;

/// A long run, or one without snapshots, gets a narrower beam, so that one pass is affordable.
std::size_t narrowest_beam(const Job& job, std::span<const Phrase> phrases) {
  std::uint64_t ticks = 1;
  for (const Phrase& phrase : phrases) ticks += phrase.length;
  const bool rewinds = job.game.snapshot_size > 0;
  const std::uint64_t ticks_a_lane = rewinds ? 3 * ticks : ticks * (1 + phrases.size() / 2);
  return std::clamp<std::uint64_t>(job.options.budget / 16 / ticks_a_lane, 4, rewinds ? 48 : 12);
}

class Search {
 public:
  Search(Rehearsal& rehearsal, const Point& from)
      : rehearsal_(rehearsal),
        cursor_(rehearsal.cursor()),
        phrases_(std::span(rehearsal.plan().phrases).subspan(from.phrase)),
        narrowest_(narrowest_beam(rehearsal.job(), rehearsal.plan().phrases)) {
    cursor_.go_to(from.mark);
    layers_.push_back({{{.standing = from.standing, .tick = cursor_.tick(), .before = from.mark}},
                       cursor_.mark()});
  }

  /// The lengths of the attempt that got furthest.
  std::vector<std::size_t> run(std::size_t widenings) {
    const Cursor::Mark first_mark = layers_.front().last_mark;
    std::vector<std::size_t> furthest;
    std::size_t level = 0;
    while (played() < phrases_.size() && !rehearsal_.exhausted()) {
      if (played() > furthest.size() + kPhrasesToSettle) level = 0;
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
  /// The runs that got through some number of phrases.
  struct Layer {
    std::vector<Candidate> beam;
    /// They need no later one.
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
    std::size_t phrase = trouble;
    for (std::size_t ticks = 0; phrase > 0 && ticks < run_up;) ticks += phrases_[--phrase].length;
    layers_.resize(std::min(layers_.size(), phrase + 1));
    cursor_.unwind_to(layers_.back().last_mark);
  }

  /// The shortest and the longest to try.
  [[nodiscard]] std::pair<std::size_t, std::size_t> range_of(const Phrase& phrase,
                                                             const Effort& effort) const {
    const auto share_of = [](std::size_t ticks, double share) {
      return static_cast<std::size_t>(static_cast<double>(ticks) * share);
    };
    std::size_t span = effort.ticks + share_of(phrase.length, effort.share);
    if (phrase.kind == Phrase::Kind::kWait && effort.waiting == 0) span = 0;
    if (phrase.kind == Phrase::Kind::kWait || phrase.inputs.back() == Input{}) {
      span += share_of(std::min(rehearsal_.plan().period, kLongestWait), effort.waiting);
    }
    const std::size_t ending = &phrase == &phrases_.back() ? kLongestEnding : 0;
    return {phrase.length - std::min(span, phrase.length - phrase.shortest),
            phrase.length + span + ending};
  }

  void offer(Candidate candidate, const Phrase& phrase, const Effort& effort) {
    const auto change =
        static_cast<std::uint32_t>(std::max<std::size_t>(candidate.length, phrase.length) -
                                   std::min<std::size_t>(candidate.length, phrase.length));
    if (change > 0) candidate.cost += kEditCost + change;
    if (phrase.waypoint) {
      const Vec2 offset = candidate.standing.motion.position - phrase.waypoint->position;
      candidate.straying = std::sqrt(dot(offset, offset)) / rehearsal_.plan().stride;
      if (candidate.standing.finished) candidate.straying = 0;
    }
    if (candidate.straying <= effort.corridor) candidates_.push_back(candidate);
  }

  /// Offers every length of `phrase` that keeps the intent, from the cursor's state.
  void branch(Candidate next, const Phrase& phrase, const Effort& effort) {
    const auto [shortest, longest] = range_of(phrase, effort);
    if (shortest == 0) offer(next, phrase, effort);
    if (phrase.presses) next.standing.has_jumped = false;
    const std::size_t width = cursor_.fields().size();
    const std::span<const double> rows = rehearsal_.run(phrase, longest);
    for (std::size_t cell = 0; cell < rows.size(); cell += width) {
      const auto row = rows.subspan(cell, width);
      if (!rehearsal_.referee().follow(next.standing, row)) return;
      ++next.tick;
      if (++next.length >= shortest && meets(next.standing, row, phrase.demands)) {
        offer(next, phrase, effort);
      }
    }
  }

  /// Adds a layer, unless no run gets through the next phrase.
  bool advance(const Effort& effort) {
    const std::vector<Candidate>& beam = layers_.back().beam;
    Cursor::Mark mark = Cursor::kStart;
    candidates_.clear();
    for (std::uint32_t index = 0; index < beam.size(); ++index) {
      if (index > 0 && rehearsal_.exhausted()) break;
      Candidate next = beam[index];
      cursor_.go_to(next.before);
      if (played() > 0) rehearsal_.step(phrases_[played() - 1], next.length);
      next.before = mark = cursor_.mark();
      next.parent = index;
      next.length = 0;
      branch(next, phrases_[played()], effort);
    }
    if (candidates_.empty()) return false;
    layers_.push_back(
        {select_beam(candidates_, narrowest_ * effort.width, rehearsal_.plan()), mark});
    return true;
  }

  Rehearsal& rehearsal_;
  Cursor& cursor_;
  std::span<const Phrase> phrases_;
  std::size_t narrowest_;
  std::vector<Layer> layers_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::size_t retime(Rehearsal& rehearsal, const Point& from, std::size_t widenings) {
  std::size_t phrase = from.phrase;
  for (const std::size_t length : Search(rehearsal, from).run(widenings)) {
    rehearsal.plan().phrases[phrase++].length = length;
  }
  return phrase;
}

}  // namespace surefoot::repairing
