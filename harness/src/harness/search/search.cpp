#include "harness/search/search.hpp"

#include <algorithm>

namespace surefoot {

Trace Search::play_afresh(std::span<const Input> inputs) {
  constexpr std::size_t kBatchTicks = 1024;
  if (cursor.ticks_spent() > 0) cursor.renew(setup);
  Trace trace{.fields = cursor.fields()};
  trace.cells.reserve((inputs.size() + 1) * trace.fields.size());
  do {
    const RolloutRows played = cursor.run(inputs.first(std::min(kBatchTicks, inputs.size())));
    if (trace.cells.empty()) trace.cells.assign(played.start.begin(), played.start.end());
    trace.cells.insert(trace.cells.end(), played.rows.begin(), played.rows.end());
    inputs = inputs.subspan(std::min(kBatchTicks, inputs.size()));
  } while (!inputs.empty());
  return trace;
}

Error unrepeatable_route(const GameInfo& game) {
  return {game.name,
          "a route that the search found fails on a fresh game, so the game isn't "
          "deterministic or its snapshots miss some state; `verify --rewind` on any "
          "recording looks for both"};
}

}  // namespace surefoot
