#pragma once

#include <array>
#include <string_view>

#include "surefoot/core/game.hpp"

namespace surefoot::testing {

/// A game with every kind of parameter. `hop.height` is a design goal that derives `hop.speed`, as
/// twice itself, and `fall.speed`'s goal `fall.ticks` divides that height.
class Hopper {
 public:
  explicit Hopper(const Setup& setup)
      : rise_(setup.params.at("hop.speed") - setup.params.at("fall.speed")) {}

  static const GameInfo& info() {
    static constexpr std::array<std::string_view, 2> kShapes{"box", "ball"};
    static const GameInfo game{
        .name = "hopper",
        .buttons = {"hop"},
        .params = {{.key = "hop.speed", .unit = "px/s", .initial = 10, .min = 0, .max = 100},
                   {.key = "hop.height", .min = 0, .derives = "hop.speed"},
                   {.key = "hop.count", .kind = ParamKind::kInteger, .min = 0, .max = 3},
                   {.key = "hop.held", .kind = ParamKind::kFlag, .doc = "<b>Held</b> | not"},
                   {.key = "fall.speed", .initial = 1},
                   {.key = "fall.ticks", .derives = "fall.speed"},
                   {.key = "body.shape", .kind = ParamKind::kChoice, .choices = kShapes},
                   {.key = "body.radius", .initial = 4, .only_when = "body.shape=ball"}},
        .presets = {{"plain", {}}, {"designed", {{"hop.height", 8}}}},
        .derive =
            [](Params& params) {
              params.try_emplace("hop.speed", 2 * params.at("hop.height"));
              if (params.contains("fall.speed")) return;
              params["fall.speed"] = params.at("hop.height") / params.at("fall.ticks");
            },
    };
    return game;
  }

  void step(Input input) { height_ += input.held(0) ? rise_ : 0; }
  void observe(Fields& fields) const { fields("height, \"true\"", height_); }

 private:
  double rise_;
  double height_ = 0;
};

}  // namespace surefoot::testing
