#include "harness/search/explore/exploration.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "harness/engines/bounds.hpp"
#include "harness/engines/engine.hpp"
#include "harness/run/compare/predicate.hpp"
#include "harness/run/parallel.hpp"
#include "harness/search/explore/findings.hpp"
#include "harness/search/explore/ground.hpp"

namespace surefoot {
namespace mapping {
namespace {

/// Finding nothing passes a test, so a small level is searched for a condition harder than it is
/// for a map.
constexpr double kConditionEffort = 3;
/// A jump to some ground starts no further from it than this, in pixels.
constexpr double kLongestApproach = 256;
/// For simplifying one route, and all of them.
constexpr std::uint64_t kRouteTicks = 800'000;
constexpr std::uint64_t kAllRoutesTicks = 2'000'000;

/// The search of one tuning. Some games allow only one instance at a time, so it works in steps,
/// each on a game of its own, and keeps only the map between them.
class Survey {
 public:
  Survey(const GameType& game, const Setup& setup, const ExploreOptions& options)
      : game_(game), setup_(setup), options_(options), limits_(options.limits) {
    coverage_.cell_size = cell_size(game);
    if (&setup == options.against) limits_.progress = {};
  }

  /// The first step. Unless the run has ended, it makes the map, or finds the witness.
  void search(Exploration& result) {
    step([&](solver::RouteProblem& problem, Cursor::Mark start) {
      Cursor& cursor = problem.search.cursor;
      std::function<bool(Row)> wanted;
      if (options_.wanted != nullptr) {
        wanted = [condition = bind_condition(*options_.wanted, cursor.fields())](Row row) {
          return holds(condition, row);
        };
      }
      cursor.game().draw_level(result.level);
      cursor.game().draw(result.level);
      const Row row = cursor.row();
      result.start = problem.position(row);
      if (wanted && wanted(row)) {
        result.witness =
            show_event(problem, {problem.prefix.begin(), problem.prefix.end()}, wanted, 0);
        return;
      }
      result.has_ended = problem.goal.columns().dead(row) || problem.goal.columns().finished(row);
      if (result.has_ended) return;

      Mapper mapper(problem, map_.emplace(blank_map(problem, start)), start, wanted);
      const Budget& budget = problem.search.budget;
      // The rest is for traps and for a second look.
      const std::uint64_t ticks = wanted ? budget.left() : budget.left() - budget.left() / 3;
      note(mapper.search(budget.part(ticks), wanted ? kConditionEffort : 1));
      if (const auto& route = mapper.found()) {
        result.witness = show_event(problem, *route, wanted, ticks_for_each_route(budget, 1));
      }
    });
  }

  /// Looks harder for the ground that only `other` has found, first by the other's own routes.
  void look_for(const std::vector<Finding>& stretches) {
    if (stretches.empty() || !map_ || !coverage_.is_complete()) return;
    step([&](solver::RouteProblem& problem, Cursor::Mark start) {
      Mapper mapper(problem, *map_, start);
      std::vector<Rect> areas;
      for (const Finding& stretch : stretches) {
        mapper.retrace(Map::kRoot, std::span(stretch.inputs).subspan(problem.prefix.size()));
        areas.push_back(padded(bounds_around(stretch.ground), kLongestApproach));
      }
      const Budget& budget = problem.search.budget;
      note(mapper.search_around(areas, budget.part(budget.left() - budget.left() / 3)));
    });
  }

  void find_traps(std::vector<Finding>& traps) {
    if (!map_) return;
    step([&](solver::RouteProblem& problem, Cursor::Mark start) {
      const Budget& budget = problem.search.budget;
      Mapper mapper(problem, *map_, start);
      const Traps found = mapping::find_traps(problem, *map_, mapper, budget);
      note(found.limit);
      const std::uint64_t ticks = ticks_for_each_route(budget, found.confirmed.size());
      for (const Trap& trap : found.confirmed)
        traps.push_back(show_trap(problem, *map_, trap, ticks));
      if (map_->endless_fall) traps.push_back(show_endless_fall(problem, *map_->endless_fall));
    });
    std::ranges::stable_sort(traps, std::less{},
                             [](const Finding& it) { return cell_at(it.position(), 1); });
  }

  /// The ground that `other` lacks, with the routes as they were found.
  [[nodiscard]] std::vector<Finding> sketch_beyond(const Survey& other) const {
    std::vector<Finding> stretches;
    for (const std::vector<PlaceId>& places : ground_missing_from(other.ground(), ground())) {
      const StateId first = map_.value().earliest(std::ranges::min(places));
      stretches.push_back(
          {.inputs = map_.value().route_to(first), .ground = map_.value().positions(places)});
    }
    return stretches;
  }

