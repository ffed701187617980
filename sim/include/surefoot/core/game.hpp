#pragma once

// The game contract: inputs in, named fields out.

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/core/drawing.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/fields.hpp"
#include "surefoot/core/geometry.hpp"
#include "surefoot/core/hook.hpp"
#include "surefoot/core/input.hpp"
#include "surefoot/core/level_description.hpp"
#include "surefoot/core/params.hpp"

#ifdef __FAST_MATH__
#error "-ffast-math and -Ofast let the compiler change results, so replays can't be exact. Drop it."
#endif

namespace surefoot {

/// All that a run depends on, apart from its inputs.
struct Setup {
  /// Bytes that only the game understands.
  std::string level{};
  /// From `resolve_tuning`. A key that is left out has its `ParamInfo::absent` value, as in an old
  /// replay, and not the default preset's.
  Params params{};
  std::uint64_t seed = 0;
  /// The `GameInfo::revision` that the run was made under. Set it for a new run: 0 is the oldest.
  std::uint32_t revision = 0;

  friend bool operator==(const Setup&, const Setup&) = default;
};

/// A named tuning: the values that differ from the initial ones.
struct Preset {
  std::string name{};
  Params values{};
};

/// Which fields, buttons and parameters carry a meaning that the harness uses. Any may be empty; a
/// command that needs a missing one says so.
struct Roles {
  /// Number fields: the feet, in pixels, y down.
  std::string x{};
  std::string y{};
  /// Flag fields.
  std::string on_floor{};
  std::string dead{};
  std::string finished{};
  /// A button.
  std::string jump{};
  /// A parameter that replaces `GameInfo::tick_rate`.
  std::string tick_rate{};
  /// What runs each way: two buttons, or one axis twice. Without them: the buttons `left` and
  /// `right`, or else the axis `x`.
  std::string left{};
  std::string right{};
};

struct GameInfo {
  /// Stored in replays, so that those of another game are refused.
  std::string name{};
  /// Ticks a second.
  int tick_rate = 60;
  /// Lower-case words, as scripts spell them. Replays store inputs by these names.
  std::vector<std::string> buttons{};
  std::vector<std::string> axes{};
  std::vector<ParamInfo> params{};
  /// The first is the default.
  std::vector<Preset> presets{};
  /// Adds the values that design goals derive (`ParamInfo::derives`); only those are missing.
  detail::Hook<void(Params&)> derive{};
  Roles roles{};
  /// Raise it when a fix changes any bit, and keep the old behaviour for older `Setup::revision`s.
  std::uint32_t revision = 0;
  /// Instances share no mutable state, so several may exist at once and run on different threads.
  bool independent = false;
  /// Keeps alive the text that `params` refer to, where that isn't made of literals.
  std::shared_ptr<const void> owner{};
  /// The name and version of what runs the game, such as `Godot 4.6.3`. Replays store it.
  std::string engine_version{};
};

/// Ticks a second under that tuning.
[[nodiscard]] int tick_rate(const GameInfo& game, const Params& params);

template <class G>
concept Game = std::constructible_from<G, const Setup&> &&
    requires(G& game, const G& view, Input input, Fields& fields) {
  { G::info() } -> std::convertible_to<const GameInfo&>;
  game.step(input);
  view.observe(fields);
};

// The hooks below are optional.

/// A level as a user names it.
struct LevelRequest {
  /// May end in `#Name`. Empty asks for the game's default level.
  std::filesystem::path path{};
  std::optional<Vec2> spawn{};
  std::optional<Rect> goal{};
};

/// Turns a request into `Setup::level`, or throws `Error`. Without this hook the level is the
/// file's bytes, or empty if no file is named.
template <class G>
concept LoadsLevels = requires(const LevelRequest& request, Warnings& warnings) {
  { G::load_level(request, warnings) } -> std::convertible_to<std::string>;
};

/// Says what `load_level` makes of a request, for the `level` command. What only stops a run, such
/// as a missing spawn, is a warning here.
template <class G>
concept DescribesLevels = requires(const LevelRequest& request, Warnings& warnings) {
  { G::describe_level(request, warnings) } -> std::convertible_to<LevelDescription>;
};

/// A bare level in which `feel` plays: solid boxes, and nothing else.
struct Blockout {
  /// The feet.
  Vec2 spawn{};
  std::vector<Rect> solids{};
  /// It is only a long floor with the spawn on it, so any such level will do.
  bool flat = false;
};

/// Turns a blockout into `Setup::level`. A game that has only a flat level returns `std::nullopt`
/// for the others.
template <class G>
concept BuildsLevels = requires(const Blockout& blockout) {
  { G::build_level(blockout) } -> std::convertible_to<std::optional<std::string>>;
};

/// `save` returns a copyable value that holds all state. It makes going back in time quick.
template <class G>
concept HasSnapshots = requires(G& game, const G& view) {
  game.restore(view.save());
};

/// `draw_level` adds what never changes, and `draw` the rest as it is now.
template <class G>
concept Draws = requires(const G& view, Drawing& drawing) {
  view.draw_level(drawing);
  view.draw(drawing);
};

/// What helps a search for inputs. All of it may be left out.
struct SearchHints {
  /// Where the level is finished. Without them: the goals that `draw_level` draws.
  std::vector<Rect> goals{};
  /// The inputs worth holding. Without them: up to two buttons or fully tilted axes at a time.
  std::vector<Input> moves{};
  /// The longest cycle of anything that moves by itself, in ticks; 0 if waiting changes nothing.
  std::uint64_t period = 0;
};

template <class G>
concept HintsSearch = requires(const G& view) {
  { view.search_hints() } -> std::convertible_to<SearchHints>;
};

/// `ground_id` is asked while the character is on the floor. It gives one number for all places
/// that the character can walk between; only those of one instance are compared. Without it, ground
/// of one height counts as one stretch.
template <class G>
concept TellsGround = requires(const G& view) {
  { view.ground_id() } -> std::convertible_to<std::uint64_t>;
};

/// Work done since construction, counted exactly, so that it is the same on any machine.
struct Counter {
  std::string name{};
  std::uint64_t count = 0;
};

template <class G>
concept CountsWork = requires(const G& view) {
  { view.counters() } -> std::convertible_to<std::vector<Counter>>;
};

/// `go_live` is called on a new instance that a person is about to play. It must not change a bit
/// of any field.
template <class G>
concept GoesLive = requires(G& game) {
  game.go_live();
};

}  // namespace surefoot
