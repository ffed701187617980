#pragma once

#include <bit>
#include <cstdint>
#include <sstream>
#include <surefoot/core/game.hpp>
#include <surefoot/core/text.hpp>

#include "world.hpp"

class Rooms {
 public:
  explicit Rooms(const surefoot::Setup& setup)
      : speed_(surefoot::param_value(kSpeed, setup.params)),
        map_(parse_map(setup.level)),
        world_{.slimes = map_.front()} {}

  static const surefoot::GameInfo& info() {
    static const surefoot::GameInfo game{
        .name = "rooms",
        .buttons = {"right", "jump"},
        .params = {kSpeed},
        .roles = {"x", "y", "on_floor", "dead", "finished", "jump"},
        .independent = true};
    return game;
  }

  void step(surefoot::Input input) { update(world_, map_, input.held(0), input.held(1), speed_); }

  [[nodiscard]] World save() const { return world_; }
  void restore(const World& saved) { world_ = saved; }

  void observe(surefoot::Fields& fields) const {
    fields("room", world_.room);
    fields("x", room_left() + world_.x);
    fields("y", world_.y);
    fields("on_floor", world_.y == 0);
    fields("dead", world_.dead);
    fields("finished", world_.won);

    std::uint64_t hash = 0;
    for (const double slime : world_.slimes) {
      hash = (hash ^ std::bit_cast<std::uint64_t>(slime)) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32U;
    }
    fields("slimes", world_.slimes.size());
    fields("slimes_hash", static_cast<std::uint32_t>(hash));
  }

  void draw_level(surefoot::Drawing& drawing) const {
    const double end = kRoomWidth * static_cast<double>(map_.size());
    drawing.rect(surefoot::Look::kSolid, {0, 0, end + kSize, kSize});
    drawing.rect(surefoot::Look::kGoal, {end, -4 * kSize, end + kSize, 0});
  }

  void draw(surefoot::Drawing& drawing) const {
    for (const double slime : world_.slimes) drawing.rect(surefoot::Look::kHazard, box(slime, 0));
    drawing.rect(surefoot::Look::kCharacter, box(world_.x, world_.y));
  }

 private:
  static constexpr surefoot::ParamInfo kSpeed{
      .key = "run.speed", .unit = "px/s", .initial = 180, .min = 0, .max = 1000};

  /// A line for each room, with a number for each slime.
  static Map parse_map(const std::string& level) {
    Map map;
    std::istringstream lines(level);
    for (std::string line; std::getline(lines, line);) {
      std::vector<double>& slimes = map.emplace_back();
      std::istringstream words(line);
      for (std::string word; words >> word;) {
        slimes.push_back(surefoot::parse_number(word, "room " + std::to_string(map.size() - 1)));
      }
    }
    if (map.empty()) throw surefoot::Error("the level has no rooms");
    return map;
  }

  [[nodiscard]] double room_left() const { return kRoomWidth * static_cast<double>(world_.room); }

  [[nodiscard]] surefoot::Rect box(double x, double y) const {
    return surefoot::Rect::sized(room_left() + x - kSize / 2, y - kSize, kSize, kSize);
  }

  double speed_;
  Map map_;
  World world_;
};
