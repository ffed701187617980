#include "surefoot/harness/feel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/search/feel/measurements.hpp"

namespace surefoot {
namespace feel {
namespace {

static_assert(std::ranges::is_sorted(kMetrics, {}, &MetricInfo::metric) &&
              kMetrics.size() == static_cast<std::size_t>(kMetrics.back().metric) + 1);

bool wants(const FeelOptions& options, Metric metric) {
  return options.only.empty() || std::ranges::count(options.only, metric) > 0;
}

std::vector<Vec2> arc_of(const Jump& jump) {
  std::vector<Vec2> arc;
  if (!jump.air_ticks) return arc;
  for (const Vec2 point : jump.path) arc.push_back({point.x, 0 - point.y});
  return arc;
}

/// The mean speed of a standing jump that is steered once off the ground, as a share of top speed.
std::optional<double> air_control(TestBed& bed, const RunUp& run_up) {
  const Jump jump = play_jump(bed, {.steers = true});
  const int steered = jump.air_ticks.value_or(0) - jump.delay - 1;
  if (steered <= 0 || run_up.top_speed <= 0) return std::nullopt;
  return 100 * (jump.path.back().x / steered * bed.tick_rate) / run_up.top_speed;
}

void measure_ledges(TestBed& bed, const Abilities& abilities, const FeelOptions& options,
                    Feel& feel) {
  if (wants(options, Metric::kCoyoteTicks) || wants(options, Metric::kWidestGap)) {
    const std::optional<int> coyote_ticks = coyote_window(bed, abilities);
    feel[Metric::kCoyoteTicks] = coyote_ticks;
    if (wants(options, Metric::kWidestGap)) {
      feel[Metric::kWidestGap] = widest_gap(bed, abilities, coyote_ticks.value_or(0));
    }
  }
  if (wants(options, Metric::kHighestLedge)) {
    feel[Metric::kHighestLedge] = highest_ledge(bed, abilities);
  }
}

void measure_jumping(TestBed& bed, const std::optional<RunUp>& run_up, const FeelOptions& options,
                     Feel& feel) {
  const Jump standing = play_jump(bed, {});
  feel[Metric::kJumpHeight] = standing.height;
  if (standing.height) feel[Metric::kApexTicks] = standing.apex_tick;
  feel[Metric::kAirTicks] = standing.air_ticks;
  const Jump tap = play_jump(bed, {.tap = true});
  feel[Metric::kTapJumpHeight] = tap.height;
  feel[Metric::kTapAirTicks] = tap.air_ticks;
  if (!standing.height) return;
  const AirJumps air_jumps = find_air_jumps(bed);
  feel[Metric::kAirJumpHeight] = air_jumps.height;
  if (!standing.air_ticks) return;
  if (air_jumps.count && wants(options, Metric::kBufferTicks)) {
    feel[Metric::kBufferTicks] = buffer_window(bed, standing, *air_jumps.count);
  }

  if (!run_up) return;
  const Jump running = play_jump(bed, {.run_up_ticks = run_up->ticks});
  if (!running.air_ticks) return;
  feel[Metric::kJumpDistance] = running.path.back().x;
  feel[Metric::kAirControl] = air_control(bed, *run_up);
  feel.curves.jump = arc_of(running);
  feel.curves.tap = arc_of(play_jump(bed, {.run_up_ticks = run_up->ticks, .tap = true}));
  measure_ledges(bed, {*run_up, running, air_jumps.count}, options, feel);
}

/// Whether the character stands there. Throws `Error` if the flat level can't be played, or a role
/// names no field.
bool stands_on_flat_level(TestBed& bed) {
  const GameInfo& game = bed.game.info;
  if (!bed.game.build_level(flat_ground())) {
    throw Error(
        fmt::format("feel needs a flat level, and the build_level hook of {} gives none; "
                    "return one when Blockout::flat is set",
                    game.name));
  }
  const Attempt attempt(bed);
  const std::vector<Field>& fields = bed.cursor->fields();
  for (const std::string& role : {game.roles.x, game.roles.y, game.roles.on_floor}) {
    if (role.empty() || std::ranges::count(fields, role, &Field::name) > 0) continue;
    throw Error(
        fmt::format("GameInfo::roles of {} names the field '{}', which observe() doesn't "
                    "report; correct the name",
                    game.name, role));
  }
  return attempt.now().on_floor;
}

}  // namespace
}  // namespace feel

std::optional<std::string> why_feel_is_unknown(const GameType& game) {
  const GameInfo& info = game.info;
  if (game.build_level == nullptr) {
    return fmt::format(
        "feel needs a level to play in; give {} the hook `static std::optional<std::string> "
        "build_level(const surefoot::Blockout&)`",
        info.name);
  }
  try {
    require_roles(info, "feel", {GameRole::kPosition});
    // A game with neither is seen from above.
    if (!info.roles.jump.empty() || !info.roles.on_floor.empty()) {
      require_roles(info, "feel", {GameRole::kOnFloor, GameRole::kJump});
    }
  } catch (const Error& error) {
    return error.what();
  }
  if (feel::find_steering(info)) return std::nullopt;
  return fmt::format(
      "feel needs to know what runs left and right; name it in GameInfo::roles.left and "
      "roles.right of {}",
      info.name);
}

Feel measure_feel(const GameType& game, const Params& params, const FeelOptions& options) {
  if (const std::optional<std::string> reason = why_feel_is_unknown(game)) throw Error(*reason);
  feel::TestBed bed{
      .game = game,
      .setup = {.params = params, .seed = options.seed, .revision = game.info.revision},
      .steering = feel::find_steering(game.info).value_or(feel::Steering{}),
      .tick_rate = tick_rate(game.info, params)};
  Feel result{.tick_rate = bed.tick_rate, .side_view = feel::stands_on_flat_level(bed)};
  const std::optional<feel::RunUp> run_up = feel::measure_running(bed, result);
  const auto of_running = [](Metric metric) { return info_of(metric).of_running(); };
  const bool only_runs = !options.only.empty() && std::ranges::all_of(options.only, of_running);
  if (result.side_view && !only_runs) feel::measure_jumping(bed, run_up, options, result);
  for (std::optional<double>& value : result.values) {
    if (value) value = std::round(*value * 10'000) / 10'000 + 0.0;
  }
  return result;
}

}  // namespace surefoot
