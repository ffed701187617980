#include "game.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <surefoot/core/files.hpp>

namespace crates {
namespace {

using surefoot::Look;
using surefoot::Rect;
using surefoot::Vec2;

constexpr int kTickRate = 60;
constexpr double kTickSeconds = 1.0 / kTickRate;
constexpr double kPixelsPerMetre = 32;
constexpr double kMaxFallSpeed = 900;
constexpr Rect kHero{-8, -32, 8, 0};

constexpr auto kParams = std::to_array<surefoot::Param<Tuning>>({
    {&Tuning::run_speed,
     {.key = "run.speed",
      .unit = "px/s",
      .initial = 180,
      .min = 0,
      .max = 1000,
      .doc = "On the ground and in the air."}},
    {&Tuning::jump_speed,
     {.key = "jump.speed",
      .unit = "px/s",
      .initial = 420,
      .min = 0,
      .max = 1500,
      .doc = "Upward speed at take-off."}},
    {&Tuning::gravity,
     {.key = "world.gravity",
      .unit = "px/s²",
      .initial = 1200,
      .min = 0,
      .max = 10000,
      .doc = "Pulls the hero and the crates alike."}},
    {&Tuning::dash_speed,
     {.key = "dash.speed",
      .unit = "px/s",
      .initial = 480,
      .min = 0,
      .max = 1500,
      .doc = "A dash is level, and goes the way that the hero faces."}},
    {&Tuning::dash_ticks,
     {.key = "dash.ticks",
      .kind = surefoot::ParamKind::kInteger,
      .unit = "ticks",
      .initial = 10,
      .min = 0,
      .max = 60,
      .doc = "How long a dash lasts."}},
    {&Tuning::dash_cooldown_ticks,
     {.key = "dash.cooldown_ticks",
      .kind = surefoot::ParamKind::kInteger,
      .unit = "ticks",
      .initial = 60,
      .min = 0,
      .max = 600,
      .doc = "From the start of one dash to the earliest start of the next."}},
    {&Tuning::crate_friction,
     {.key = "crate.friction",
      .initial = 0.6,
      .min = 0,
      .max = 2,
      .doc = "Lower, and a pushed crate slides further."}},
});

b2Vec2 in_metres(Vec2 pixels) {
  return {static_cast<float>(pixels.x / kPixelsPerMetre),
          static_cast<float>(pixels.y / kPixelsPerMetre)};
}

Vec2 in_pixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * kPixelsPerMetre; }

b2Body* add_box(b2World& world, b2BodyType type, const Rect& box, double friction) {
  b2BodyDef definition;
  definition.type = type;
  definition.position = in_metres(box.centre());
  // A turning body goes through sinf, whose bits vary between machines.
  definition.fixedRotation = true;
  b2Body* body = world.CreateBody(&definition);
  b2PolygonShape shape;
  const b2Vec2 half = in_metres({box.width() / 2, box.height() / 2});
  shape.SetAsBox(half.x, half.y);
  body->CreateFixture(&shape, 1)->SetFriction(static_cast<float>(friction));
  return body;
}

/// Adds the solids and the crates, and returns the crates.
std::vector<b2Body*> build(b2World& world, const Level& level, double friction) {
  for (const Rect& solid : level.solids) add_box(world, b2_staticBody, solid, friction);
  std::vector<b2Body*> crates;
  for (const Rect& crate : level.crates)
    crates.push_back(add_box(world, b2_dynamicBody, crate, friction));
  return crates;
}

bool touches(const Rect& box, const std::vector<Rect>& areas) {
  return std::any_of(areas.begin(), areas.end(),
                     [&](const Rect& area) { return overlap(box, area); });
}

Vec2 spawn_of(const Level& level, const std::string& file) {
  if (!level.spawn) throw surefoot::Error(file, "there is no spawn; add a line `spawn X,Y`");
  return *level.spawn;
}

Level read_level(const surefoot::LevelRequest& request) {
  if (request.path.empty()) throw surefoot::Error("no level is named; try levels/yard.level");
  Level level = parse_level(surefoot::read_text_file(request.path), request.path);
  if (request.spawn) level.spawn = request.spawn;
  if (request.goal) level.goals = {*request.goal};
  return level;
}

void draw_scenery(surefoot::Drawing& drawing, const Level& level) {
  for (const Rect& pit : level.pits) drawing.rect(Look::kHazard, pit);
  for (const Rect& goal : level.goals) drawing.rect(Look::kGoal, goal);
  for (const Rect& solid : level.solids) drawing.rect(Look::kSolid, solid);
}

}  // namespace

