#include "viewer/input/gamepads.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "surefoot/core/geometry.hpp"

namespace surefoot::viewer {
namespace {

/// Worn sticks fall short of the rim.
constexpr double kFullTilt = 0.95;
/// From here on, the stick holds a direction's button.
constexpr double kButtonTilt = 0.4;

/// The dead zone is round, so that it doesn't bend a direction towards the axes.
Vec2 past_dead_zone(Vec2 stick) {
  const double length = std::hypot(stick.x, stick.y);
  if (length <= kDeadZone) return {};
  return stick * (std::min((length - kDeadZone) / (kFullTilt - kDeadZone), 1.0) / length);
}

}  // namespace

struct Gamepads::Pad {
  std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> controller;
  Vec2 stick{};
  Vec2 tilt{};
  std::set<std::string> held{};

  void hold(const std::string& key, bool down, Time time, std::vector<KeyEvent>& keys) {
    if (down ? held.insert(key).second : held.erase(key) > 0) keys.push_back({time, key, down});
  }

  void move_stick(Vec2 to, Time time, std::vector<KeyEvent>& keys) {
    stick = to;
    // A resting stick's jitter must not undo the tilt of another controller's.
    if (past_dead_zone(stick) == tilt) return;
    tilt = past_dead_zone(stick);
    keys.push_back({time, "Stick x", tilt.x != 0, tilt.x});
    keys.push_back({time, "Stick y", tilt.y != 0, tilt.y});
    hold("Stick left", tilt.x < -kButtonTilt, time, keys);
    hold("Stick right", tilt.x > kButtonTilt, time, keys);
    hold("Stick up", tilt.y < -kButtonTilt, time, keys);
    hold("Stick down", tilt.y > kButtonTilt, time, keys);
  }
};

Gamepads::Gamepads() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }

Gamepads::~Gamepads() {
  pads_.clear();
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::collect(const SDL_Event& event, Time time, std::vector<KeyEvent>& keys) {
  const auto pad_of = [&](SDL_JoystickID id) {
    const auto found = pads_.find(id);
    return found != pads_.end() ? found->second.get() : nullptr;
  };
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
      if (SDL_GameController* controller = SDL_GameControllerOpen(event.cdevice.which)) {
        pads_[SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller))] =
            std::make_unique<Pad>(Pad{{controller, SDL_GameControllerClose}});
      }
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      if (Pad* pad = pad_of(event.cdevice.which)) {
        pad->move_stick({}, time, keys);
        for (const std::string& key : pad->held) keys.push_back({time, key, false});
        pads_.erase(event.cdevice.which);
      }
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: {
      const char* name = SDL_GameControllerGetStringForButton(
          static_cast<SDL_GameControllerButton>(event.cbutton.button));
      if (Pad* pad = pad_of(event.cbutton.which); pad != nullptr && name != nullptr) {
        pad->hold(std::string("Pad ") + name, event.cbutton.state == SDL_PRESSED, time, keys);
      }
      break;
    }
    case SDL_CONTROLLERAXISMOTION:
      if (Pad* pad = pad_of(event.caxis.which)) {
        Vec2 stick = pad->stick;
        const double value = event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX};
        if (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTX) stick.x = value;
        if (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTY) stick.y = value;
        pad->move_stick(stick, time, keys);
      }
      break;
    default:
      break;
  }
}

}  // namespace surefoot::viewer
