// A platformer whose buttons, fields and parameters are named at run time. It is reached only
// through batches of rollouts, as a game in another process is, and is as strict as one may be.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "harness/engines/engine.hpp"

namespace surefoot::testing {

/// What the harness asked of a game.
struct Traffic {
  std::uint64_t calls = 0;
  std::uint64_t ticks = 0;
  std::uint64_t sessions = 0;
  std::uint64_t fresh_games = 0;
  std::size_t live_sessions = 0;
  std::size_t most_snapshots = 0;
};

/// A level has lines of `spawn X Y`, `solid L T R B` and `goal L T R B`. Solids are only floors.
struct RuntimeLevel {
  explicit RuntimeLevel(const std::string& text) {
    std::istringstream words(text);
    for (std::string word; words >> word;) {
      if (word == "spawn") {
        words >> spawn.x >> spawn.y;
        continue;
      }
      Rect& rect = (word == "goal" ? goals : solids).emplace_back();
      words >> rect.left >> rect.top >> rect.right >> rect.bottom;
    }
  }

  void draw(Drawing& drawing) const {
    for (const Rect& solid : solids) drawing.rect(Look::kSolid, solid);
    for (const Rect& goal : goals) drawing.rect(Look::kGoal, goal);
  }

  Vec2 spawn;
  std::vector<Rect> solids;
  std::vector<Rect> goals;
};

/// It runs at `<name>.speed` px a tick. A jump starts at `<name>.jump` px a tick, and gravity takes
/// 1 from that on each later tick. It dies below y = 200.
class RuntimeSession final : public Session {
 public:
  RuntimeSession(std::string name, const Setup& setup, Traffic& traffic)
      : name_(std::move(name)), traffic_(traffic) {
    if (++traffic_.live_sessions > 1) throw Error("two sessions at once");
    ++traffic_.sessions;
    for (const char* field : {"_x", "_y"}) fields_.push_back({name_ + field});
    for (const char* field : {"_stands", "_dead", "_won"}) {
      fields_.push_back({name_ + field, FieldKind::kFlag});
    }
    fields_.push_back({name_ + "_fall"});
    reset(setup);
  }
  ~RuntimeSession() override { --traffic_.live_sessions; }

  void reset(const Setup& setup) override {
    setup_ = &setup;
    level_ = RuntimeLevel(setup.level);
    state_ = {.feet = level_.spawn, .stands = true};
    snapshots_.clear();
    ++traffic_.fresh_games;
  }

  void roll_out(std::span<const Rollout> rollouts, const RolloutVisitor& visit) override {
    ++traffic_.calls;
    for (const Rollout& rollout : rollouts) {
      if (rollout.from == Rollout::From::kFreshGame) reset(*setup_);
      if (rollout.from == Rollout::From::kSnapshot) state_ = snapshots_.at(rollout.snapshot);
      play(rollout, visit);
      if (rollout.keep) snapshots_[*rollout.keep] = state_;
      traffic_.most_snapshots = std::max(traffic_.most_snapshots, snapshots_.size());
    }
  }

  void release(std::size_t slot) override { snapshots_.erase(slot); }
  [[nodiscard]] const std::vector<Field>& fields() const override { return fields_; }
  void draw_level(Drawing& drawing) const override { level_.draw(drawing); }
  void draw(Drawing& drawing) const override {
    drawing.rect(Look::kCharacter, Rect{-4, -16, 4, 0} + state_.feet);
  }
  /// As an address would, it differs from one fresh game to the next.
  [[nodiscard]] std::optional<std::uint64_t> ground_id() const override {
    return traffic_.fresh_games * 1000 + state_.ground;
  }

 private:
  struct State {
    Vec2 feet{};
    double fall = 0;
    std::size_t ground = 0;
    bool stands = false;
    bool dead = false;
    bool won = false;
    bool jump_was_held = false;
  };

  void play(const Rollout& rollout, const RolloutVisitor& visit) {
    const std::size_t width = fields_.size();
    cells_.clear();
    add_row(rollout.columns);
    for (const Input& input : rollout.inputs) {
      tick(input);
      add_row(rollout.columns);
      const Row last_two = std::span(cells_).last(2 * width);
      const auto turns_true = [&](const Predicate& stop) {
        return holds(stop, last_two.last(width)) && !holds(stop, last_two.first(width));
      };
      if (std::ranges::any_of(rollout.until, turns_true)) break;
    }
    if (!rollout.columns.empty()) visit({Row(cells_).first(width), Row(cells_).subspan(width)});
  }

