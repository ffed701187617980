#include "surefoot/harness/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/run/compare/comparer.hpp"

namespace surefoot {
namespace {

/// Hands out a replay's ticks in pieces, as two files needn't have batches of one size.
class Pieces {
 public:
  explicit Pieces(ReplayReader& reader) : reader_(reader) {}

  /// How many ticks `take` can give at once; 0 at the end.
  std::size_t available() {
    if (rest_.inputs.empty()) rest_ = reader_.next().value_or(Batch{});
    return rest_.inputs.size();
  }

  Batch take(std::size_t most) {
    const std::size_t ticks = std::min(most, rest_.inputs.size());
    const std::size_t cells = ticks * reader_.fields().size();
    const Batch piece{rest_.first_tick, rest_.inputs.first(ticks), rest_.rows.first(cells)};
    rest_ = {rest_.first_tick + ticks, rest_.inputs.subspan(ticks), rest_.rows.subspan(cells)};
    return piece;
  }

 private:
  ReplayReader& reader_;
  Batch rest_;
};

}  // namespace

bool same_trajectory(const RunDiff& diff) { return !diff.divergence && !diff.actual.nan; }

std::vector<std::string> what_changed(const RunDiff& diff) {
  std::vector<std::string> changed;
  if (!diff.changes.tuning.empty()) changed.emplace_back("tuning");
  if (diff.changes.level) changed.emplace_back("level");
  if (diff.inputs_differ_at) changed.emplace_back("inputs");
  if (changed.empty() && diff.divergence) changed.emplace_back("code");
  return changed;
}

std::optional<double> end_distance(const RunDiff& diff) {
  if (!diff.expected.end || !diff.actual.end) return std::nullopt;
  const Vec2 offset = *diff.actual.end - *diff.expected.end;
  const double distance = std::sqrt(dot(offset, offset));
  if (!std::isfinite(distance)) return std::nullopt;
  return distance;
}

RunDiff diff_replays(const GameInfo& game, const std::filesystem::path& expected,
                     const std::filesystem::path& actual) {
  ReplayReader a(expected);
  ReplayReader b(actual);
  if (a.header().game != b.header().game) {
    throw Error(actual, fmt::format("is a run of '{}', but {} is a run of '{}'; compare two runs "
                                    "of one game",
                                    b.header().game, expected.string(), a.header().game));
  }
  // This game's roles and parameters say nothing about another's replays.
  const GameInfo stranger;
  Comparer comparer(a.header().game == game.name ? game : stranger, a, b.header(), b.fields(),
                    expected.string(), GoneFields::kIgnore);
  comparer.compare(opening_batch(a.first_row()), opening_batch(b.first_row()));
  Pieces left(a);
  Pieces right(b);
  while (true) {
    const std::size_t in_left = left.available();
    const std::size_t in_right = right.available();
    if (in_left == 0 && in_right == 0) return comparer.finish();
    const std::size_t shared = std::min(in_left, in_right);
    const std::size_t ticks = shared > 0 ? shared : in_left + in_right;
    comparer.compare(left.take(ticks), right.take(ticks));
  }
}

}  // namespace surefoot
