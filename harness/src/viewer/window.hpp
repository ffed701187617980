#pragma once

#include <memory>
#include <string>
#include <vector>

#include "viewer/key_queue.hpp"

namespace surefoot::viewer {

/// What the user did since the last frame.
struct Events {
  std::vector<KeyEvent> keys{};
  /// Esc, the close button, or SIGINT or SIGTERM.
  bool quit = false;
};

/// An SDL window with OpenGL and a Dear ImGui context. Only one may exist at a time.
class Window {
 public:
  /// Throws `Error` if no window that a person could see can be opened. `remedy` ends its message.
  Window(const std::string& title, const std::string& remedy);
  ~Window();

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
