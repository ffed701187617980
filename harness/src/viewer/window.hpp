#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/input/bindings.hpp"

namespace surefoot::viewer {

/// What the user did since the last frame.
struct Events {
  /// Of the keyboard and gamepads. Repeats, and what is typed into a field, are left out.
  std::vector<KeyEvent> keys{};
  /// Esc, unless it only closed a menu or left a field; or `closed`.
  bool quit = false;
  /// The close button, SIGINT or SIGTERM.
  bool closed = false;
  /// Keys that went down, or repeat because they are held.
  std::vector<std::string> strokes{};

  /// Whether the key went down. Names are as in `Binding::keys`: `Space`, `Left`, `R`, `F5`.
  [[nodiscard]] bool pressed(std::string_view key) const;
  /// As `pressed`, and again while it is held.
  [[nodiscard]] bool repeated(std::string_view key) const;
};

/// An SDL window with OpenGL and a themed Dear ImGui context. Only one may exist at a time.
class Window {
 public:
  /// Throws `Error` if no window that a person could see can be opened. `remedy` ends its message.
  Window(const std::string& title, const std::string& remedy);
  ~Window();

  void set_title(const std::string& title);

  /// Collects events until it is time to draw.
  [[nodiscard]] Events wait_for_frame();

  /// On the clock of `KeyEvent::time`.
  [[nodiscard]] static Time now();

  /// What the user's keyboard has printed on that one of `Binding::keys`.
  [[nodiscard]] static std::string key_label(const std::string& key);

  /// Dear ImGui may be called between these two.
  void begin_frame();
  void end_frame();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace surefoot::viewer
