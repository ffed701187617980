#include "harness/search/repair/beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "harness/search/state_key.hpp"

namespace surefoot::repairing {
namespace {

/// Cells double in size this many times, from a quarter of a stride.
constexpr unsigned kCoarsest = 6;
/// A run that is off the recorded path has edits still to come. With less weight on that, a beam
/// must be twice as wide to find as few.
constexpr double kCostOfAStride = 2;

struct Cell {
  /// Place, speed and, where it matters, time.
  std::array<std::int64_t, 5> coordinates{};
  std::uint64_t flags = 0;

  bool operator==(const Cell&) const = default;
};

Cell cell_of(const Candidate& candidate, const Plan& plan) {
  const RunState& state = candidate.state;
  const Vec2 place = state.motion.position * (4 / plan.stride);
  const Vec2 speed = state.motion.step * (16 / plan.stride);
  const auto time = static_cast<std::int64_t>(plan.period > 0 ? candidate.tick : 0);
  return {{band(place.x, 1), band(place.y, 1), band(speed.x, 1), band(speed.y, 1), time},
          state.met * 8 + (state.arrived ? 4 : 0) + (state.has_jumped ? 2 : 0) +
              (state.motion.on_floor ? 1 : 0)};
}

std::uint64_t hash_of(const Cell& cell, unsigned coarseness) {
  std::uint64_t hash = (cell.flags + 1) * kGoldenRatio;
  for (const std::int64_t coordinate : cell.coordinates) {
    hash = (std::rotl(hash, 23) ^ (static_cast<std::uint64_t>(coordinate) >> coarseness)) *
           kGoldenRatio;
  }
  return hash;
}

struct Ranked {
  const Candidate* candidate;
  double score;
  Cell cell;

  /// Ties go to the more promising parent.
  bool operator<(const Ranked& other) const {
    if (score != other.score) return score < other.score;
    return std::pair(candidate->parent, candidate->length) <
           std::pair(other.candidate->parent, other.candidate->length);
  }
};

/// The best of each of the smallest cells, in order. Many edits lead to the same state, so these
/// are far fewer than the candidates. Where two cells share a slot, one may be listed twice.
std::vector<Ranked> rank(const std::vector<Candidate>& candidates, const Plan& plan) {
  constexpr std::uint32_t kFree = UINT32_MAX;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * candidates.size()), kFree);
  std::vector<Ranked> ranking;
  ranking.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    const Ranked next{&candidate, candidate.cost + kCostOfAStride * candidate.deviation,
                      cell_of(candidate, plan)};
    std::uint32_t& slot = slots[(hash_of(next.cell, 0) >> 32U) & (slots.size() - 1)];
    if (slot == kFree || ranking[slot].cell != next.cell) {
      slot = static_cast<std::uint32_t>(ranking.size());
      ranking.push_back(next);
    } else if (next < ranking[slot]) {
      ranking[slot] = next;
    }
  }
  std::sort(ranking.begin(), ranking.end());
  return ranking;
}

/// The cells of one size that are taken. Two cells may share a slot; the earlier is then forgotten,
/// and at worst the beam gets two candidates from it.
class Occupancy {
 public:
  Occupancy(std::size_t most, unsigned coarseness)
      : slots_(std::bit_ceil(8 * most)), coarseness_(coarseness) {}

  /// False if it was taken already.
  bool take(const Cell& cell) {
    const std::uint64_t hash = hash_of(cell, coarseness_);
    return std::exchange(slots_[(hash >> 32U) & (slots_.size() - 1)], hash) != hash;
  }

 private:
  std::vector<std::uint64_t> slots_;
  unsigned coarseness_;
};

}  // namespace

std::vector<Candidate> select_beam(const std::vector<Candidate>& candidates, std::size_t width,
                                   const Plan& plan) {
  const std::vector<Ranked> ranking = rank(candidates, plan);
  std::vector<const Ranked*> chosen;
  const auto add_best_of_each_cell = [&](unsigned coarseness, std::size_t limit) {
    if (chosen.size() >= limit) return;
    Occupancy occupancy(width, coarseness);
    for (const Ranked* taken : chosen) occupancy.take(taken->cell);
    for (auto next = ranking.begin(); next != ranking.end() && chosen.size() < limit; ++next) {
      if (occupancy.take(next->cell)) chosen.push_back(&*next);
    }
  };
  add_best_of_each_cell(0, width / 2);
  for (unsigned finer = 0; finer <= kCoarsest; ++finer) {
    add_best_of_each_cell(kCoarsest - finer, width);
  }

  std::vector<Candidate> beam;
  beam.reserve(chosen.size());
  for (const Ranked* taken : chosen) beam.push_back(*taken->candidate);
  return beam;
}

}  // namespace surefoot::repairing
