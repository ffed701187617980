#include "harness/search/feel/test_bed.hpp"

#include <cmath>

namespace surefoot::feel {
namespace {

std::optional<std::size_t> index_of(const std::vector<std::string>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

std::unique_ptr<Instance> start_in(TestBed& bed, const Blockout& blockout) {
  std::optional<std::string> level = bed.game.build_level(blockout);
  if (!level) return nullptr;
  bed.setup.level = std::move(*level);
  return bed.game.start(bed.setup);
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
    : bed_(bed),
      jump_button_(jump_button(bed.game.info)),
      instance_(start_in(bed, blockout)),
      columns_(bed.game.info.roles,
               instance_ ? std::span(instance_->fields()) : std::span<const Field>()),
      going_(instance_ != nullptr) {
  if (!going_) return;
  row_.resize(instance_->fields().size());
  instance_->observe(row_);
  now_ = motion_at(columns_, row_);
  if (blockout.spawn.y == 0) settle();
  shift_ = blockout.spawn - now_.position;
  now_ = {.position = blockout.spawn, .on_floor = now_.on_floor};
  ticks_ = 0;
}

// Many games find the floor only in their first ticks, or spawn a little above it.
void Attempt::settle() {
  if (now_.on_floor) return;
  hold_until({}, 4 * bed_.half_second(), [](const Motion& now) { return now.on_floor; });
}

void Attempt::tick(Keys keys) {
  if (!going_) return;
  Input input;
  if (keys.steer != 0) input = keys.steer > 0 ? bed_.steering.right : bed_.steering.left;
  if (keys.jump && jump_button_) input.set_button(*jump_button_);
  Motion before = now_;
  before.position = columns_.position(row_);
  instance_->run({&input, 1}, row_);
  now_ = moved(before, columns_, row_);
  now_.position += shift_;
  ++ticks_;
  going_ = !columns_.dead(row_) && !columns_.finished(row_) && std::isfinite(now_.position.x) &&
           std::isfinite(now_.position.y);
}

void Attempt::hold(Keys keys, int ticks) {
  for (int i = 0; i < ticks; ++i) tick(keys);
}

}  // namespace surefoot::feel
