#include "workload/courses.hpp"

#include <array>
#include <utility>

#include "workload/random.hpp"

namespace surefoot::workload {
namespace {

constexpr double kThickness = 32;

/// Lays ground from `edge_`, the top right corner of what is there.
class Builder {
 public:
  explicit Builder(std::uint64_t seed) : random_(seed) {
    level_.spawn = edge_ + Vec2{32, 0};
    ledge(200);
  }

  Level build() && {
    std::array obstacles{&Builder::gap,   &Builder::gap,    &Builder::gap,
                         &Builder::gap,   &Builder::gap,    &Builder::gap,
                         &Builder::slope, &Builder::ladder, &Builder::ferry};
    for (int i = 1; i < static_cast<int>(obstacles.size()); ++i) {
      std::swap(obstacles.at(i), obstacles.at(between(random_, 0, i)));
    }
    for (const auto obstacle : obstacles) {
      (this->*obstacle)();
      ledge(pick(64, 208));
    }
    level_.goals.push_back(Rect::sized(edge_.x, edge_.y - 48, 32, 48));
    ledge(96);
    return std::move(level_);
  }

 private:
  double pick(int least, int most) { return between(random_, least, most); }

  void ledge(double width) {
    level_.solids.push_back({Shape::of(Rect::sized(edge_.x, edge_.y, width, kThickness))});
    edge_.x += width;
  }

  void gap() { edge_ += {pick(90, 200), 16 * pick(-3, 3)}; }

  void slope() {
    const Vec2 end = edge_ + Vec2{pick(96, 192), pick(32, 80) * (pick(0, 1) * 2 - 1)};
    const Vec2 down{0, kThickness};
    level_.solids.push_back({Shape{{edge_, end, end + down, edge_ + down}}});
    edge_ = end;
  }

  /// Up a wall that is too high to jump.
  void ladder() {
    const double height = pick(128, 192);
    level_.ladders.push_back(Rect::sized(edge_.x - 16, edge_.y - height, 16, height));
    level_.solids.push_back({Shape::of(Rect::sized(edge_.x, edge_.y - height, 16, height))});
    edge_ += {16, -height};
  }

  /// Over a gap that is too wide to jump.
  void ferry() {
    constexpr double kDeck = 80;
    const double shore = pick(40, 90);
    const double travel = pick(160, 280);
    level_.solids.push_back({.shape = Shape::of(Rect::sized(edge_.x + shore, edge_.y, kDeck, 12)),
                             .path = {{0, 0}, {travel, 0}},
                             .speed = pick(60, 120)});
    edge_.x += shore + kDeck + travel + shore;
  }

  std::mt19937_64 random_;
  Vec2 edge_{0, 400};
  Level level_;
};

}  // namespace

Level generate_course(std::uint64_t seed) { return Builder(seed).build(); }

Params generate_retune(Params params, std::uint64_t seed) {
  constexpr std::array kKeys{"run.max_speed", "run.acceleration",     "run.friction",
                             "jump.speed",    "gravity.acceleration", "ladder.speed_ratio"};
  std::mt19937_64 random(~seed);
  const Params before = params;
  for (int changes = between(random, 1, 3); changes > 0; --changes) {
    const char* key = kKeys.at(between(random, 0, static_cast<int>(kKeys.size()) - 1));
    params.at(key) = before.at(key) * (1 + between(random, -100, 100) / 1000.0);
  }
  return params;
}

}  // namespace surefoot::workload
