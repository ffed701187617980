#include "harness/report/html/filming.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "harness/report/html/cast.hpp"
#include "harness/report/html/shapes.hpp"
#include "harness/run/playback.hpp"
#include "harness/run/role_columns.hpp"

namespace surefoot::html {
namespace {

constexpr std::uint64_t kMostSamples = 2000;
/// Up to this stride, a jump's arc still looks round.
constexpr std::uint64_t kSmoothStride = 3;
/// Either side of a moment that matters.
constexpr std::uint64_t kCloseUpTicks = 180;
/// Pixels. Too little to see, and it drops about three waypoints in four.
constexpr double kTolerance = 0.25;
/// For all moving actors of a test together.
constexpr std::size_t kMostActorWaypoints = 4000;

const Repair* found_repair(const TestResult& result) {
  return result.repair && !result.repair->impasse ? &*result.repair : nullptr;
}

std::vector<TickRange> close_ups_of(const TestResult& result) {
  const RunDiff& diff = result.diff;
  std::vector<TickRange> ranges;
  const auto around = [&](std::optional<std::uint64_t> tick) {
    if (tick) ranges.push_back({*tick - std::min(*tick, kCloseUpTicks), *tick + kCloseUpTicks});
  };
  around(diff.divergence ? diff.divergence->tick : 0);
  for (const Fate& fate : {diff.expected.fate, diff.actual.fate}) {
    around(fate.died);
    around(fate.finished);
  }
  if (!result.failures.empty()) around(result.failures.front().tick);
  if (const auto& repair = result.repair) {
    if (repair->impasse) around(repair->impasse->tick);
    if (!repair->edits.empty()) around(repair->edits.front().tick);
  }

  std::ranges::sort(ranges, {}, &TickRange::first);
  std::vector<TickRange> merged;
  for (const TickRange& range : ranges) {
    if (merged.empty() || range.first > merged.back().last) merged.push_back(range);
    merged.back().last = range.last;
  }
  return merged;
}

void plan_sampling(Footage& footage, const TestResult& result) {
  const std::uint64_t repaired = result.repair ? result.repair->inputs.size() : 0;
  const std::uint64_t longest =
      std::max({result.diff.expected.ticks, result.diff.actual.ticks, repaired});
  footage.stride = longest / kMostSamples + 1;
  if (footage.stride > kSmoothStride) footage.close_ups = close_ups_of(result);
}

/// Takes a run's rows, one for each tick in turn.
class Camera {
 public:
  Camera(const Footage& plan, const Roles& roles, std::span<const Field> fields, Run& run)
      : plan_(plan),
        columns_(roles, fields),
        field_(find_column(fields, plan.field)),
        has_position_(find_column(fields, roles.x) && find_column(fields, roles.y)),
        run_(run) {}

  /// Whether the tick is one of the samples.
  bool see(std::span<const double> row) {
    const std::uint64_t tick = next_tick_++;
    if (!run_.fate.died && columns_.dead(row)) run_.fate.died = tick;
    if (!run_.fate.finished && columns_.finished(row)) run_.fate.finished = tick;
    const auto holds_tick = [&](const TickRange& range) { return range.holds(tick); };
    if (tick % plan_.stride != 0 && tick != run_.ticks && tick != run_.fate.died &&
        tick != run_.fate.finished && std::ranges::none_of(plan_.close_ups, holds_tick)) {
      return false;
    }
    if (field_) {
      extend(run_.track, {tick, {0, row[*field_]}});
    } else if (has_position_ && is_drawable(columns_.position(row))) {
      extend(run_.track, {tick, columns_.position(row)});
    }
    return true;
  }

  void finish() { run_.track = simplified(run_.track, field_ ? 0 : kTolerance); }

