// Not for users to include: `cli/main.hpp` brings it.
#pragma once

// Compile errors for a type that misses the game contract, or nearly has a hook.

#include <concepts>
#include <type_traits>
#include <utility>

#include "surefoot/core/game.hpp"

namespace surefoot::detail {

template <class G>
concept HasInfo = requires {
  { G::info() } -> std::convertible_to<const GameInfo&>;
};

template <class G>
concept Steps = requires(G& game, const Input& input) {
  game.step(input);
};

template <class G>
concept Observes = requires(const G& view, Fields& fields) {
  view.observe(fields);
};

// An engine may well have a `save` or `draw` of its own, so these two go by the call, not the name.
template <class G>
concept AttemptsSave = !std::is_void_v<decltype(std::declval<G&>().save())>;

template <class G>
concept AttemptsDraw = requires(G& game, Drawing& drawing) {
  game.draw(drawing);
};

template <class Pointer>
concept IsFunction = std::is_member_function_pointer_v<Pointer> ||
    std::is_function_v<std::remove_pointer_t<Pointer>>;

// Each of these is a public function of that name, whatever its signature.
template <class G>
concept NamesRestore = IsFunction<decltype(&G::restore)>;
template <class G>
concept NamesDrawLevel = IsFunction<decltype(&G::draw_level)>;
template <class G>
concept NamesLoadLevel = IsFunction<decltype(&G::load_level)>;
template <class G>
concept NamesDescribeLevel = IsFunction<decltype(&G::describe_level)>;
template <class G>
concept NamesBuildLevel = IsFunction<decltype(&G::build_level)>;
template <class G>
concept NamesSearchHints = IsFunction<decltype(&G::search_hints)>;
template <class G>
concept NamesGroundId = IsFunction<decltype(&G::ground_id)>;
template <class G>
concept NamesCounters = IsFunction<decltype(&G::counters)>;
template <class G>
concept NamesGoLive = IsFunction<decltype(&G::go_live)>;

template <class G>
void check_contract() {
  // Plain constants, so that the compiler prints the message without explaining the concept.
  constexpr bool kConstructs = std::constructible_from<G, const Setup&>;
  constexpr bool kHasInfo = HasInfo<G>;
  constexpr bool kSteps = Steps<G>;
  constexpr bool kObserves = Observes<G>;
  static_assert(kConstructs, "a game needs a public constructor from `const surefoot::Setup&`");
  static_assert(kHasInfo, "a game needs a public `static const surefoot::GameInfo& info()`");
  static_assert(kSteps, "a game needs a public `void step(surefoot::Input)`");
  static_assert(kObserves, "a game needs a public `void observe(surefoot::Fields&) const`");

  constexpr bool kSnapshots = HasSnapshots<G> || !(AttemptsSave<G> || NamesRestore<G>);
  constexpr bool kDrawing = Draws<G> || !(AttemptsDraw<G> || NamesDrawLevel<G>);
  constexpr bool kLoading = LoadsLevels<G> || !NamesLoadLevel<G>;
  constexpr bool kDescribing = DescribesLevels<G> || !NamesDescribeLevel<G>;
  constexpr bool kBuilding = BuildsLevels<G> || !NamesBuildLevel<G>;
  constexpr bool kHinting = HintsSearch<G> || !NamesSearchHints<G>;
  constexpr bool kGround = TellsGround<G> || !NamesGroundId<G>;
  constexpr bool kCounting = CountsWork<G> || !NamesCounters<G>;
  constexpr bool kGoingLive = GoesLive<G> || !NamesGoLive<G>;
  static_assert(kSnapshots,
                "snapshots need both `State save() const` and `void restore(const State&)`; "
                "rename a function that is no hook");
  static_assert(kDrawing,
                "drawing needs both `void draw_level(surefoot::Drawing&) const` and "
                "`void draw(surefoot::Drawing&) const`; rename a function that is no hook");
  static_assert(kLoading,
                "the hook is `static std::string load_level(const surefoot::LevelRequest&, "
                "surefoot::Warnings&)`; rename a function that is no hook");
  static_assert(
      kDescribing,
      "the hook is `static surefoot::LevelDescription describe_level(const "
      "surefoot::LevelRequest&, surefoot::Warnings&)`; rename a function that is no hook");
  static_assert(kBuilding,
                "the hook is `static std::optional<std::string> build_level(const "
                "surefoot::Blockout&)`; rename a function that is no hook");
  static_assert(kHinting,
                "the hook is `surefoot::SearchHints search_hints() const`; "
                "rename a function that is no hook");
  static_assert(kGround,
                "the hook is `std::uint64_t ground_id() const`; rename a function that is no hook");
  static_assert(kCounting,
                "the hook is `std::vector<surefoot::Counter> counters() const`; "
                "rename a function that is no hook");
  static_assert(kGoingLive, "the hook is `void go_live()`; rename a function that is no hook");
}

}  // namespace surefoot::detail
