#include "workload/players.hpp"

#include <algorithm>

#include "surefoot/replays/script.hpp"
#include "workload/random.hpp"

namespace surefoot::workload {
namespace {

class GapPlayer {
 public:
  GapPlayer(const GameType& game, const Setup& setup, std::uint64_t seed)
      : game_(game.start(setup)),
        controls_(controls_of(game.info)),
        random_(seed),
        row_(game_->fields().size()) {
    game_->observe(row_);
  }

  /// Tries until one attempt lands.
  bool cross(double edge) {
    constexpr int kAttempts = 200;
    game_->save(0);
    const std::size_t start = inputs_.size();
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      game_->restore(0);
      game_->observe(row_);
      inputs_.resize(start);
      if (between(random_, 0, 2) == 0) hold("", between(random_, 4, 25));
      if (between(random_, 0, 4) == 0) hold("left", between(random_, 4, 10));
      const double take_off = edge - between(random_, 0, 60);
      hold_while("right", [&] { return value("x") < take_off; });
      hold("right jump", between(random_, 14, 45));
      hold_while("right", [&] { return value("on_floor") == 0; });
      hold("right", between(random_, 1, 8));
      if (value("dead") == 0 && value("on_floor") != 0 && value("x") > edge + 40) return true;
    }
    return false;
  }

  std::vector<Input> finish() && {
    hold_while("right", [&] { return value("finished") == 0; });
    hold("right", 10);
    return std::move(inputs_);
  }

 private:
  [[nodiscard]] double value(std::string_view field) const {
    return row_[find_column(game_->fields(), field).value()];
  }

  void hold(std::string_view keys, int ticks) {
    const Input input = parse_input(keys, controls_, "");
    for (int i = 0; i < ticks; ++i) game_->run({&inputs_.emplace_back(input), 1}, row_);
  }

  template <class Condition>
  void hold_while(std::string_view keys, Condition condition) {
    constexpr int kLongest = 600;
    for (int i = 0; i < kLongest && value("dead") == 0 && condition(); ++i) hold(keys, 1);
  }

  std::unique_ptr<Instance> game_;
  Controls controls_;
  std::mt19937_64 random_;
  std::vector<double> row_;
  std::vector<Input> inputs_;
};

}  // namespace

Level generate_gaps(std::size_t jumps, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Level level;
  level.spawn = Vec2{32, 400};
  Vec2 corner{0, 400};
  for (std::size_t ledge = 0; ledge <= jumps; ++ledge) {
    const double width = between(random, 220, 340);
    level.solids.push_back({Shape::of(Rect::sized(corner.x, corner.y, width, 32))});
    if (ledge == jumps) level.goals.push_back(Rect::sized(corner.x + 150, corner.y - 200, 32, 200));
    corner = {corner.x + width + between(random, 140, 220), 400.0 + 16 * between(random, -1, 1)};
  }
  return level;
}

std::vector<Input> play_gaps(const GameType& game, const Setup& setup, const Level& level,
                             std::uint64_t seed) {
  GapPlayer player(game, setup, seed);
  for (const Solid& ledge : std::span(level.solids).first(level.solids.size() - 1)) {
    const auto right = std::ranges::max(ledge.shape.points, {}, &Vec2::x);
    if (!player.cross(right.x)) return {};
  }
  return std::move(player).finish();
}

}  // namespace surefoot::workload
