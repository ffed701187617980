#include "sim/collision/box_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "sim/collision/rects.hpp"

namespace surefoot::testing {
namespace {

// Whole coordinates make many boxes touch exactly.
Rect box_near(const Rect& region, unsigned most_size, std::mt19937& random) {
  const auto below = [&](double most) {
    return static_cast<double>(random() % static_cast<unsigned>(most));
  };
  return Rect::sized(region.left - most_size + below(region.width() + most_size + 1),
                     region.top - most_size + below(region.height() + most_size + 1),
                     below(most_size), below(most_size));
}

TEST(BoxIndex, FindsWhatBruteForceFindsInOrderAndLittleElse) {
  std::mt19937 random(5);
  for (const Rect& region : {Rect{-200, -130, 250, 330}, Rect{3'999'000, 7, 3'999'400, 400}}) {
    for (const std::size_t count : {0U, 1U, 63U, 64U, 65U, 500U}) {
      std::vector<Piece> pieces(count);
      for (Piece& piece : pieces) piece.bounds = box_near(region, 40, random);
      BoxIndex index(count);
      index.rebuild(region, pieces);

      std::size_t visited = 0;
      constexpr std::size_t kQueries = 300;
      for (std::size_t query = 0; query < kQueries;) {
        const Rect area = box_near(region, 30, random);
        if (!contains(region, area)) continue;
        ++query;
        std::vector<const Piece*> touching;
        for (const Piece& piece : pieces) {
          if (gap_between(piece.bounds, area) <= 0) touching.push_back(&piece);
        }
        std::vector<const Piece*> found;
        index.visit(area, [&](const Piece& piece) { found.push_back(&piece); });
        ASSERT_TRUE(std::is_sorted(found.begin(), found.end()));
        ASSERT_TRUE(std::includes(found.begin(), found.end(), touching.begin(), touching.end()));
        visited += found.size();
      }
      EXPECT_LE(visited, kQueries * count / 20);
    }
  }
}

}  // namespace
}  // namespace surefoot::testing
