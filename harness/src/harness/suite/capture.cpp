#include "harness/suite/capture.hpp"

#include <algorithm>
#include <exception>
#include <map>

#include "harness/run/playback.hpp"
#include "harness/run/role_columns.hpp"

namespace surefoot::capture {
namespace {

/// Of each run, in a report of many tests and in a picture of one replay.
constexpr std::uint64_t kMostTestSamples = 2000;
constexpr std::uint64_t kMostReplaySamples = 50'000;
/// Up to this stride, a jump's arc still looks round.
constexpr std::uint64_t kSmoothStride = 3;
/// Either side of a moment that matters.
constexpr std::uint64_t kExactTicks = 180;
/// Pixels. Too little to see, and it drops about three waypoints in four.
constexpr double kTolerance = 0.25;
/// For all moving actors of a test together.
constexpr std::size_t kMostActorWaypoints = 4000;

std::vector<TickRange> ranges_that_matter(const TestResult& result) {
  const RunDiff& diff = result.diff;
  std::vector<TickRange> ranges;
  const auto around = [&](std::optional<std::uint64_t> tick) {
    if (tick) ranges.push_back({*tick - std::min(*tick, kExactTicks), *tick + kExactTicks});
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

/// Builds a run from its rows, one for each tick in turn, and from its game's drawings.
class Sampler {
 public:
  /// The track starts at `first_tick`, and is sampled as `scene` says.
  Sampler(Run& run, const Scene& scene, const Roles& roles, std::span<const Field> fields,
          std::uint64_t first_tick = 0)
      : run_(run),
        scene_(scene),
        roles_(roles),
        columns_(roles, fields),
        field_(find_column(fields, scene.field)),
        has_position_(find_column(fields, roles.x) && find_column(fields, roles.y)),
        first_tick_(first_tick) {}

  /// Of the last row.
  [[nodiscard]] std::uint64_t tick() const { return rows_ - 1; }

  /// Returns whether the tick is one of the samples.
  bool add_row(Row row) {
    const std::uint64_t now = rows_++;
    if (!run_.fate.died && columns_.dead(row)) run_.fate.died = now;
    if (!run_.fate.finished && columns_.finished(row)) run_.fate.finished = now;
    const bool placed = has_position_ && is_drawable(columns_.position(row));
    if (placed) feet_ = columns_.position(row);
    const bool wanted =
        now % scene_.stride == 0 || now == run_.ticks || now == run_.fate.died ||
        now == run_.fate.finished ||
        std::ranges::any_of(scene_.exact, [&](TickRange range) { return range.holds(now); });
    if (!wanted || now < first_tick_) return false;
    if (field_ || placed) run_.track.push_back({now, field_ ? Vec2{0, row[*field_]} : feet_});
    return true;
  }

  /// The character is moved to where the last row has it, which may not be where `game` does.
  Frame& add_frame(const Instance& game, std::uint64_t at) {
    Frame frame{at, feet_};
    game.draw(frame.drawing);
    std::vector<double> row(game.fields().size());
    game.observe(row);
    const Vec2 drift = feet_ - RoleColumns(roles_, game.fields()).position(row);
    for (Figure& figure : frame.drawing.figures) {
      if (figure.look != Look::kCharacter) continue;
      for (Vec2& point : figure.points) point += drift;
    }
    return run_.frames.emplace_back(std::move(frame));
  }

 private:
  Run& run_;
  const Scene& scene_;
  const Roles& roles_;
  RoleColumns columns_;
  std::optional<std::size_t> field_;
  bool has_position_;
  std::uint64_t first_tick_;
  std::uint64_t rows_ = 0;
  Vec2 feet_;
};

/// Visits each input of a replay, numbered as in `controls`, with the row that it led to.
template <class Visit>
void for_each_tick(const std::filesystem::path& path, const Controls& controls, Visit visit) {
  ReplayReader replay(path);
  const std::size_t width = replay.fields().size();
  std::vector<Input> inputs;
  while (const auto batch = replay.next()) {
    copy_inputs(inputs, *batch, replay, controls, path.string());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      visit(inputs[i], batch->rows.subspan(i * width, width));
    }
  }
}

/// The path is the stored one, since the game's code may be what changed.
Run recorded_run(const TestRun& test_run, const Scene& scene, LevelCache& levels) {
  const GameType& game = test_run.game;
  const ReplayReader golden(test_run.test.golden);
  Run run{"recorded", golden.ticks(), golden.header().tick_rate};
  Sampler sampler(run, scene, game.info.roles, golden.fields());
  sampler.add_row(golden.first_row());
  try {
    if (game.draws) {
      const std::unique_ptr<Instance> fresh = game.start(golden.header().setup);
      run.level = levels.level_of(*fresh, golden.header().setup);
      sampler.add_frame(*fresh, 0);
    }
  } catch (const std::exception&) {
    // Today's game may refuse the old setup. The path still stands.
  }
  for_each_tick(test_run.test.golden, golden.header().controls,
                [&](Input /*input*/, Row row) { sampler.add_row(row); });
  return run;
}

/// Plays the repair's inputs or, if that is null, the test's. `actors` may be null too.
Run played_run(Run run, const TestRun& test_run, const Repair* repair, const Scene& scene,
               LevelCache& levels, ActorTracker* actors) {
  const std::unique_ptr<Instance> game = test_run.game.start(test_run.today.setup);
  Sampler sampler(run, scene, test_run.game.info.roles, game->fields());
  std::vector<double> row(game->fields().size());
  const auto observe = [&] {
    game->observe(row);
    if (!sampler.add_row(row) || actors == nullptr) return;
    Drawing drawing;
    game->draw(drawing);
    actors->see(sampler.tick(), std::move(drawing));
  };
  const auto step = [&](Input input, Row /*recorded*/ = {}) {
    game->step({&input, 1});
    observe();
  };
  observe();
  if (test_run.game.draws) {
    run.level = levels.level_of(*game, test_run.today.setup);
    sampler.add_frame(*game, 0);
  }
  if (repair != nullptr) {
    std::ranges::for_each(repair->inputs, step);
  } else if (test_run.script != nullptr) {
    for (const Hold& hold : test_run.script->holds) {
      for (std::uint64_t i = 0; i < hold.ticks; ++i) step(hold.input);
    }
  } else {
    for_each_tick(test_run.test.golden, test_run.today.controls, step);
  }
  return run;
}

/// Where there are too many to keep, those that come nearest to the character stay.
std::vector<Actor> within_budget(std::vector<Actor> actors, const Track& character) {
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

void add_runs(Scene& scene, const TestRun& test_run, const TestResult& result, LevelCache& levels) {
  const RunDiff& diff = result.diff;
  if (!diff.actual.end) {
    scene.field = field_to_follow(result);
    if (scene.field.empty()) return;
  }
  const std::uint64_t repaired_ticks = result.repair ? result.repair->inputs.size() : 0;
  scene.stride =
      std::max({diff.expected.ticks, diff.actual.ticks, repaired_ticks}) / kMostTestSamples + 1;
  if (scene.stride > kSmoothStride) scene.exact = ranges_that_matter(result);

  const auto add = [&](Run run) {
    Track moves;
    for (const Waypoint& waypoint : run.track) extend(moves, waypoint);
    run.track = simplified(moves, scene.field.empty() ? kTolerance : 0);
    if (!run.track.empty()) scene.runs.push_back(std::move(run));
  };
  const bool repaired = was_repaired(result);
  const int rate = test_run.today.tick_rate;
  ActorTracker actors;
  if (test_run.test.has_golden) add(recorded_run(test_run, scene, levels));
  add(played_run({"now", diff.actual.ticks, rate}, test_run, nullptr, scene, levels,
                 repaired ? nullptr : &actors));
  if (repaired) {
    add(played_run({"repaired", repaired_ticks, rate}, test_run, &*result.repair, scene, levels,
                   &actors));
  }
  if (!scene.field.empty() || scene.runs.empty()) return;
  scene.actors = within_budget(actors.take_actors(), scene.runs.back().track);
}

}  // namespace

std::shared_ptr<const Drawing> LevelCache::level_of(const Instance& game, const Setup& setup) {
  Key key{std::hash<std::string>{}(setup.level), setup.params, setup.seed, setup.revision};
  if (const std::scoped_lock lock(mutex_); by_setup_.contains(key)) return by_setup_.at(key);

  Drawing level;
  game.draw_level(level);
  std::erase_if(level.figures, [](const Figure& figure) { return !is_drawable(figure); });
  const auto same = [](const Figure& a, const Figure& b) {
    return a.look == b.look && a.closed == b.closed && a.points == b.points;
  };
  const std::scoped_lock lock(mutex_);
  auto known = std::ranges::find_if(levels_, [&](const auto& other) {
    return std::ranges::equal(other->figures, level.figures, same);
  });
  if (known == levels_.end()) {
    known = levels_.insert(known, std::make_shared<const Drawing>(std::move(level)));
  }
  return by_setup_[std::move(key)] = *known;
}

std::shared_ptr<const TestScene> of_test(const TestRun& test_run, const TestResult& result,
                                         LevelCache& levels) {
  auto scene = std::make_shared<TestScene>();
  if (!result.diff.changes.tuning.empty()) {
    scene->tuning_before = ReplayReader(test_run.test.golden).header().setup.params;
    scene->tuning_now = test_run.today.setup.params;
  }
  try {
    if (is_notable(result)) add_runs(*scene, test_run, result, levels);
  } catch (const std::exception& exception) {
    // Asking for a report must not change a verdict.
    scene->problem = exception.what();
  }
  return scene;
}

Run of_replay(const GameType& type, const std::filesystem::path& path,
              std::span<const std::uint64_t> ticks) {
  constexpr Rect kPlaceholderCharacter{-6, -16, 6, 0};
  const ReplayReader replay(path);
  const std::unique_ptr<Instance> game = type.start(replay.header().setup);
  const Scene scene{.stride = 1 + (ticks.back() - ticks.front()) / kMostReplaySamples};
  Run run{path.stem().string(), replay.ticks(), replay.header().tick_rate};
  Sampler sampler(run, scene, type.info.roles, replay.fields(), ticks.front());
  run.level = LevelCache().level_of(*game, replay.header().setup);
  const auto add_frames = [&](std::uint64_t up_to) {
    while (run.frames.size() < ticks.size() && ticks[run.frames.size()] <= up_to) {
      Frame& frame = sampler.add_frame(*game, ticks[run.frames.size()]);
      if (frame.character().figures.empty()) {
        frame.drawing.rect(Look::kCharacter, kPlaceholderCharacter + frame.feet);
      }
      if (run.track.empty() || run.track.back().position != frame.feet) {
        run.track.push_back({frame.tick, frame.feet});
      }
    }
  };
  sampler.add_row(replay.first_row());
  add_frames(0);
  for_each_tick(path, controls_of(type.info), [&](Input input, Row row) {
    if (run.frames.size() == ticks.size()) return;
    game->step({&input, 1});
    sampler.add_row(row);
    add_frames(sampler.tick());
  });
  add_frames(ticks.back());
  return run;
}

}  // namespace surefoot::capture
