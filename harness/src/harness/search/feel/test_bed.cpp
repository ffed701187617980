#include "harness/search/feel/test_bed.hpp"

#include <cmath>

namespace surefoot::feel {
namespace {

std::optional<std::size_t> index_of(const std::vector<std::string>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

}  // namespace

std::optional<Steering> find_steering(const GameInfo& game) {
  const bool named = !game.roles.right.empty();
  const auto left = index_of(game.buttons, named ? game.roles.left : "left");
  const auto right = index_of(game.buttons, named ? game.roles.right : "right");
  Steering steering;
  if (left && right) {
    steering.left.set_button(*left);
    steering.right.set_button(*right);
  } else if (const auto axis = index_of(game.axes, named ? game.roles.right : "x")) {
    steering.left.set_axis(*axis, -1);
    steering.right.set_axis(*axis, 1);
  } else {
    return std::nullopt;
  }
  return steering;
}

Attempt::Attempt(TestBed& bed) : Attempt(bed, flat_ground()) {}

Attempt::Attempt(TestBed& bed, const Blockout& blockout)
    : bed_(bed), jump_button_(jump_button(bed.game.info)) {
  std::optional<std::string> level = bed.game.build_level(blockout);
  if (!level) return;
  bed.setup.level = std::move(*level);
  if (bed.cursor) bed.cursor->reset(bed.setup);
  Cursor& cursor = bed.cursor ? *bed.cursor : bed.cursor.emplace(bed.game, bed.setup);
  goal_ = Goal::finish_alive(bed.game.info.roles, cursor.fields());
  cursor.read_columns(goal_->columns().all());
  going_ = true;
  now_ = state_.motion = motion_at(goal_->columns(), cursor.row());
  if (blockout.spawn.y == 0) settle();
  shift_ = blockout.spawn - now_.position;
  now_ = {.position = blockout.spawn, .on_floor = now_.on_floor};
  state_.motion.step = {};
  ticks_ = 0;
}

// Many games find the floor only in their first ticks, or spawn a little above it.
void Attempt::settle() {
  if (now_.on_floor) return;
  hold_until({}, 4 * bed_.half_second(), [](const Motion& now) { return now.on_floor; });
}

void Attempt::advance(Keys keys, int batch) {
  if (!going_) return;
  Input input;
  if (keys.steer != 0) input = keys.steer > 0 ? bed_.steering.right : bed_.steering.left;
  if (keys.jump && jump_button_) input.set_button(*jump_button_);
  Cursor& cursor = *bed_.cursor;
  if (ahead_.empty() || input != batch_.front()) {
    if (!ahead_.empty()) {
      cursor.go_to(batch_start_);
      cursor.step(std::span(batch_).first(taken_));
    }
    cursor.release(batch_start_);
    batch_start_ = cursor.mark();
    batch_.assign(batch, input);
    taken_ = 0;
    ahead_ = cursor.run(batch_).rows;
  }
  const std::size_t width = cursor.fields().size();
  const bool alive = goal_->follow(state_, ahead_.first(width));
  ahead_ = ahead_.subspan(width);
  ++taken_;
  ++ticks_;
  now_ = state_.motion;
  now_.position += shift_;
  going_ =
      alive && !state_.finished && std::isfinite(now_.position.x) && std::isfinite(now_.position.y);
}

void Attempt::hold(Keys keys, int ticks) {
  constexpr int kLongestBatch = 1024;
  for (int i = 0; i < ticks; ++i) advance(keys, std::min(ticks - i, kLongestBatch));
}

}  // namespace surefoot::feel
