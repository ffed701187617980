#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/collision/piece.hpp"

namespace surefoot {

/// Finds which of the pieces in a small region may touch an area, without looking at the others.
///
/// The region is cut into columns and rows. For each of those, a bit mask holds the pieces that
/// begin in or before it, and another those that end in or after it. Four masks answer a query.
class BoxIndex {
 public:
  /// It allocates nothing more while it has no more than `capacity` pieces.
  explicit BoxIndex(std::size_t capacity) { groups_.reserve(capacity / kGroupSize + 1); }

  /// `pieces` must last until the next call.
  void rebuild(const Rect& region, std::span<const Piece> pieces);

  /// Calls `visit` with at least each piece that touches `area`, a part of the region, in their
  /// order.
  template <class Visit>
  void visit(const Rect& area, Visit visit) const {
    const Bands bands = bands_of(area);
    for (const Group& group : groups_) {
      for (Mask left = group.within(bands); left != 0; left &= left - 1) {
        visit(group.pieces[std::countr_zero(left)]);
      }
    }
  }

 private:
  using Mask = std::uint64_t;
  static constexpr std::size_t kGroupSize = 64;
  static constexpr std::size_t kBands = 32;

  struct Bands {
    std::size_t left, top, right, bottom;
  };

  struct Group {
    const Piece* pieces = nullptr;
    std::array<Mask, kBands> by_left{}, by_top{}, by_right{}, by_bottom{};

    [[nodiscard]] Mask within(const Bands& area) const {
      return by_left[area.right] & by_top[area.bottom] & by_right[area.left] & by_bottom[area.top];
    }
  };

  // Rounding keeps the order of coordinates, so boxes that touch always share a band.
  [[nodiscard]] Bands bands_of(const Rect& box) const {
    const auto band = [](double place) {
      return static_cast<std::size_t>(static_cast<std::int64_t>(place)) % kBands;
    };
    return {band((box.left - origin_.x) * scale_.x), band((box.top - origin_.y) * scale_.y),
            band((box.right - origin_.x) * scale_.x), band((box.bottom - origin_.y) * scale_.y)};
  }

  Vec2 origin_{};
  /// Bands for each pixel.
  Vec2 scale_{};
  std::vector<Group> groups_;
};

}  // namespace surefoot
