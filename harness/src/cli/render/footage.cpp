#include "cli/render/footage.hpp"

#include <fmt/core.h>

#include <cmath>

#include "harness/run/playback.hpp"
#include "harness/run/role_columns.hpp"

namespace surefoot::render {
namespace {

constexpr std::uint64_t kMostPathPoints = 50'000;
/// For a game that draws nothing.
constexpr Rect kStandIn{-6, -16, 6, 0};

Drawing actors_of(const Instance& game, const RoleColumns& columns, Vec2 feet) {
  Drawing actors;
  game.draw(actors);
  std::vector<double> row(game.fields().size());
  game.observe(row);
  const Vec2 drift = feet - columns.position(row);
  bool has_character = false;
  for (Figure& figure : actors.figures) {
    if (figure.look != Look::kCharacter) continue;
    has_character = true;
    for (Vec2& point : figure.points) point += drift;
  }
  if (!has_character) actors.rect(Look::kCharacter, kStandIn + feet);
  return actors;
}

}  // namespace

Footage film(const GameType& game, const std::filesystem::path& replay,
             std::span<const std::uint64_t> ticks) {
  ReplayReader reader(replay);
  const std::unique_ptr<Instance> instance = game.start(reader.header().setup);
  const RoleColumns stored(game.info.roles, reader.fields());
  const RoleColumns live(game.info.roles, instance->fields());
  const std::uint64_t interval = 1 + (ticks.back() - ticks.front()) / kMostPathPoints;
  Footage run{.name = replay.stem()};
  instance->draw_level(run.level);

  Vec2 feet;
  const auto take_frames = [&](std::uint64_t up_to) {
    while (run.frames.size() < ticks.size() && ticks[run.frames.size()] <= up_to) {
      if (run.path.empty() || run.path.back() != feet) run.path.push_back(feet);
      run.frames.push_back(
          {ticks[run.frames.size()], feet, actors_of(*instance, live, feet), run.path.size()});
    }
  };
  const auto see = [&](std::uint64_t tick, std::span<const double> row) {
    follow_fate(run.fate, game.info.roles, reader.fields(), tick, row);
    if (const Vec2 at = stored.position(row); std::isfinite(at.x + at.y)) feet = at;
    if (tick >= ticks.front() && tick % interval == 0) run.path.push_back(feet);
    take_frames(tick);
  };

  see(0, reader.first_row());
  const Controls controls = controls_of(game.info);
  const std::size_t width = reader.fields().size();
  std::vector<Input> inputs;
  while (const std::optional<Batch> batch = reader.next()) {
    copy_inputs(inputs, *batch, reader, controls, replay);
    for (std::size_t i = 0; i < inputs.size() && run.frames.size() < ticks.size(); ++i) {
      instance->step({&inputs[i], 1});
      see(batch->first_tick + i, batch->rows.subspan(i * width, width));
    }
  }
  take_frames(ticks.back());
  return run;
}

std::string caption(const Footage& run, std::uint64_t tick) {
  if (run.fate.died && *run.fate.died <= tick) {
    return fmt::format("{}: died at tick {}", run.name, *run.fate.died);
  }
  if (run.fate.finished && *run.fate.finished <= tick) {
    return fmt::format("{}: finished at tick {}", run.name, *run.fate.finished);
  }
  return run.name;
}

}  // namespace surefoot::render
