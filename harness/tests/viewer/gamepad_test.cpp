// SDL's virtual joystick, through to the inputs that a game would get.

#include <SDL.h>
#include <gtest/gtest.h>

#include <cmath>

#include "viewer/input/gamepads.hpp"

namespace surefoot::viewer {
namespace {

const GameInfo kAnalogGame{.buttons = {"left", "right", "jump", "dash"}, .axes = {"x", "y"}};

class Gamepad : public ::testing::Test {
 protected:
  void SetUp() override {
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    ASSERT_GE(device, 0) << SDL_GetError();
    joystick = SDL_JoystickOpen(device);
    tick();
  }
  void TearDown() override { SDL_JoystickClose(joystick); }

  Input tick() {
    std::vector<KeyEvent> keys;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) pads.collect(event, now, keys);
    for (const KeyEvent& key : keys) queue.push(key);
    return queue.take(++now);
  }

  Input tilt(double x, double y) {
    const auto raw = [](double part) { return static_cast<Sint16>(std::lround(part * 32767)); };
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, raw(x));
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, raw(y));
    return tick();
  }

  Input press(SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(joystick, button, SDL_PRESSED);
    return tick();
  }

  Gamepads pads;
  KeyQueue queue{default_bindings(kAnalogGame)};
  Time now{};
  int device = -1;
  SDL_Joystick* joystick = nullptr;
};

TEST_F(Gamepad, TheStickIsAnalogBeyondARoundDeadZone) {
  EXPECT_EQ(tilt(0.19, 0), Input{});
  EXPECT_EQ(tilt(0.14, 0.14), Input{});
  EXPECT_GT(tilt(0.15, 0.15).axis(1), 0);
  // Half way from 0.2 to 0.95.
  EXPECT_NEAR(tilt(-0.575, 0).axis(0), -0.5, 1e-4);
  const Input full = tilt(0.6, -0.8);
  EXPECT_NEAR(full.axis(0), 0.6, 1e-4);
  EXPECT_NEAR(full.axis(1), -0.8, 1e-4);
  EXPECT_EQ(full.buttons, 0U);
}

TEST_F(Gamepad, TheStickHoldsTheButtonsOfAGameWithoutAxes) {
  queue = KeyQueue(default_bindings({.buttons = {"left", "right"}}));
  EXPECT_EQ(tilt(0.45, 0).buttons, 0U);
  EXPECT_EQ(tilt(0.55, 0).buttons, 0b10U);
  EXPECT_EQ(tilt(-1, 0).buttons, 0b01U);
}

TEST_F(Gamepad, UnpluggingLetsGoOfEverything) {
  EXPECT_EQ(press(SDL_CONTROLLER_BUTTON_A).buttons, 0b0100U);
  EXPECT_EQ(press(SDL_CONTROLLER_BUTTON_X).buttons, 0b1100U);
  EXPECT_EQ(press(SDL_CONTROLLER_BUTTON_DPAD_LEFT).buttons, 0b1101U);
  EXPECT_EQ(tilt(1, 0).axis(0), 1);
  SDL_JoystickDetachVirtual(device);
  EXPECT_EQ(tick(), Input{});
}

}  // namespace
}  // namespace surefoot::viewer
