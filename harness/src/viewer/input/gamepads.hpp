#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "viewer/input/bindings.hpp"

union SDL_Event;

namespace surefoot::viewer {

/// A stick's tilt is 0 within this distance of its centre, and from there grows evenly to 1.
inline constexpr double kDeadZone = 0.2;

/// Every game controller that is or gets plugged in. Any of them plays.
class Gamepads {
 public:
  /// Where SDL can't look for controllers, there are none.
  Gamepads();
  ~Gamepads();

  /// Adds what `event` means, under the names of `Binding::pad` and `Binding::stick`. A controller
  /// that is unplugged lets go of everything.
  void collect(const SDL_Event& event, Time time, std::vector<KeyEvent>& keys);

 private:
  struct Pad;

  std::map<std::int32_t, std::unique_ptr<Pad>> pads_;
};

}  // namespace surefoot::viewer
