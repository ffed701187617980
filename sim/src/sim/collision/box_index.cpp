#include "sim/collision/box_index.hpp"

#include <algorithm>

namespace surefoot {

void BoxIndex::rebuild(const Rect& region, std::span<const Piece> pieces) {
  origin_ = {region.left, region.top};
  constexpr double kLast = kBands - 0.5;
  scale_ = {kLast / greater(region.width(), 1), kLast / greater(region.height(), 1)};
  groups_.clear();
  for (std::size_t first = 0; first < pieces.size(); first += kGroupSize) {
    Group& group = groups_.emplace_back();
    group.pieces = &pieces[first];
    Mask bit = 1;
    for (const Piece& piece : pieces.subspan(first, std::min(kGroupSize, pieces.size() - first))) {
      // The bands of a piece outside the region mean nothing, and do no harm.
      const Bands bands = bands_of(intersection(piece.bounds, region));
      group.by_left[bands.left] |= bit;
      group.by_top[bands.top] |= bit;
      group.by_right[bands.right] |= bit;
      group.by_bottom[bands.bottom] |= bit;
      bit <<= 1U;
    }
    for (std::size_t band = 1; band < kBands; ++band) {
      group.by_left[band] |= group.by_left[band - 1];
      group.by_top[band] |= group.by_top[band - 1];
      group.by_right[kBands - 1 - band] |= group.by_right[kBands - band];
      group.by_bottom[kBands - 1 - band] |= group.by_bottom[kBands - band];
    }
  }
}

}  // namespace surefoot
