#include "viewer/display_scale.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"
#include "viewer/shared_library.hpp"

namespace surefoot::viewer {
namespace {

constexpr Size kUsualSize{1280, 720};
/// Any smaller, and the panels of `watch` leave no room for the level.
constexpr Size kLeastSize{960, 540};
constexpr double kLeastScale = 0.5;
constexpr double kMostScale = 8;
constexpr double kUnscaledDpi = 96;
constexpr int kUnscaledScreenHeight = 1080;

std::string_view variable(const char* name) {
  const char* value = SDL_getenv(name);
  return value != nullptr ? value : "";
}

/// 0 if the text doesn't start with a number.
double leading_number(std::string_view text) {
  return SDL_strtod(std::string(trim(text)).c_str(), nullptr);
}

double xft_dpi(std::string_view resources) {
  constexpr std::string_view kKey = "\nXft.dpi:";
  const std::string lines = '\n' + std::string(resources);
  const std::size_t start = lines.find(kKey);
  return start == std::string::npos ? 0 : leading_number(lines.substr(start + kKey.size()));
}

std::string x11_resources() {
  SharedLibrary x11("libX11.so.6");
  void* (*open_display)(const char*) = x11["XOpenDisplay"];
  const char* (*resources_of)(void*) = x11["XResourceManagerString"];
  int (*close_display)(void*) = x11["XCloseDisplay"];
  void* display = x11.is_complete() ? open_display(nullptr) : nullptr;
  if (display == nullptr) return "";
  const char* text = resources_of(display);
  std::string resources = text != nullptr ? text : "";
  close_display(display);
  return resources;
}

bool is_scale(double scale) { return scale >= kLeastScale && scale <= kMostScale; }

}  // namespace

double x11_scale(const X11Settings& settings) {
  // Desktops round the toolkits' variables down, or leave Xft.dpi at 96 when they set those.
  double largest = 0;
  for (const double scale :
       {xft_dpi(settings.resources) / kUnscaledDpi, leading_number(settings.gdk_scale),
        leading_number(settings.qt_scale_factor)}) {
    if (is_scale(scale)) largest = std::max(largest, scale);
  }
  if (largest > 0) return largest;
  const int shorter_side = std::min(settings.screen.width, settings.screen.height);
  return std::max(shorter_side / kUnscaledScreenHeight, 1);
}

std::optional<double> chosen_scale() {
  constexpr const char* kName = "SUREFOOT_SCALE";
  const std::string_view text = variable(kName);
  if (text.empty()) return std::nullopt;
  const double scale = parse_number(text, kName);
  if (is_scale(scale)) return scale;
  throw Error(kName, fmt::format("must be from {} to {}, not {}", kLeastScale, kMostScale, text));
}

double desktop_scale() {
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  SDL_Rect screen{};
  SDL_GetDisplayBounds(0, &screen);
  return x11_scale({.resources = x11_resources(),
                    .gdk_scale = variable("GDK_SCALE"),
                    .qt_scale_factor = variable("QT_SCALE_FACTOR"),
                    .screen = {screen.w, screen.h}});
}

WindowFit fit_window(double scale, Size room) {
  const double fitting = std::min({scale, static_cast<double>(room.width) / kLeastSize.width,
                                   static_cast<double>(room.height) / kLeastSize.height});
  const auto scaled = [&](Size size) {
    return Size{std::min(static_cast<int>(std::lround(size.width * fitting)), room.width),
                std::min(static_cast<int>(std::lround(size.height * fitting)), room.height)};
  };
  return {.scale = fitting, .size = scaled(kUsualSize), .least = scaled(kLeastSize)};
}

}  // namespace surefoot::viewer
