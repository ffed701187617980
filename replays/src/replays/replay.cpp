#include "surefoot/replays/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace surefoot {
namespace {

#if defined(__clang__)
constexpr std::string_view kCompiler = "Clang";
constexpr std::array kCompilerVersion{__clang_major__, __clang_minor__, __clang_patchlevel__};
#else
constexpr std::string_view kCompiler = "GCC";
constexpr std::array kCompilerVersion{__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__};
#endif

#if defined(__x86_64__) && defined(__FMA__)
constexpr std::string_view kArchitecture = "x86-64 with FMA";
#elif defined(__x86_64__)
constexpr std::string_view kArchitecture = "x86-64";
#elif defined(__aarch64__)
constexpr std::string_view kArchitecture = "arm64";
#else
constexpr std::string_view kArchitecture = "another architecture";
#endif

#if defined(__OPTIMIZE__)
constexpr bool kOptimised = true;
#else
constexpr bool kOptimised = false;
#endif

// Where each name of one list is in another.
class Renumbering {
 public:
  Renumbering(std::string_view noun, const std::vector<std::string>& from,
              const std::vector<std::string>& to)
      : noun_(noun), from_(from), missing_(to.size()) {
    for (const std::string& name : from) {
      places_.push_back(std::find(to.begin(), to.end(), name) - to.begin());
    }
  }

  [[nodiscard]] std::size_t of(std::size_t index, const std::string& place) const {
    if (places_[index] != missing_) return places_[index];
    throw Error(place, fmt::format("the run uses the {} '{}', which this game doesn't have; record "
                                   "it again, or use the build that made it",
                                   noun_, from_[index]));
  }

 private:
  std::string_view noun_;
  std::span<const std::string> from_;
  std::size_t missing_;
  std::vector<std::size_t> places_;
};

}  // namespace

std::optional<std::size_t> find_column(std::span<const Field> fields, std::string_view name) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].name == name) return i;
  }
  return std::nullopt;
}

Controls controls_of(const GameInfo& game) { return {game.buttons, game.axes}; }

void translate_inputs(std::span<Input> inputs, const Controls& from, const Controls& to,
                      const std::string& place) {
  if (from == to) return;
  const Renumbering buttons("button", from.buttons, to.buttons);
  const Renumbering axes("axis", from.axes, to.axes);
  for (Input& input : inputs) {
    const Input old = std::exchange(input, {});
    for (std::size_t i = 0; i < from.buttons.size(); ++i) {
      if (old.held(i)) input.set_button(buttons.of(i, place));
    }
    for (std::size_t i = 0; i < from.axes.size(); ++i) {
      if (old.axes[i] != 0) input.axes[axes.of(i, place)] = old.axes[i];
    }
  }
}

std::string this_build() {
  return fmt::format("surefoot {}, {} {}.{}.{}, {}{}", SUREFOOT_VERSION, kCompiler,
                     kCompilerVersion[0], kCompilerVersion[1], kCompilerVersion[2], kArchitecture,
                     kOptimised ? "" : ", unoptimised");
}

ReplayHeader make_header(const GameInfo& game, Setup setup, Recipe recipe) {
  const int rate = tick_rate(game, setup.params);
  return {.game = game.name,
          .tick_rate = rate,
          .controls = controls_of(game),
          .setup = std::move(setup),
          .recipe = std::move(recipe),
          .build = this_build() + (game.engine_version.empty() ? "" : ", " + game.engine_version)};
}

}  // namespace surefoot