Game::Game(const surefoot::Setup& setup)
    : tuning_(surefoot::read_params<Tuning>(kParams, setup.params)),
      level_(parse_level(setup.level, "the level")),
      world_(in_metres({0, tuning_.gravity})),
      crates_(build(world_, level_, tuning_.crate_friction)),
      hero_(world_, {.feet = spawn_of(level_, "the level"),
                     .width = kHero.width(),
                     .height = kHero.height(),
                     .pixels_per_metre = kPixelsPerMetre}) {}

const surefoot::GameInfo& Game::info() {
  static const surefoot::GameInfo game{
      .name = "crates",
      .tick_rate = kTickRate,
      .buttons = {"left", "right", "jump", "dash"},
      .params = surefoot::describe_params(kParams),
      .roles = {.x = "x",
                .y = "y",
                .on_floor = "on_floor",
                .dead = "dead",
                .finished = "finished",
                .jump = "jump"},
  };
  return game;
}

void Game::step(surefoot::Input input) {
  if (dead_ || finished_) return;
  const auto pressed = [&](Button button) { return input.held(button) && !previous_.held(button); };
  const int steer = (input.held(kRight) ? 1 : 0) - (input.held(kLeft) ? 1 : 0);
  if (steer != 0 && dash_ticks_ == 0) facing_ = steer;
  update_dash(pressed(kDash));
  hero_.move(velocity(steer, pressed(kJump)), kTickSeconds);
  world_.Step(static_cast<float>(kTickSeconds), 8, 3);
  dead_ = touches(hero_box(), level_.pits) || hero_.crushed();
  finished_ = !dead_ && touches(hero_box(), level_.goals);
  previous_ = input;
}

void Game::update_dash(bool pressed) {
  if (dash_ticks_ > 0) --dash_ticks_;
  if (cooldown_ticks_ > 0) --cooldown_ticks_;
  if (!pressed || cooldown_ticks_ > 0) return;
  dash_ticks_ = static_cast<int>(tuning_.dash_ticks);
  cooldown_ticks_ = static_cast<int>(tuning_.dash_cooldown_ticks);
}

Vec2 Game::velocity(int steer, bool jump_pressed) const {
  if (dash_ticks_ > 0) return {facing_ * tuning_.dash_speed, 0};
  const double vx = steer * tuning_.run_speed;
  const surefoot::Body& hero = hero_.state();
  if (hero.on_floor) return {vx, jump_pressed ? -tuning_.jump_speed : 0};
  return {vx, std::min(hero.velocity.y + tuning_.gravity * kTickSeconds, kMaxFallSpeed)};
}

Rect Game::hero_box() const { return kHero + hero_.state().position; }

void Game::observe(surefoot::Fields& fields) const {
  const surefoot::Body& hero = hero_.state();
  fields("x", hero.position.x);
  fields("y", hero.position.y);
  fields("vx", hero.velocity.x);
  fields("vy", hero.velocity.y);
  fields("on_floor", hero.on_floor);
  fields("dead", dead_);
  fields("finished", finished_);
  fields("facing", facing_);
  fields("dash_ticks", dash_ticks_);
  fields("cooldown_ticks", cooldown_ticks_);
  for (std::size_t i = 0; i < crates_.size(); ++i) {
    const std::string name = "crate" + std::to_string(i + 1);
    const Vec2 centre = in_pixels(crates_[i]->GetPosition());
    fields(name + "_x", centre.x);
    fields(name + "_y", centre.y);
  }
}

std::string Game::load_level(const surefoot::LevelRequest& request,
                             surefoot::Warnings& /*warnings*/) {
  Level level = read_level(request);
  level.spawn = spawn_of(level, request.path);
  return format_level(level);
}

surefoot::LevelDescription Game::describe_level(const surefoot::LevelRequest& request,
                                                surefoot::Warnings& warnings) {
  const Level level = read_level(request);
  if (!level.spawn) warnings.push_back(request.path.string() + ": there is no spawn");
  surefoot::LevelDescription description{
      .spawn = level.spawn, .goals = level.goals, .shapes = level.solids.size()};
  draw_scenery(description.drawing, level);
  for (const Rect& crate : level.crates) description.drawing.rect(Look::kProp, crate);
  return description;
}

std::string Game::build_level(const surefoot::Blockout& blockout) {
  return format_level({.spawn = blockout.spawn, .solids = blockout.solids});
}

void Game::draw_level(surefoot::Drawing& drawing) const { draw_scenery(drawing, level_); }

void Game::draw(surefoot::Drawing& drawing) const {
  for (std::size_t i = 0; i < crates_.size(); ++i) {
    const Rect& start = level_.crates[i];
    drawing.rect(Look::kProp, start + (in_pixels(crates_[i]->GetPosition()) - start.centre()));
  }
  drawing.rect(Look::kCharacter, hero_box());
}

}  // namespace crates