 private:
  const Footage& plan_;
  RoleColumns columns_;
  std::optional<std::size_t> field_;
  bool has_position_;
  Run& run_;
  std::uint64_t next_tick_ = 0;
};

void draw_set(Run& run, const GameType& game, const Instance& instance, LevelLibrary& levels) {
  if (!game.draws) return;
  Drawing level;
  instance.draw_level(level);
  run.level = levels.share(std::move(level));

  std::vector<double> row(instance.fields().size());
  instance.observe(row);
  const Vec2 feet = RoleColumns(game.info.roles, instance.fields()).position(row);
  instance.draw(run.character);
  for (Figure& figure : run.character.figures) {
    for (Vec2& point : figure.points) point = point - feet;
  }
  std::erase_if(run.character.figures, [](const Figure& figure) {
    return figure.look != Look::kCharacter || !is_drawable(figure);
  });
}

/// The path is the stored one, since the game's code may be what changed.
Run film_golden(const TestRun& test_run, const Footage& plan, LevelLibrary& levels) {
  ReplayReader golden(test_run.test.golden);
  Run run{.ticks = golden.ticks(), .tick_rate = static_cast<int>(golden.header().tick_rate)};
  Camera camera(plan, test_run.game.info.roles, golden.fields(), run);
  camera.see(golden.first_row());
  const std::size_t width = golden.fields().size();
  while (const auto batch = golden.next()) {
    for (std::size_t i = 0; i < batch->inputs.size(); ++i) {
      camera.see(batch->rows.subspan(i * width, width));
    }
  }
  camera.finish();
  try {
    draw_set(run, test_run.game, *test_run.game.start(golden.header().setup), levels);
  } catch (const std::exception&) {
    return run;  // Today's game may refuse the old setup. The path still stands.
  }
  return run;
}

template <class Visit>
void for_each_input(const TestRun& test_run, const Repair* repair, Visit visit) {
  if (repair != nullptr) {
    for (const Input input : repair->inputs) visit(input);
  } else if (test_run.script != nullptr) {
    for (const Hold& hold : test_run.script->holds) {
      for (std::uint64_t i = 0; i < hold.ticks; ++i) visit(hold.input);
    }
  } else {
    ReplayReader golden(test_run.test.golden);
    std::vector<Input> inputs;
    while (const auto batch = golden.next()) {
      copy_inputs(inputs, *batch, golden, test_run.today.controls, test_run.test.golden);
      for (const Input input : inputs) visit(input);
    }
  }
}

/// Of the repair's inputs or, if that is null, the test's. `cast` may be null too.
Run film_today(const TestRun& test_run, const Repair* repair, std::uint64_t ticks,
               const Footage& plan, LevelLibrary& levels, Cast* cast) {
  const std::unique_ptr<Instance> instance = test_run.game.start(test_run.today.setup);
  Run run{.ticks = ticks, .tick_rate = static_cast<int>(test_run.today.tick_rate)};
  draw_set(run, test_run.game, *instance, levels);
  Camera camera(plan, test_run.game.info.roles, instance->fields(), run);
  std::vector<double> row(instance->fields().size());
  std::uint64_t tick = 0;
  const auto shoot = [&] {
    instance->observe(row);
    if (!camera.see(row) || cast == nullptr) return;
    Drawing drawing;
    instance->draw(drawing);
    cast->see(tick, std::move(drawing));
  };
  shoot();
  for_each_input(test_run, repair, [&](Input input) {
    instance->step({&input, 1});
    ++tick;
    shoot();
  });
  camera.finish();
  return run;
}

/// Where there are too many to keep, those that come nearest to the character stay.
std::vector<Actor> within_budget(std::vector<Actor> actors, const Track& character) {
  if (character.empty()) return {};
  std::multimap<double, Actor*> by_distance;
  for (Actor& actor : actors) {
    actor.track = simplified(actor.track, kTolerance);
    double nearest = kMaxCoordinate * kMaxCoordinate;
    for (const Waypoint& waypoint : character) {
      const Vec2 gap = position_at(actor.track, waypoint.tick) - waypoint.position;
      nearest = std::min(nearest, dot(gap, gap));
    }
    by_distance.emplace(nearest, &actor);
  }
  std::size_t waypoints = 0;
  for (const auto& [distance, actor] : by_distance) {
    if (waypoints + actor->track.size() > kMostActorWaypoints) actor->track.clear();
    waypoints += actor->track.size();
  }
  std::erase_if(actors, [](const Actor& actor) { return actor.track.empty(); });
  return actors;
}

/// The first that differs and can be plotted.
std::string field_to_follow(const TestResult& result) {
  if (!result.diff.divergence || result.diff.divergence->only_length) return "";
  for (const FieldDifference& field : result.diff.divergence->fields) {
    if (field.expected.number) return field.field;
  }
  return "";
}

void film_runs(Footage& footage, const TestRun& test_run, const TestResult& result,
               LevelLibrary& levels) {
  if (!result.diff.actual.end) {
    footage.field = field_to_follow(result);
    if (footage.field.empty()) return;
  }
  plan_sampling(footage, result);
  if (test_run.test.has_golden) footage.recorded = film_golden(test_run, footage, levels);
  const Repair* repair = found_repair(result);
  Cast cast;
  footage.now = film_today(test_run, nullptr, result.diff.actual.ticks, footage, levels,
                           repair != nullptr ? nullptr : &cast);
  if (repair != nullptr) {
    footage.repaired = film_today(test_run, repair, repair->inputs.size(), footage, levels, &cast);
  }
  if (!footage.field.empty()) return;
  footage.actors =
      within_budget(cast.take_actors(), (footage.repaired ? footage.repaired : footage.now)->track);
}

}  // namespace

std::shared_ptr<const Drawing> LevelLibrary::share(Drawing level) {
  std::erase_if(level.figures, [](const Figure& figure) { return !is_drawable(figure); });
  const std::size_t count = level.figures.size();
  const std::scoped_lock lock(mutex_);
  for (auto [known, end] = by_figure_count_.equal_range(count); known != end; ++known) {
    if (std::ranges::equal(known->second->figures, level.figures, same_figure)) {
      return known->second;
    }
  }
  return by_figure_count_.emplace(count, std::make_shared<const Drawing>(std::move(level)))->second;
}

std::shared_ptr<const Footage> film(const TestRun& test_run, const TestResult& result,
                                    LevelLibrary& levels) {
  Footage footage;
  if (!result.diff.changes.tuning.empty()) {
    footage.tuning_before = ReplayReader(test_run.test.golden).header().setup.params;
    footage.tuning_now = test_run.today.setup.params;
  }
  try {
    if (is_notable(result)) film_runs(footage, test_run, result, levels);
  } catch (const std::exception& exception) {
    // Asking for a report must not change a verdict.
    footage.problem = exception.what();
  }
  return std::make_shared<const Footage>(std::move(footage));
}

}  // namespace surefoot::html
