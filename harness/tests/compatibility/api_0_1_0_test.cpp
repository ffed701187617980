// A program written against 0.1.0, which names all that its headers declare. It must go on
// compiling and linking as it is: when it doesn't, mend the header.
#include <gtest/gtest.h>

#include <algorithm>
#include <concepts>
#include <cstdlib>
#include <typeinfo>

#include "surefoot/bench/command.hpp"
#include "surefoot/cli/cli.hpp"
#include "surefoot/cli/main.hpp"
#include "surefoot/cli/starter.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/content/level_file.hpp"
#include "surefoot/core/any_game.hpp"
#include "surefoot/core/contract.hpp"
#include "surefoot/core/drawing.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/fields.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/game.hpp"
#include "surefoot/core/geometry.hpp"
#include "surefoot/core/input.hpp"
#include "surefoot/core/interrupt.hpp"
#include "surefoot/core/level_description.hpp"
#include "surefoot/core/params.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/core/tuning.hpp"
#include "surefoot/gtest/driver.hpp"
#include "surefoot/gtest/matchers.hpp"
#include "surefoot/gtest/replay_tests.hpp"
#include "surefoot/harness/changes.hpp"
#include "surefoot/harness/ci_reports.hpp"
#include "surefoot/harness/command.hpp"
#include "surefoot/harness/diff.hpp"
#include "surefoot/harness/discovery.hpp"
#include "surefoot/harness/divergence.hpp"
#include "surefoot/harness/feel.hpp"
#include "surefoot/harness/fit.hpp"
#include "surefoot/harness/intent.hpp"
#include "surefoot/harness/progress.hpp"
#include "surefoot/harness/repair.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/results.hpp"
#include "surefoot/harness/setups.hpp"
#include "surefoot/harness/shard.hpp"
#include "surefoot/harness/slack.hpp"
#include "surefoot/harness/solve.hpp"
#include "surefoot/harness/suite.hpp"
#include "surefoot/harness/sweep.hpp"
#include "surefoot/harness/verify.hpp"
#include "surefoot/replays/observer.hpp"
#include "surefoot/replays/recipe.hpp"
#include "surefoot/replays/recorder.hpp"
#include "surefoot/replays/replay.hpp"
#include "surefoot/replays/replay_file.hpp"
#include "surefoot/replays/script.hpp"
#include "surefoot/replays/trace.hpp"
#include "surefoot/sim/body.hpp"
#include "surefoot/sim/level.hpp"
#include "surefoot/sim/mover.hpp"
#include "surefoot/sim/simulator.hpp"
#include "surefoot/sim/state.hpp"
#include "surefoot/viewer/commands.hpp"