  void show_beyond(const Survey& other, std::vector<Finding>& findings) {
    const auto stretches = ground_missing_from(other.ground(), ground());
    if (stretches.empty() || !map_) return;
    step([&](solver::RouteProblem& problem, Cursor::Mark /*start*/) {
      const std::uint64_t ticks = ticks_for_each_route(problem.search.budget, stretches.size());
      for (const std::vector<PlaceId>& places : stretches) {
        findings.push_back(show_ground(problem, *map_, places, ticks));
      }
    });
  }

  [[nodiscard]] std::vector<Vec2> ground_positions() const {
    std::vector<Vec2> positions;
    for (const auto& [cell, place] : ground()) positions.push_back(map_.value().position(place));
    return positions;
  }
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  [[nodiscard]] bool has_map() const { return map_.has_value(); }

 private:
  void step(const std::function<void(solver::RouteProblem&, Cursor::Mark)>& work) {
    limits_.ticks = options_.limits.ticks - std::min(options_.limits.ticks, coverage_.ticks);
    Search search(game_, setup_, limits_);
    solver::RouteProblem problem(search, {.prefix = options_.prefix}, {});
    work(problem, problem.mark_start());
    coverage_.ticks += search.budget.spent();
    if (!map_) return;
    coverage_.places = map_->places.size() - Map::kStart;
    coverage_.reaches_goal = map_->reaches_goal;
  }

  void note(Limit limit) { coverage_.limit = std::max(coverage_.limit, limit); }

  [[nodiscard]] Ground ground() const {
    return map_ ? ground_of(*map_, coverage_.cell_size) : Ground{};
  }

  [[nodiscard]] std::uint64_t ticks_for_each_route(const Budget& budget, std::size_t routes) const {
    // A game without snapshots is usually a slow one, too.
    const std::uint64_t slowness = game_.snapshot_size > 0 ? 1 : 20;
    const std::uint64_t all = std::min(kAllRoutesTicks / slowness, budget.left());
    return std::min(kRouteTicks / slowness, all / std::max<std::size_t>(routes, 1));
  }

  const GameType& game_;
  const Setup& setup_;
  const ExploreOptions& options_;
  Budget::Limits limits_;
  std::optional<Map> map_;
  Coverage coverage_;
};

void compare(const GameType& game, const ExploreOptions& options, Survey& today,
             Exploration& result) {
  Survey before(game, *options.against, options);
  const auto on_both = [&](const std::function<void()>& first,
                           const std::function<void()>& second) {
    for_each_index(game.info, options.jobs, 2, [&](std::size_t i) { i == 0 ? first() : second(); });
  };
  Exploration unused;
  on_both([&] { today.search(result); }, [&] { before.search(unused); });
  if (!today.has_map() || !before.has_map()) return;
  const std::vector<Finding> gained = today.sketch_beyond(before);
  const std::vector<Finding> lost = before.sketch_beyond(today);
  on_both([&] { today.look_for(lost); }, [&] { before.look_for(gained); });
  if (options.finds_traps) today.find_traps(result.traps);
  on_both([&] { today.show_beyond(before, result.gained); },
          [&] { before.show_beyond(today, result.lost); });
  result.against = before.coverage();
}

}  // namespace
}  // namespace mapping

Exploration explore_level(const GameType& game, const Setup& setup, const ExploreOptions& options) {
  require_roles(game.info, "a search", {GameRole::kPosition});
  Exploration result{.tick_rate = tick_rate(game.info, setup.params)};
  mapping::Survey today(game, setup, options);
  if (options.against != nullptr) {
    mapping::compare(game, options, today, result);
  } else {
    today.search(result);
    if (options.finds_traps && options.wanted == nullptr) today.find_traps(result.traps);
  }
  result.coverage = today.coverage();
  result.ground = today.ground_positions();
  return result;
}

bool has_goal(const GameType& game, const Setup& setup) {
  if (game.info.roles.finished.empty()) return false;
  if (game.engine) return game.engine->can_finish(setup);
  // Only a game that describes its levels is known to need a goal; another may end on a score.
  return game.describe_level == nullptr || !known_goals(game, setup).empty();
}

void require_goal(const GameType& game, const Setup& setup, std::string_view command,
                  const std::string& level) {
  require_roles(game.info, command, {GameRole::kPosition, GameRole::kFinished});
  if (has_goal(game, setup)) return;
  throw Error(level, game.engine ? "there is no goal to reach; give `finished` a rule in "
                                   "surefoot.toml, or give --goal X,Y,W,H"
                                 : "there is no goal to reach; add one, or give --goal X,Y,W,H");
}

}  // namespace surefoot