  /// A column that wasn't asked for is NaN.
  void add_row(std::span<const std::size_t> columns) {
    const auto flag = [](bool set) { return set ? 1.0 : 0.0; };
    const std::array values{state_.feet.x,     state_.feet.y,    flag(state_.stands),
                            flag(state_.dead), flag(state_.won), state_.fall};
    const std::size_t first = cells_.size();
    cells_.resize(first + values.size(), NAN);
    for (const std::size_t column : columns) cells_[first + column] = values.at(column);
  }

  void tick(Input input) {
    ++traffic_.ticks;
    State& state = state_;
    if (state.dead || state.won) return;
    const double speed = setup_->params.at(name_ + ".speed");
    state.feet.x += (input.held(1) ? speed : 0) - (input.held(0) ? speed : 0);
    const bool jumps = input.held(2) && !state.jump_was_held && state.stands;
    state.jump_was_held = input.held(2);
    state.fall = jumps ? -setup_->params.at(name_ + ".jump") : state.fall + 1;
    const double from = std::exchange(state.feet.y, state.feet.y + state.fall);
    state.stands = false;
    for (std::size_t i = 0; i < level_.solids.size(); ++i) {
      const Rect& solid = level_.solids[i];
      if (state.feet.x < solid.left || state.feet.x > solid.right) continue;
      if (from > solid.top || state.feet.y < solid.top) continue;
      state.feet.y = solid.top;
      state.fall = 0;
      state.ground = i;
      state.stands = true;
    }
    state.dead = state.feet.y > 200;
    state.won = std::ranges::any_of(level_.goals, [&](const Rect& goal) {
      return contains(goal, Rect::spanning(state.feet, state.feet));
    });
  }

  std::string name_;
  Traffic& traffic_;
  const Setup* setup_ = nullptr;
  RuntimeLevel level_{""};
  std::vector<Field> fields_;
  State state_;
  std::map<std::size_t, State> snapshots_;
  std::vector<double> cells_;
};

/// Its buttons are `<name>_west`, `<name>_east` and `<name>_hop`.
class RuntimeEngine final : public Engine {
 public:
  RuntimeEngine(std::string name, bool has_snapshots)
      : name_(std::move(name)), has_snapshots_(has_snapshots) {}

  GameInfo describe() override {
    const std::string& n = name_;
    return {.name = n,
            .buttons = {n + "_west", n + "_east", n + "_hop"},
            .params = {{.key = keep(n + ".speed"), .initial = 4, .min = 0, .max = 100},
                       {.key = keep(n + ".jump"), .initial = 12, .min = 0, .max = 100},
                       {.key = keep(n + ".hat"),
                        .kind = ParamKind::kChoice,
                        .choices = keep({n + "_cap", n + "_helmet"})}},
            .roles = {.x = n + "_x",
                      .y = n + "_y",
                      .on_floor = n + "_stands",
                      .dead = n + "_dead",
                      .finished = n + "_won",
                      .jump = n + "_hop",
                      .left = n + "_west",
                      .right = n + "_east"}};
  }

  [[nodiscard]] Features features() const override {
    return {.snapshot_size = has_snapshots_ ? 64U : 0U,
            .draws = true,
            .describes_levels = true,
            .builds_levels = true};
  }

  std::unique_ptr<Session> start(const Setup& setup) override {
    return std::make_unique<RuntimeSession>(name_, setup, traffic);
  }

  LevelDescription describe_level(const LevelRequest& request, Warnings& warnings) override {
    const RuntimeLevel level(load_level(request, warnings));
    LevelDescription description{
        .spawn = level.spawn, .goals = level.goals, .shapes = level.solids.size()};
    level.draw(description.drawing);
    return description;
  }

  std::optional<std::string> build_level(const Blockout& blockout) override {
    std::string text = fmt::format("spawn {} {}", blockout.spawn.x, blockout.spawn.y);
    for (const Rect& box : blockout.solids) {
      text += fmt::format(" solid {} {} {} {}", box.left, box.top, box.right, box.bottom);
    }
    return text;
  }

  Traffic traffic;

 private:
  std::string name_;
  bool has_snapshots_;
};

}  // namespace surefoot::testing