namespace surefoot {
namespace {

template <class Type>
Type some() {
  std::abort();
}

/// These two use the address, so that the linker has to find the definition.
template <class Signature>
void function(Signature* address) {
  EXPECT_TRUE(address != nullptr);
}

template <class Signature, class Class>
void method(Signature Class::*address) {
  EXPECT_TRUE(address != nullptr);
}

template <class Type, const Type& kValue>
void constant() {}

/// They have these types, and are the first of their struct in this order, as initialisers need.
template <class Struct, class... Types>
void members(std::type_identity_t<Types> Struct::*... member) {
  const Struct object{Types{}...};
  const std::vector<const void*> addresses{&(object.*member)...};
  EXPECT_TRUE(std::is_sorted(addresses.begin(), addresses.end())) << typeid(Struct).name();
}

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> enumerators) {
  int next = 0;
  for (const Enum enumerator : enumerators) {
    if (static_cast<int>(enumerator) != next++) return false;
  }
  return true;
}

TEST(FirstRelease, KeepsTheNamesOfCore) {
  // core/any_game.hpp
  method<const std::vector<Field>&() const>(&Instance::fields);
  method<void(std::span<double>) const>(&Instance::observe);
  method<void(std::span<const Input>)>(&Instance::step);
  method<void(std::span<const Input>, std::span<double>)>(&Instance::run);
  method<void(std::size_t)>(&Instance::save);
  method<void(std::size_t)>(&Instance::restore);
  method<void(Drawing&) const>(&Instance::draw_level);
  method<void(Drawing&) const>(&Instance::draw);
  method<SearchHints() const>(&Instance::search_hints);
  method<std::optional<std::uint64_t>() const>(&Instance::ground_id);
  method<std::vector<Counter>() const>(&Instance::counters);
  method<void()>(&Instance::go_live);
  function<GameType()>(game_type<BuiltinGame>);
  static_assert(requires(GameType game) {
    GameType{.info = game.info,
             .start = nullptr,
             .load_level = nullptr,
             .describe_level = nullptr,
             .build_level = nullptr,
             .snapshot_size = game.snapshot_size,
             .draws = game.draws};
  });
  static_assert(requires(GameType game) {
    GameType{game.info, nullptr, nullptr, nullptr, nullptr, game.snapshot_size, game.draws};
  });

  // core/drawing.hpp
  static_assert(count_from_zero({Look::kSolid, Look::kOneWay, Look::kIce, Look::kLadder,
                                 Look::kHazard, Look::kGoal, Look::kPlatform, Look::kProp,
                                 Look::kCharacter, Look::kAttack, Look::kGuide}));
  members<Figure, Look, std::vector<Vec2>, bool>(&Figure::look, &Figure::points, &Figure::closed);
  method<void(Look, const Rect&)>(&Drawing::rect);
  method<void(Look, std::vector<Vec2>)>(&Drawing::polygon);
  method<void(Look, std::vector<Vec2>)>(&Drawing::line);
  members<Drawing, std::vector<Figure>>(&Drawing::figures);

  // core/error.hpp
  static_assert(std::constructible_from<Error, const std::string&, const std::string&>);
  static_assert(std::same_as<Warnings, std::vector<std::string>>);
  static_assert(std::derived_from<Error, std::runtime_error> &&
                std::constructible_from<Error, std::string>);

  // core/fields.hpp
  static_assert(
      count_from_zero({FieldKind::kNumber, FieldKind::kFlag, FieldKind::kChoice, FieldKind::kSet}));
  constant<std::size_t, kMaxFields>();
  constant<std::size_t, kMaxSetMembers>();
  static_assert(std::equality_comparable<Field>);
  members<Field, std::string, FieldKind, std::vector<std::string>>(&Field::name, &Field::kind,
                                                                   &Field::names);
  function<std::string(const Field&, double)>(format_value);
  static_assert(std::constructible_from<Fields, std::vector<Field>&>);
  static_assert(std::constructible_from<Fields, std::span<double>>);
  method<void(std::string_view, bool), Fields>(&Fields::operator());
  method<void(std::string_view, std::uint32_t, std::span<const std::string_view>)>(&Fields::set);
  method<void() const>(&Fields::finish);
  method<void(std::string_view, float), Fields>(&Fields::operator());
  method<void(std::string_view, int), Fields>(&Fields::operator());
  method<void(std::string_view, int, std::span<const std::string_view>), Fields>(&Fields::choice);

  // core/files.hpp
  constant<std::size_t, kMaxFileBytes>();
  function<std::string(const std::filesystem::path&)>(read_file);
  function<std::string(const std::filesystem::path&)>(read_text_file);
  function<std::string(const std::filesystem::path&, std::size_t)>(place_in);
  function<std::string(const std::filesystem::path&)>(extension_of);
  function<std::optional<std::filesystem::path>(const std::filesystem::path&)>(find_project_file);
  static_assert(std::constructible_from<AtomicFile, std::filesystem::path>);
  method<void(std::string_view)>(&AtomicFile::write);
  method<void()>(&AtomicFile::commit);
  function<void(const std::filesystem::path&, std::string_view)>(write_file);

  // core/game.hpp
  static_assert(std::equality_comparable<surefoot::Setup>);
  members<surefoot::Setup, std::string, Params, std::uint64_t, std::uint32_t>(
      &surefoot::Setup::level, &surefoot::Setup::params, &surefoot::Setup::seed,
      &surefoot::Setup::revision);
  members<Preset, std::string, Params>(&Preset::name, &Preset::values);
  members<Roles, std::string, std::string, std::string, std::string, std::string, std::string,
          std::string, std::string, std::string>(&Roles::x, &Roles::y, &Roles::on_floor,
                                                 &Roles::dead, &Roles::finished, &Roles::jump,
                                                 &Roles::tick_rate, &Roles::left, &Roles::right);
  members<GameInfo, std::string, int, std::vector<std::string>, std::vector<std::string>,
          std::vector<ParamInfo>, std::vector<Preset>, decltype(GameInfo::derive), Roles,
          std::uint32_t, bool>(&GameInfo::name, &GameInfo::tick_rate, &GameInfo::buttons,
                               &GameInfo::axes, &GameInfo::params, &GameInfo::presets,
                               &GameInfo::derive, &GameInfo::roles, &GameInfo::revision,
                               &GameInfo::independent);
  function<int(const GameInfo&, const Params&)>(tick_rate);
  members<LevelRequest, std::filesystem::path, std::optional<Vec2>, std::optional<Rect>>(
      &LevelRequest::path, &LevelRequest::spawn, &LevelRequest::goal);
  members<Blockout, Vec2, std::vector<Rect>, bool>(&Blockout::spawn, &Blockout::solids,
                                                   &Blockout::flat);
  members<SearchHints, std::vector<Rect>, std::vector<Input>, std::uint64_t>(
      &SearchHints::goals, &SearchHints::moves, &SearchHints::period);
  members<Counter, std::string, std::uint64_t>(&Counter::name, &Counter::count);
  static_assert(Game<BuiltinGame> && LoadsLevels<BuiltinGame> && DescribesLevels<BuiltinGame> &&
                BuildsLevels<BuiltinGame> && HasSnapshots<BuiltinGame> && Draws<BuiltinGame> &&
                HintsSearch<BuiltinGame> && TellsGround<BuiltinGame> && CountsWork<BuiltinGame> &&
                GoesLive<BuiltinGame>);

  // core/geometry.hpp
  constant<double, kMaxCoordinate>();
  static_assert(std::equality_comparable<Vec2>);
  members<Vec2, double, double>(&Vec2::x, &Vec2::y);
  function<Vec2(Vec2, Vec2)>(operator+);
  function<Vec2(Vec2, Vec2)>(operator-);
  function<Vec2(Vec2)>(operator-);
  function<Vec2(Vec2, double)>(operator*);
  function<Vec2&(Vec2&, Vec2)>(operator+=);
  function<double(Vec2, Vec2)>(dot);
  function<double(Vec2, Vec2)>(cross);
  function<Rect(double, double, double, double)>(Rect::sized);
  function<Rect(Vec2, Vec2)>(Rect::spanning);
  method<double() const>(&Rect::width);
  method<double() const>(&Rect::height);
  method<Vec2() const>(&Rect::centre);
  static_assert(std::equality_comparable<Rect>);
  members<Rect, double, double, double, double>(&Rect::left, &Rect::top, &Rect::right,
                                                &Rect::bottom);
  function<Rect(const Rect&, Vec2)>(operator+);
  function<Rect(const Rect&, double)>(padded);
  function<Rect(const Rect&, const Rect&)>(united);
  function<bool(const Rect&, const Rect&)>(overlap);
  function<bool(const Rect&, const Rect&)>(contains);

  // core/input.hpp
  constant<std::size_t, kMaxButtons>();
  constant<std::size_t, kMaxAxes>();
  constant<int, kAxisScale>();
  method<bool(std::size_t) const>(&Input::held);
  method<double(std::size_t) const>(&Input::axis);
  method<void(std::size_t, bool)>(&Input::set_button);
  static_assert(requires { some<Input&>().set_button(some<std::size_t>()); });
  method<void(std::size_t, double)>(&Input::set_axis);
  static_assert(std::equality_comparable<Input>);
  members<Input, std::uint32_t, std::array<std::int16_t, kMaxAxes>>(&Input::buttons, &Input::axes);

  // core/interrupt.hpp
  function<void()>(clean_up_on_interrupt);
  function<void(const std::filesystem::path&)>(mark_unfinished);
  function<void(const std::filesystem::path&)>(unmark_unfinished);

  // core/level_description.hpp
  members<LayerRole, std::string, std::string, std::string, std::size_t, std::size_t>(
      &LayerRole::layer, &LayerRole::role, &LayerRole::rule, &LayerRole::cells,
      &LayerRole::objects);
  members<LevelDescription, std::optional<Vec2>, std::vector<Rect>, Drawing, std::vector<LayerRole>,
          std::size_t>(&LevelDescription::spawn, &LevelDescription::goals,
                       &LevelDescription::drawing, &LevelDescription::layers,
                       &LevelDescription::shapes);

  // core/params.hpp
  static_assert(std::same_as<Params, std::map<std::string, double, std::less<>>>);
  static_assert(count_from_zero(
      {ParamKind::kNumber, ParamKind::kInteger, ParamKind::kFlag, ParamKind::kChoice}));
  members<ParamInfo, std::string_view, ParamKind, std::string_view, double, double, double,
          std::optional<double>, std::span<const std::string_view>, std::string_view,
          std::string_view, std::string_view>(
      &ParamInfo::key, &ParamInfo::kind, &ParamInfo::unit, &ParamInfo::initial, &ParamInfo::min,
      &ParamInfo::max, &ParamInfo::absent, &ParamInfo::choices, &ParamInfo::derives,
      &ParamInfo::only_when, &ParamInfo::doc);
  function<bool(const ParamInfo&, double)>(is_valid);
  function<double(const ParamInfo&, const Params&)>(param_value);
  function<std::string(const ParamInfo&, double)>(format_param);
  function<std::string(const ParamInfo&)>(format_range);
  function<double(const ParamInfo&, std::string_view, const std::string&)>(parse_param);
  members<Param<Vec2>, double Vec2::*, ParamInfo>(&Param<Vec2>::member, &Param<Vec2>::info);
  function<std::vector<ParamInfo>(const std::vector<Param<Vec2>>&)>(describe_params);
  function<Vec2(const std::vector<Param<Vec2>>&, const Params&)>(read_params<Vec2>);

  // core/text.hpp
  function<std::string(std::string_view, const std::string&)>(decode_text);
  function<std::string(std::string_view, std::string_view)>(encode_like);
  function<std::string(std::string_view)>(lower_case);
  function<bool(std::string_view, std::string_view)>(equal_ignoring_case);
  function<std::string_view(std::string_view)>(trim);
  function<std::string(double)>(format_number);
  function<double(std::string_view, const std::string&)>(parse_number);
  function<std::uint64_t(std::string_view, const std::string&)>(parse_count);
  function<Vec2(std::string_view, const std::string&)>(parse_point);
  function<Rect(std::string_view, const std::string&)>(parse_rect);
  function<std::string(std::string_view, std::span<const std::string>)>(suggest);

  // core/tuning.hpp
  members<Setting, std::string, std::string, std::string>(&Setting::key, &Setting::value,
                                                          &Setting::place);
  static_assert(std::same_as<Layer, std::vector<Setting>>);
  function<Setting(std::string_view, const std::string&)>(parse_setting);
  function<const ParamInfo*(const GameInfo&, std::string_view)>(find_param);
  function<const Preset*(const GameInfo&, std::string_view)>(find_preset);
  function<Params(const GameInfo&, const Preset*, std::span<const Layer>)>(resolve_tuning);
  static_assert(requires { resolve_tuning(some<const GameInfo&>()); });
}

TEST(FirstRelease, KeepsTheNamesOfSimAndContent) {
  // sim/body.hpp
  constant<std::int32_t, kNoPlatform>();
  static_assert(count_from_zero({BodyShape::kBox, BodyShape::kCapsule}));
  static_assert(std::equality_comparable<Surface>);
  members<Surface, std::int32_t, bool, bool, bool>(&Surface::platform, &Surface::one_way,
                                                   &Surface::ice, &Surface::ladder_top);
  static_assert(std::equality_comparable<Body>);
  members<Body, Vec2, Vec2, double, double, Surface, bool, bool, std::int8_t>(
      &Body::position, &Body::velocity, &Body::inherited_vx, &Body::floor_slope, &Body::floor,
      &Body::on_floor, &Body::on_ceiling, &Body::wall_side);

  // sim/level.hpp
  constant<std::size_t, kMaxBreakableHazards>();
  function<Shape(const Rect&)>(Shape::of);
  static_assert(std::equality_comparable<Shape>);
  members<Shape, std::vector<Vec2>, bool>(&Shape::points, &Shape::closed);
  function<Rect(const Shape&)>(bounds_of);
  function<Shape(Shape, const std::string&)>(cleaned);
  static_assert(std::equality_comparable<Solid>);
  members<Solid, Shape, bool, bool, std::vector<Vec2>, double>(
      &Solid::shape, &Solid::one_way, &Solid::ice, &Solid::path, &Solid::speed);
  static_assert(std::equality_comparable<Hazard>);
  members<Hazard, Shape, std::uint32_t, bool>(&Hazard::shape, &Hazard::damage, &Hazard::breakable);
  static_assert(std::equality_comparable<Level>);
  members<Level, std::optional<Vec2>, std::vector<Solid>, std::vector<Rect>, std::vector<Hazard>,
          std::vector<Rect>>(&Level::spawn, &Level::solids, &Level::ladders, &Level::hazards,
                             &Level::goals);
  function<std::string(const Level&)>(encode_level);
  function<Level(std::string_view)>(decode_level);

  // sim/mover.hpp
  members<Material, bool, bool>(&Material::one_way, &Material::ice);
  members<MoverDef, Vec2, BodyShape, double, double, double, bool, bool, double, bool, double,
          double, double, b2Filter, std::function<Material(b2Fixture&)>>(
      &MoverDef::feet, &MoverDef::shape, &MoverDef::width, &MoverDef::height,
      &MoverDef::pixels_per_metre, &MoverDef::y_up, &MoverDef::top_down,
      &MoverDef::max_slope_degrees, &MoverDef::follows_ground, &MoverDef::snap_distance,
      &MoverDef::step_height, &MoverDef::corner_correction, &MoverDef::filter, &MoverDef::material);
  static_assert(std::constructible_from<Mover, b2World&, const MoverDef&>);
  static_assert(std::constructible_from<Mover, Mover&&>);
  method<Mover&(Mover &&)>(&Mover::operator=);
  method<void(Vec2, double)>(&Mover::move);
  method<void()>(&Mover::drop_through);
  method<void(Vec2)>(&Mover::teleport);
  method<const Body&() const>(&Mover::state);
  method<void(const Body&)>(&Mover::restore);
  method<bool() const>(&Mover::crushed);
  method<std::span<b2Fixture* const>() const>(&Mover::sensors);
  method<b2Body&()>(&Mover::body);

  // sim/simulator.hpp
  static_assert(count_from_zero({BodySync::kOnDemand, BodySync::kStepped}));
  static_assert(count_from_zero({Simulator::kLeft, Simulator::kRight, Simulator::kUp,
                                 Simulator::kDown, Simulator::kJump, Simulator::kAttack}));
  static_assert(count_from_zero({Simulator::kX, Simulator::kY}));
  constant<double, Simulator::kPixelsPerMetre>();
  static_assert(std::constructible_from<Simulator, const surefoot::Setup&>);
  static_assert(std::constructible_from<Simulator, const surefoot::Setup&, BodySync>);
  static_assert(std::constructible_from<Simulator, Simulator&&>);
  method<Simulator&(Simulator &&)>(&Simulator::operator=);
  function<const GameInfo&()>(Simulator::info);
  method<void(Input)>(&Simulator::step);
  method<void(Fields&) const>(&Simulator::observe);
  method<const State&() const>(&Simulator::save);
  method<void(const State&)>(&Simulator::restore);
  method<void(Drawing&) const>(&Simulator::draw_level);
  method<void(Drawing&) const>(&Simulator::draw);
  method<SearchHints() const>(&Simulator::search_hints);
  method<std::uint64_t() const>(&Simulator::ground_id);
  method<std::vector<Counter>() const>(&Simulator::counters);
  method<void()>(&Simulator::go_live);
  method<b2World&()>(&Simulator::world);
  method<b2Body&()>(&Simulator::character);

  // sim/state.hpp
  static_assert(
      count_from_zero({Animation::kIdle, Animation::kRun, Animation::kJump, Animation::kClimb,
                       Animation::kSlash, Animation::kHit, Animation::kDie}));
  static_assert(Events::kJump == 1U << 0U && Events::kLand == 1U << 1U &&
                Events::kFootstep == 1U << 2U && Events::kClimb == 1U << 3U &&
                Events::kAttack == 1U << 4U && Events::kHurt == 1U << 5U &&
                Events::kDeath == 1U << 6U && Events::kFinish == 1U << 7U &&
                Events::kAirJump == 1U << 8U && Events::kWallJump == 1U << 9U);
  members<Wave, Vec2, std::int32_t, std::int8_t>(&Wave::position, &Wave::ticks_left,
                                                 &Wave::direction);
  members<State, Body, Vec2, std::uint64_t, std::uint32_t, std::int32_t, std::int32_t, std::int32_t,
          std::int32_t, std::int32_t, std::int32_t, std::int32_t, std::int32_t, std::uint16_t,
          std::int8_t, Animation, bool, bool, bool, bool, bool, std::uint8_t, std::uint16_t,
          std::array<Wave, 4>, std::array<std::uint64_t, kMaxBreakableHazards / 64>>(
      &State::body, &State::damping, &State::tick, &State::buttons, &State::coyote_ticks,
      &State::buffer_ticks, &State::wall_lock_ticks, &State::hurt_ticks, &State::attack_ticks,
      &State::footstep_ticks, &State::air_jumps_used, &State::health, &State::events,
      &State::facing, &State::animation, &State::climbing, &State::leaving_ladder,
      &State::release_due, &State::dead, &State::finished, &State::waves_flying,
      &State::hazards_broken, &State::waves, &State::broken);

  // content/builtin_game.hpp
  function<std::string(const LevelRequest&, Warnings&)>(BuiltinGame::load_level);
  function<LevelDescription(const LevelRequest&, Warnings&)>(BuiltinGame::describe_level);
  function<std::string(const Blockout&)>(BuiltinGame::build_level);
  static_assert(std::derived_from<BuiltinGame, Simulator> &&
                std::constructible_from<BuiltinGame, const surefoot::Setup&, BodySync>);

  // content/level_file.hpp
  function<Level(const LevelRequest&, Warnings&)>(read_level);
}

TEST(FirstRelease, KeepsTheNamesOfReplays) {
  // replays/observer.hpp
  static_assert(std::constructible_from<Observer<Simulator>, const Simulator&>);
  method<const std::vector<Field>&() const>(&Observer<Simulator>::fields);
  method<std::span<const double>()>(&Observer<Simulator>::row);

  // replays/recipe.hpp
  members<Recipe, std::filesystem::path, std::string, Layer, std::optional<Vec2>,
          std::optional<Rect>, std::optional<std::uint64_t>, std::string, std::string>(
      &Recipe::level, &Recipe::tuning, &Recipe::settings, &Recipe::spawn, &Recipe::goal,
      &Recipe::seed, &Recipe::level_place, &Recipe::tuning_place);
  function<bool(const std::string&)>(names_tuning_file);

  // replays/recorder.hpp
  static_assert(std::constructible_from<Journal, const std::filesystem::path&, const ReplayHeader&,
                                        const std::vector<Field>&, std::span<const double>>);
  method<void(Input, std::span<const double>)>(&Journal::append);
  method<void()>(&Journal::finish);
  members<Recovery, std::uint64_t, int, bool>(&Recovery::ticks, &Recovery::tick_rate,
                                              &Recovery::was_whole);
  function<Recovery(const std::filesystem::path&, const std::filesystem::path&)>(recover_replay);

  // replays/replay.hpp
  function<std::uint64_t(int)>(max_ticks);
  static_assert(std::equality_comparable<Controls>);
  members<Controls, std::vector<std::string>, std::vector<std::string>>(&Controls::buttons,
                                                                        &Controls::axes);
  function<Controls(const GameInfo&)>(controls_of);
  function<void(std::span<Input>, const Controls&, const Controls&, const std::string&)>(
      translate_inputs);
  members<ReplayHeader, std::string, int, Controls, surefoot::Setup, Recipe, std::string>(
      &ReplayHeader::game, &ReplayHeader::tick_rate, &ReplayHeader::controls, &ReplayHeader::setup,
      &ReplayHeader::recipe, &ReplayHeader::build);
  function<std::string()>(this_build);
  function<ReplayHeader(const GameInfo&, surefoot::Setup, Recipe)>(make_header);
  static_assert(requires { make_header(some<const GameInfo&>(), some<surefoot::Setup>()); });
  members<Replay, ReplayHeader, std::vector<Input>, Trace>(&Replay::header, &Replay::inputs,
                                                           &Replay::trace);

  // replays/replay_file.hpp
  constant<std::uint32_t, kFormatVersion>();
  function<Replay(const std::filesystem::path&)>(read_replay);
  function<void(const std::filesystem::path&, const Replay&)>(write_replay);
  members<Batch, std::uint64_t, std::span<const Input>, std::span<const double>>(
      &Batch::first_tick, &Batch::inputs, &Batch::rows);
  static_assert(std::constructible_from<ReplayReader, const std::filesystem::path&>);
  method<std::uint32_t() const>(&ReplayReader::format_version);
  method<const ReplayHeader&() const>(&ReplayReader::header);
  method<const std::vector<Field>&() const>(&ReplayReader::fields);
  method<std::uint64_t() const>(&ReplayReader::ticks);
  method<std::span<const double>() const>(&ReplayReader::first_row);
  method<std::optional<Batch>()>(&ReplayReader::next);
  static_assert(
      std::constructible_from<ReplayWriter, const std::filesystem::path&, const ReplayHeader&,
                              const std::vector<Field>&, std::span<const double>>);
  method<void(std::span<const Input>, std::span<const double>)>(&ReplayWriter::append);
  method<void()>(&ReplayWriter::finish);

  // replays/script.hpp
  static_assert(count_from_zero({When::kNow, When::kNever, When::kEventually}));
  static_assert(count_from_zero({Comparison::kIsSet, Comparison::kEqual, Comparison::kNotEqual,
                                 Comparison::kLess, Comparison::kLessOrEqual, Comparison::kGreater,
                                 Comparison::kGreaterOrEqual, Comparison::kHas}));
  members<Condition, std::string, Comparison, std::string, double>(
      &Condition::field, &Condition::comparison, &Condition::value, &Condition::tolerance);
  members<Expectation, When, Condition, std::uint64_t, std::string, std::string>(
      &Expectation::when, &Expectation::condition, &Expectation::tick, &Expectation::text,
      &Expectation::place);
  members<Hold, std::uint64_t, Input, std::size_t>(&Hold::ticks, &Hold::input, &Hold::line);
  members<Script, Recipe, std::vector<Hold>, std::vector<Expectation>, std::string>(
      &Script::recipe, &Script::holds, &Script::expectations, &Script::text);
  function<Script(std::string, const std::filesystem::path&, const GameInfo&)>(parse_script);
  function<Script(const std::filesystem::path&, const GameInfo&)>(read_script);
  function<std::uint64_t(const Script&, const std::filesystem::path&, int)>(check_script_length);
  function<bool(std::string_view)>(names_a_level);
  function<Input(std::string_view, const Controls&, const std::string&)>(parse_input);
  function<Condition(std::string_view, const std::string&)>(parse_condition);
  function<std::vector<Input>(std::span<const Hold>)>(expand);
  function<void(std::vector<Hold>&, std::span<const Input>)>(append_holds);
  function<std::string(Input, const Controls&)>(format_input);
  function<std::string(std::span<const Hold>, const Controls&)>(format_holds);
  function<std::string(const Recipe&, const std::filesystem::path&)>(format_script_header);

  // replays/trace.hpp
  method<std::size_t() const>(&Trace::rows);
  method<std::span<const double>(std::size_t) const>(&Trace::row);
  method<double(std::size_t, std::size_t) const>(&Trace::at);
  members<Trace, std::vector<Field>, std::vector<double>>(&Trace::fields, &Trace::cells);
  function<std::optional<std::size_t>(std::span<const Field>, std::string_view)>(find_column);
}

TEST(FirstRelease, KeepsTheNamesOfHarness) {
  // harness/changes.hpp
  members<ValueChange, std::string, std::string, std::string>(
      &ValueChange::key, &ValueChange::before, &ValueChange::after);
  function<std::string(const ValueChange&)>(format_change);
  members<SetupChanges, std::vector<ValueChange>, bool, std::optional<ValueChange>>(
      &SetupChanges::tuning, &SetupChanges::level, &SetupChanges::revision);
  function<SetupChanges(const GameInfo&, const surefoot::Setup&, const surefoot::Setup&)>(
      setup_changes);

  // harness/ci_reports.hpp
  function<std::string(std::span<const TestResult>, const ReportOptions&)>(results_junit);
  constant<std::size_t, kMaxMarkdownBytes>();
  function<std::string(std::span<const TestResult>, const ReportOptions&)>(results_markdown);
  function<std::string(std::span<const TestResult>, const ReportOptions&, const GameType&)>(
      results_html);
  function<std::string(std::span<const TestResult>, const ReportOptions&,
                       const std::filesystem::path&)>(results_annotations);

  // harness/command.hpp
  static_assert(count_from_zero({Exit::kOk, Exit::kNo, Exit::kBadInput}));
  static_assert(count_from_zero(
      {Arity::kFlag, Arity::kOptional, Arity::kRequired, Arity::kAny, Arity::kOneOrMore}));
  members<Option, std::string, Arity, std::string, std::string, std::string>(
      &Option::name, &Option::arity, &Option::value_name, &Option::help, &Option::short_name);
  method<bool(std::string_view) const>(&Arguments::has);
  method<std::string(std::string_view) const>(&Arguments::text);
  method<std::vector<std::string>(std::string_view) const>(&Arguments::list);
  method<std::optional<std::uint64_t>(std::string_view, std::uint64_t, std::uint64_t) const>(
      &Arguments::count);
  members<Arguments, std::map<std::string, std::vector<std::string>, std::less<>>>(
      &Arguments::values);
  members<Command, std::string, std::string, std::string, std::vector<Option>,
          std::function<Exit(const Arguments&, Context&)>>(
      &Command::name, &Command::summary, &Command::example, &Command::options, &Command::run);
  function<std::vector<Option>(std::vector<Option>)>(with_overrides);
  function<Recipe(const Arguments&)>(read_overrides);
  function<Option()>(json_option);
  function<Option(Arity, std::string, std::string)>(output_option);
  function<void(Context&, const Warnings&)>(print_warnings);
  static_assert(
      requires(Context c) { Context{c.game, c.program, c.out, c.err, c.colour, c.progress}; });

  // harness/diff.hpp
  members<RunSummary, std::uint64_t, Fate, std::optional<Vec2>, std::optional<NanField>,
          std::string>(&RunSummary::ticks, &RunSummary::fate, &RunSummary::end, &RunSummary::nan,
                       &RunSummary::build);
  members<RunDiff, RunSummary, RunSummary, std::optional<Divergence>, SetupChanges,
          std::optional<std::uint64_t>, std::vector<std::string>>(
      &RunDiff::expected, &RunDiff::actual, &RunDiff::divergence, &RunDiff::changes,
      &RunDiff::inputs_differ_at, &RunDiff::uncompared);
  function<bool(const RunDiff&)>(same_trajectory);
  function<std::vector<std::string>(const RunDiff&)>(what_changed);
  function<std::optional<double>(const RunDiff&)>(end_distance);
  function<RunDiff(const GameInfo&, const std::filesystem::path&, const std::filesystem::path&)>(
      diff_replays);

  // harness/discovery.hpp
  method<const std::filesystem::path&() const>(&TestCase::file);
  members<TestCase, std::string, std::filesystem::path, std::filesystem::path, bool, std::string>(
      &TestCase::name, &TestCase::script, &TestCase::golden, &TestCase::has_golden,
      &TestCase::problem);
  function<std::vector<TestCase>(std::span<const std::filesystem::path>, Warnings&)>(find_tests);
  function<std::vector<TestCase>(std::span<const std::filesystem::path>)>(find_replays);
  function<std::vector<TestCase>(std::vector<TestCase>, std::span<const std::string>)>(
      filter_tests);

  // harness/divergence.hpp
  members<Reading, std::string, std::optional<double>>(&Reading::text, &Reading::number);
  members<FieldDifference, std::string, Reading, Reading>(
      &FieldDifference::field, &FieldDifference::expected, &FieldDifference::actual);
  members<Divergence, std::uint64_t, std::vector<FieldDifference>, bool,
          std::optional<std::string>>(&Divergence::tick, &Divergence::fields,
                                      &Divergence::only_length, &Divergence::held);
  function<std::optional<Divergence>(const Trace&, const Trace&)>(first_divergence);
  members<NanField, std::uint64_t, std::string>(&NanField::tick, &NanField::field);

  // harness/feel.hpp
  static_assert(count_from_zero(
      {Metric::kJumpHeight, Metric::kApexTicks, Metric::kAirTicks, Metric::kTapJumpHeight,
       Metric::kTapAirTicks, Metric::kAirJumpHeight, Metric::kJumpDistance, Metric::kAirControl,
       Metric::kTopSpeed, Metric::kTicksToTopSpeed, Metric::kStopTicks, Metric::kStopDistance,
       Metric::kTurnTicks, Metric::kWidestGap, Metric::kHighestLedge, Metric::kCoyoteTicks,
       Metric::kBufferTicks}));
  method<bool() const>(&MetricInfo::counts_ticks);
  method<bool() const>(&MetricInfo::of_running);
  members<MetricInfo, Metric, std::string_view, std::string_view, std::string_view>(
      &MetricInfo::metric, &MetricInfo::name, &MetricInfo::label, &MetricInfo::unit);
  function<const MetricInfo&(Metric)>(info_of);
  members<FeelCurves, std::vector<Vec2>, std::vector<Vec2>, std::vector<double>,
          std::vector<double>, std::vector<double>>(&FeelCurves::jump, &FeelCurves::tap,
                                                    &FeelCurves::start, &FeelCurves::stop,
                                                    &FeelCurves::turn);
  method<std::optional<double>&(Metric)>(&Feel::operator[]);
  method<const std::optional<double>&(Metric) const>(&Feel::operator[]);
  members<Feel, int, bool, std::array<std::optional<double>, kMetrics.size()>, FeelCurves>(
      &Feel::tick_rate, &Feel::side_view, &Feel::values, &Feel::curves);
  members<FeelOptions, std::uint64_t, std::span<const Metric>>(&FeelOptions::seed,
                                                               &FeelOptions::only);
  function<std::optional<std::string>(const GameType&)>(why_feel_is_unknown);
  function<Feel(const GameType&, const Params&, const FeelOptions&)>(measure_feel);
  static_assert(requires { measure_feel(some<const GameType&>(), some<const Params&>()); });
  function<std::string(std::optional<double>)>(format_metric);
  function<std::string(std::optional<double>, std::optional<double>)>(format_metric_change);
  static_assert(std::same_as<decltype(kMetrics.front()), const MetricInfo&>);

  // harness/fit.hpp
  members<Want, Metric, double>(&Want::metric, &Want::value);
  constant<double, kFitTolerance>();
  function<bool(const Want&, const Feel&)>(is_met);
  members<FitRequest, const Preset*, std::vector<Layer>, std::vector<Want>,
          std::vector<const ParamInfo*>, std::uint64_t, Progress>(
      &FitRequest::preset, &FitRequest::layers, &FitRequest::wants, &FitRequest::keys,
      &FitRequest::seed, &FitRequest::progress);
  members<Fit, bool, Layer, Feel>(&Fit::reached, &Fit::settings, &Fit::feel);
  function<Fit(const GameType&, const FitRequest&)>(fit_feel);

  // harness/intent.hpp
  members<Fate, std::optional<std::uint64_t>, std::optional<std::uint64_t>>(&Fate::died,
                                                                            &Fate::finished);
  function<void(Fate&, const Roles&, std::span<const Field>, std::uint64_t,
                std::span<const double>)>(follow_fate);
  function<std::vector<Expectation>(const Fate&, const Roles&, std::span<const Expectation>)>(
      inferred_intent);
  members<IntentFailure, Expectation, std::uint64_t, Reading>(
      &IntentFailure::expectation, &IntentFailure::tick, &IntentFailure::actual);
  static_assert(
      std::constructible_from<IntentChecker, std::span<const Expectation>, std::span<const Field>>);
  method<void(std::uint64_t, std::span<const double>)>(&IntentChecker::observe);
  method<void()>(&IntentChecker::reset);
  method<bool() const>(&IntentChecker::holds);
  method<bool() const>(&IntentChecker::doomed);
  method<std::vector<IntentFailure>() const>(&IntentChecker::failures);

  // harness/progress.hpp
  static_assert(std::same_as<Progress, std::function<void(double)>>);

  // harness/repair.hpp
  members<RepairOptions, const Trace*, std::uint64_t, std::uint64_t, Progress>(
      &RepairOptions::recorded, &RepairOptions::budget, &RepairOptions::min_slack,
      &RepairOptions::progress);
  static_assert(count_from_zero(
      {Edit::Kind::kMove, Edit::Kind::kMoveRest, Edit::Kind::kInsert, Edit::Kind::kSearch}));
  members<Edit, Edit::Kind, std::uint64_t, std::uint64_t, std::int64_t, std::string>(
      &Edit::kind, &Edit::tick, &Edit::last_tick, &Edit::ticks, &Edit::what);
  function<std::string(const Edit&)>(format_edit);
  members<Impasse, std::uint64_t, Vec2, std::optional<std::uint64_t>>(
      &Impasse::tick, &Impasse::position, &Impasse::jump);
  method<std::uint64_t(std::uint64_t) const>(&Repair::tick_for);
  members<Repair, std::optional<Impasse>, std::vector<Input>, std::vector<std::size_t>,
          std::vector<Edit>, std::uint64_t>(&Repair::impasse, &Repair::inputs, &Repair::origins,
                                            &Repair::edits, &Repair::ticks_spent);
  function<Repair(const GameType&, const surefoot::Setup&, std::span<const Input>,
                  std::span<const Expectation>, const RepairOptions&)>(repair_run);
  static_assert(requires {
    repair_run(some<const GameType&>(), some<const surefoot::Setup&>(),
               some<std::span<const Input>>(), some<std::span<const Expectation>>());
  });
  function<std::vector<Input>(const GameType&, const surefoot::Setup&, std::span<const Input>,
                              std::uint64_t)>(with_centred_jumps);
  function<std::string(const Script&, const Repair&, const Controls&)>(repaired_script);

  // harness/report.hpp
  static_assert(count_from_zero({Question::kTest, Question::kVerify}));
  members<ReportOptions, Question, std::string, Recipe, std::uint64_t, bool, bool>(
      &ReportOptions::question, &ReportOptions::program, &ReportOptions::overrides,
      &ReportOptions::min_slack, &ReportOptions::allow_drift, &ReportOptions::colour);
  function<std::string(const TestResult&, const ReportOptions&)>(format_result);
  function<std::string(std::span<const TestResult>, const ReportOptions&)>(format_summary);
  function<std::string(std::span<const TestResult>, const ReportOptions&)>(format_results);
  function<std::string(const RunDiff&, const std::string&, const std::string&)>(format_diff);
  function<std::string(std::span<const TestResult>, bool)>(results_json);
  function<std::string(const RunDiff&)>(diff_json);
  function<std::string(const Repair&)>(repair_json);
  function<std::string(std::span<const Jump>)>(slack_json);

  // harness/results.hpp
  static_assert(count_from_zero({Verdict::kIdentical, Verdict::kNew, Verdict::kDrifted,
                                 Verdict::kRepaired, Verdict::kBroken, Verdict::kError}));
  function<std::string_view(Verdict)>(verdict_name);
  members<Nondeterminism, Divergence, std::optional<std::uint64_t>>(&Nondeterminism::divergence,
                                                                    &Nondeterminism::rewound_to);
  method<bool() const>(&JumpReport::shrank);
  members<JumpReport, Jump, std::optional<TimingWindow>, bool>(
      &JumpReport::now, &JumpReport::before, &JumpReport::too_narrow);
  members<TestResult, TestCase, Verdict, RunDiff, std::vector<IntentFailure>,
          std::optional<Nondeterminism>, std::optional<std::vector<ValueChange>>,
          std::optional<Repair>, std::vector<JumpReport>, std::shared_ptr<const html::Footage>,
          bool, std::string>(&TestResult::test, &TestResult::verdict, &TestResult::diff,
                             &TestResult::failures, &TestResult::nondeterminism,
                             &TestResult::culprits, &TestResult::repair, &TestResult::jumps,
                             &TestResult::footage, &TestResult::updated, &TestResult::error);
  function<bool(const TestResult&, bool)>(passed);
  function<bool(const TestResult&)>(is_notable);
  function<Exit(std::span<const TestResult>, bool)>(exit_for);

  // harness/setups.hpp
  members<Prepared, surefoot::Setup, Recipe, std::string>(&Prepared::setup, &Prepared::recipe,
                                                          &Prepared::tuning_name);
  function<std::shared_ptr<FileCache>()>(make_file_cache);
  static_assert(std::constructible_from<SetupLoader, const GameType&>);
  static_assert(
      std::constructible_from<SetupLoader, const GameType&, Recipe, std::shared_ptr<FileCache>>);
  method<Prepared(const Recipe&, const std::filesystem::path&)>(&SetupLoader::load);
  method<Prepared(const Recipe&, const std::filesystem::path&)>(&SetupLoader::load_tuning);
  method<Warnings()>(&SetupLoader::take_warnings);
  function<Recipe(const ReplayHeader&)>(recipe_of);
  function<void(const GameInfo&, const ReplayHeader&, const std::string&)>(check_replay_fits);
  function<Trace(const GameType&, const surefoot::Setup&, std::span<const Input>)>(run_inputs);

  // harness/shard.hpp
  members<Shard, std::size_t, std::size_t>(&Shard::number, &Shard::count);
  function<std::vector<int>(std::vector<int>, Shard)>(take_shard);

  // harness/slack.hpp
  method<std::uint64_t() const>(&TimingWindow::ticks);
  static_assert(std::equality_comparable<TimingWindow>);
  members<TimingWindow, std::uint64_t, std::uint64_t>(&TimingWindow::earliest,
                                                      &TimingWindow::latest);
  static_assert(std::equality_comparable<Jump>);
  members<Jump, std::uint64_t, std::optional<TimingWindow>>(&Jump::tick, &Jump::window);
  function<bool(const GameInfo&)>(has_jump_roles);
  function<std::vector<Jump>(const GameType&, const surefoot::Setup&, std::span<const Input>,
                             const Progress&)>(measure_slack);
  static_assert(requires {
    measure_slack(some<const GameType&>(), some<const surefoot::Setup&>(),
                  some<std::span<const Input>>());
  });

  // harness/solve.hpp
  constant<std::uint64_t, kDefaultBudget>();
  constant<std::size_t, kDefaultSearchBytes>();
  members<SolveOptions, std::uint64_t, std::size_t, std::span<const Input>,
          std::function<bool(std::span<const double>)>, std::optional<Vec2>, Progress>(
      &SolveOptions::budget, &SolveOptions::max_bytes, &SolveOptions::prefix,
      &SolveOptions::arrived, &SolveOptions::target, &SolveOptions::progress);
  members<Solution, bool, std::vector<Input>, Vec2, std::uint64_t>(
      &Solution::found, &Solution::inputs, &Solution::end, &Solution::ticks_spent);
  function<Solution(const GameType&, const surefoot::Setup&, const SolveOptions&)>(solve);
  static_assert(requires { solve(some<const GameType&>(), some<const surefoot::Setup&>()); });
  function<std::vector<Rect>(const GameType&, const surefoot::Setup&)>(known_goals);

  // harness/suite.hpp
  members<SuiteOptions, Recipe, bool, std::size_t, bool, std::uint64_t, bool, std::uint64_t, bool,
          bool, Progress, std::shared_ptr<FileCache>>(
      &SuiteOptions::overrides, &SuiteOptions::update, &SuiteOptions::jobs, &SuiteOptions::repair,
      &SuiteOptions::budget, &SuiteOptions::slack, &SuiteOptions::min_slack, &SuiteOptions::blame,
      &SuiteOptions::film, &SuiteOptions::progress, &SuiteOptions::files);
  function<std::vector<TestResult>(const GameType&, std::span<const TestCase>, const SuiteOptions&,
                                   Warnings&)>(run_tests);

  // harness/sweep.hpp
  constant<std::size_t, kMaxSweepRows>();
  constant<std::size_t, kMaxSweepRuns>();
  method<bool() const>(&SweepAxis::is_ordered);
  members<SweepAxis, ParamInfo, std::vector<double>>(&SweepAxis::param, &SweepAxis::values);
  method<std::size_t() const>(&SweepGrid::size);
  method<std::size_t(std::size_t) const>(&SweepGrid::stride);
  method<std::size_t(std::size_t, std::size_t) const>(&SweepGrid::position);
  method<double(std::size_t, std::size_t) const>(&SweepGrid::value);
  method<Layer(std::size_t) const>(&SweepGrid::settings);
  members<SweepGrid, std::vector<SweepAxis>>(&SweepGrid::axes);
  function<SweepGrid(const GameInfo&, std::span<const std::string>)>(parse_sweep_grid);
  members<SweepFailure, std::size_t, std::string>(&SweepFailure::test, &SweepFailure::cause);
  method<bool() const>(&SweepRow::holds);
  members<SweepRow, std::size_t, std::vector<Verdict>, std::vector<SweepFailure>>(
      &SweepRow::index, &SweepRow::verdicts, &SweepRow::failures);
  method<bool() const>(&Sweep::is_complete);
  members<Sweep, SweepGrid, std::vector<std::string>, Shard, std::vector<SweepRow>>(
      &Sweep::grid, &Sweep::tests, &Sweep::shard, &Sweep::rows);
  function<Sweep(const GameType&, std::span<const TestCase>, const SweepGrid&, const SuiteOptions&,
                 Shard, Warnings&)>(run_sweep);
  members<SweepRange, std::size_t, std::size_t, std::size_t, std::optional<std::size_t>,
          std::optional<std::size_t>>(&SweepRange::axis, &SweepRange::low, &SweepRange::high,
                                      &SweepRange::below, &SweepRange::above);
  function<std::vector<SweepRange>(const Sweep&)>(sweep_ranges);
  function<std::optional<std::size_t>(const Sweep&)>(roomiest_row);
  function<std::string(const Sweep&)>(format_sweep);
  function<std::string(const Sweep&)>(sweep_svg);
  function<Exit(const Sweep&)>(exit_for);

  // harness/verify.hpp
  members<VerifyOptions, bool, std::size_t, bool>(&VerifyOptions::rewind, &VerifyOptions::jobs,
                                                  &VerifyOptions::film);
  function<std::vector<TestResult>(const GameType&, std::span<const TestCase>,
                                   const VerifyOptions&)>(verify_replays);
  static_assert(
      requires { verify_replays(some<const GameType&>(), some<std::span<const TestCase>>()); });
}

TEST(FirstRelease, KeepsTheNamesOfFrontEnds) {
  // cli/cli.hpp
  function<std::vector<Command>(const Starter&)>(standard_commands);
  static_assert(requires { standard_commands(); });
  function<int(std::span<const Command>, std::span<const std::string>, Context&)>(run_command_line);
  function<int(GameType(*)(), std::span<const Command>, int, char**)>(run_program);

  // cli/main.hpp
  function<int(int, char**, const Starter&)>(main<BuiltinGame>);
  static_assert(requires { main<BuiltinGame>(0, nullptr); });

  // cli/starter.hpp
  members<StarterFile, std::string, std::string>(&StarterFile::path, &StarterFile::text);
  members<Starter, std::vector<StarterFile>, bool>(&Starter::files, &Starter::is_stock);

  // gtest/driver.hpp
  static_assert(std::constructible_from<Driver, GameType>);
  static_assert(std::constructible_from<Driver, GameType, const std::filesystem::path&,
                                        const std::vector<std::string>&>);
  static_assert(std::constructible_from<Driver, GameType, const Recipe&>);
  method<Driver&(std::string_view, int)>(&Driver::hold);
  method<Driver&(std::string_view)>(&Driver::press);
  method<Driver&(int)>(&Driver::wait);
  method<Driver&(std::string_view, std::string_view, int)>(&Driver::hold_until);
  static_assert(
      requires { some<Driver&>().hold_until(some<std::string_view>(), some<std::string_view>()); });
  method<double(std::string_view) const>(&Driver::field);
  method<std::size_t() const>(&Driver::tick);
  method<const Replay&() const>(&Driver::replay);
  method<::testing::AssertionResult(std::string_view) const>(&Driver::satisfies);
  method<::testing::AssertionResult(const std::filesystem::path&) const>(&Driver::matches_golden);
  function<std::ostream&(std::ostream&, const Driver&)>(operator<<);

  // gtest/matchers.hpp
  function<::testing::Matcher<const Driver&>(const std::string&,
                                             const ::testing::Matcher<double>&)>(FieldIs);
  function<::testing::Matcher<const Driver&>(const std::string&)>(Satisfies);
  function<::testing::Matcher<const Driver&>(const std::filesystem::path&)>(MatchesGolden);

  // gtest/replay_tests.hpp
  function<::testing::AssertionResult(const GameType&, const TestCase&)>(replay_test_passes);
  function<void(const GameType&, const std::vector<std::filesystem::path>&)>(register_replay_tests);

  // viewer/commands.hpp
  function<std::vector<Command>()>(viewer_commands);

  // bench/command.hpp
  function<Command()>(bench_command);
}

}  // namespace
}  // namespace surefoot
