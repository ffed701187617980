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

struct Cell {
  /// Place, speed and, where it matters, time.
  std::array<std::int64_t, 5> coordinates{};
  std::uint64_t flags = 0;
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

/// The cells of one size that are taken. Two cells may share a slot; the earlier is then forgotten,
/// and at worst the beam gets two candidates from it.
class Occupancy {
 public:
  Occupancy(std::size_t most, unsigned coarseness)
      : slots_(std::bit_ceil(8 * most)), coarseness_(coarseness) {}

  /// False if it was taken already.
  bool take(const Cell& cell) {
    std::uint64_t hash = (cell.flags + 1) * kGoldenRatio;
    for (const std::int64_t coordinate : cell.coordinates) {
      hash = (std::rotl(hash, 23) ^ (static_cast<std::uint64_t>(coordinate) >> coarseness_)) *
             kGoldenRatio;
    }
    return std::exchange(slots_[(hash >> 32U) & (slots_.size() - 1)], hash) != hash;
  }

 private:
  std::vector<std::uint64_t> slots_;
  unsigned coarseness_;
};

}  // namespace

std::vector<Candidate> select_beam(const std::vector<Candidate>& candidates, std::size_t width,
                                   const Plan& plan) {
  std::vector<std::pair<double, std::size_t>> ranking;
  std::vector<Cell> cells;
  ranking.reserve(candidates.size());
  cells.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    ranking.emplace_back(candidate.cost + candidate.deviation, ranking.size());
    cells.push_back(cell_of(candidate, plan));
  }
  std::ranges::sort(ranking);

  std::vector<std::size_t> chosen;
  const auto add_best_of_each_cell = [&](unsigned coarseness, std::size_t limit) {
    Occupancy occupancy(width, coarseness);
    for (const std::size_t index : chosen) occupancy.take(cells[index]);
    for (auto next = ranking.begin(); next != ranking.end() && chosen.size() < limit; ++next) {
      if (occupancy.take(cells[next->second])) chosen.push_back(next->second);
    }
  };
  add_best_of_each_cell(0, width / 2);
  for (unsigned finer = 0; finer <= kCoarsest; ++finer) {
    add_best_of_each_cell(kCoarsest - finer, width);
  }

  std::vector<Candidate> beam;
  beam.reserve(chosen.size());
  for (const std::size_t index : chosen) beam.push_back(candidates[index]);
  return beam;
}

}  // namespace surefoot::repairing
