#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "surefoot/core/tuning.hpp"
#include "surefoot/replays/script.hpp"
#include "surefoot/sim/simulator.hpp"

namespace surefoot::testing {

inline Solid block(double left, double top, double width, double height) {
  return {Shape::of(Rect::sized(left, top, width, height))};
}

inline Solid polygon(std::vector<Vec2> points) { return {Shape{std::move(points)}}; }

inline Solid one_way(Solid solid) {
  solid.one_way = true;
  return solid;
}

inline Solid moving(Solid solid, Vec2 to, double speed) {
  solid.path = {{0, 0}, to};
  solid.speed = speed;
  return solid;
}

/// `settings` are `key=value`.
inline Setup make_setup(const Level& level, std::string_view preset = "forgiving",
                        const std::vector<std::string>& settings = {}) {
  std::vector<Layer> layers;
  layers.reserve(settings.size());
  for (const std::string& setting : settings) layers.push_back({parse_setting(setting, "test")});
  const GameInfo& info = Simulator::info();
  const Preset* found = find_preset(info, preset);
  if (found == nullptr) throw Error(std::string(preset), "no such preset");
  return {encode_level(level), resolve_tuning(info, found, layers), 0, info.revision};
}

inline Input keys(std::string_view held) {
  return parse_input(held, controls_of(Simulator::info()), "test");
}

/// Every field of the present tick.
inline std::vector<double> observe(const Simulator& game) {
  static const std::size_t width = [&] {
    std::vector<Field> columns;
    Fields names(columns);
    game.observe(names);
    return columns.size();
  }();
  std::vector<double> row(width);
  Fields values{std::span<double>(row)};
  game.observe(values);
  return row;
}

/// Plays the built-in game, and keeps the state of every tick.
class Playtest {
 public:
  explicit Playtest(const Level& level, std::string_view preset = "forgiving",
                    const std::vector<std::string>& settings = {})
      : game_(make_setup(level, preset, settings)), history_{game_.save()} {}

  Playtest& hold(int ticks, Input input) {
    for (int i = 0; i < ticks; ++i) {
      game_.step(input);
      history_.push_back(game_.save());
    }
    return *this;
  }
  Playtest& hold(int ticks, std::string_view held) { return hold(ticks, keys(held)); }
  Playtest& wait(int ticks) { return hold(ticks, Input{}); }

  /// Throws if that takes more than a minute.
  template <class Done>
  Playtest& hold_until(std::string_view held, Done done) {
    for (int ticks = 0; !done(state()); ++ticks) {
      if (ticks == 3600) throw Error("hold_until", "it never happened");
      hold(1, held);
    }
    return *this;
  }

  [[nodiscard]] const State& state() const { return history_.back(); }
  [[nodiscard]] const Body& body() const { return state().body; }
  [[nodiscard]] double x() const { return body().position.x; }
  [[nodiscard]] double y() const { return body().position.y; }
  [[nodiscard]] int tick() const { return static_cast<int>(history_.size()) - 1; }
  [[nodiscard]] const std::vector<State>& history() const { return history_; }

  /// The least y so far.
  [[nodiscard]] double highest() const {
    double least = y();
    for (const State& past : history_) least = std::min(least, past.body.position.y);
    return least;
  }

  /// The ticks on which any of those events happened.
  [[nodiscard]] std::vector<int> ticks_of(unsigned events) const {
    std::vector<int> ticks;
    for (const State& past : history_) {
      if ((past.events & events) != 0) ticks.push_back(static_cast<int>(past.tick));
    }
    return ticks;
  }

  template <class Holds>
  [[nodiscard]] bool always(Holds holds) const {
    return std::all_of(history_.begin(), history_.end(), holds);
  }

 private:
  Simulator game_;
  std::vector<State> history_;
};

inline bool grounded(const State& state) { return state.body.on_floor; }
inline bool airborne(const State& state) { return !state.body.on_floor; }

}  // namespace surefoot::testing
