#pragma once

// How large the window and its contents are.

#include <optional>
#include <string_view>

namespace surefoot::viewer {

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// What an X11 desktop says of its scale. Elsewhere, SDL's own units follow the display.
struct X11Settings {
  /// The root window's resources, as `xrdb -query` prints them.
  std::string_view resources{};
  std::string_view gdk_scale{};
  std::string_view qt_scale_factor{};
  Size screen{};
};

/// The largest scale that the desktop names. If it names none, a guess from the screen's size.
[[nodiscard]] double x11_scale(const X11Settings& settings);

/// `SUREFOOT_SCALE`, if it is set. Throws `Error` if it is not a scale.
[[nodiscard]] std::optional<double> chosen_scale();

/// SDL's units for each of the layout's, on the first display. SDL's video must be running.
[[nodiscard]] double desktop_scale();

struct WindowFit {
  double scale = 1;
  Size size{};
  Size least{};
};

/// The window at `scale`, cut down to `room`. The scale falls if the panels wouldn't fit otherwise.
[[nodiscard]] WindowFit fit_window(double scale, Size room);

}  // namespace surefoot::viewer
