#include "sim/level/route.hpp"

#include <algorithm>

#include "sim/collision/piece.hpp"
#include "sim/exact_math.hpp"

namespace surefoot {
namespace {

double within_lap(double distance, double lap) {
  return distance - lap * static_cast<double>(static_cast<std::int64_t>(distance / lap));
}

}  // namespace

Route::Route(const Solid& solid, double tick_rate) {
  double one_way = 0;
  Vec2 from = solid.path.front();
  for (const Vec2 to : solid.path) {
    const Vec2 span = to - from;
    const double size = length(span);
    if (size < kSkin) continue;
    legs_.push_back({from, {span.x / size, span.y / size}, one_way});
    one_way += size;
    from = to;
  }
  if (legs_.empty()) {
    legs_.push_back({from, {}, 0});
    return;
  }
  round_trip_ = 2 * one_way;
  // Whole round trips within one tick can't be seen, and would overflow the count of laps.
  pace_ = within_lap(solid.speed / tick_rate, round_trip_);
}

Vec2 Route::offset_at(std::uint64_t tick) const {
  if (pace_ == 0) return legs_.front().from;
  const double in_lap = within_lap(pace_ * static_cast<double>(tick), round_trip_);
  const double along = std::max(std::min(in_lap, round_trip_ - in_lap), 0.0);
  const auto after = std::upper_bound(legs_.begin() + 1, legs_.end(), along,
                                      [](double at, const Leg& leg) { return at < leg.starts_at; });
  const Leg& leg = *(after - 1);
  return leg.from + leg.direction * (along - leg.starts_at);
}

Rect envelope_of(const Solid& solid) {
  const Rect bounds = bounds_of(solid.shape);
  const Rect offsets = bounds_of({solid.path});
  return {bounds.left + offsets.left, bounds.top + offsets.top, bounds.right + offsets.right,
          bounds.bottom + offsets.bottom};
}

}  // namespace surefoot
