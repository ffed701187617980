#include "viewer/display_scale.hpp"

#include <gtest/gtest.h>

namespace surefoot::viewer {
namespace {

constexpr Size kFullHd{1920, 1080};
constexpr Size kUltraHd{3840, 2160};

TEST(DisplayScale, IsTheLargestThatTheDesktopNames) {
  EXPECT_EQ(x11_scale({.resources = "Xft.dpi:\t192\n", .screen = kFullHd}), 2);
  EXPECT_EQ(x11_scale({.resources = "Xcursor.size:\t48\nXft.dpi:\t144\n", .gdk_scale = "1"}), 1.5);
  EXPECT_EQ(x11_scale({.resources = "Xft.dpi:\t96\n", .gdk_scale = "2"}), 2);
  EXPECT_EQ(x11_scale({.qt_scale_factor = "1.25"}), 1.25);
  EXPECT_EQ(x11_scale({.resources = "Xft.dpi:\t96\n", .screen = kUltraHd}), 1);
}

TEST(DisplayScale, IsGuessedFromTheScreenIfTheDesktopNamesNone) {
  EXPECT_EQ(x11_scale({.screen = kUltraHd}), 2);
  EXPECT_EQ(x11_scale({.screen = {1440, 2560}}), 1);
  EXPECT_EQ(x11_scale({.screen = {800, 600}}), 1);
  EXPECT_EQ(x11_scale({.resources = "xterm*Xft.dpi:\t300\nXft.dpi:\t0\n",
                       .gdk_scale = "big",
                       .qt_scale_factor = "1000",
                       .screen = kUltraHd}),
            2);
}

TEST(DisplayScale, TheWindowIsCutToTheScreenBeforeItsContentsShrink) {
  EXPECT_EQ(fit_window(2, kUltraHd).size, (Size{2560, 1440}));
  EXPECT_EQ(fit_window(2, kUltraHd).least, kFullHd);
  EXPECT_EQ(fit_window(2, kFullHd).size, kFullHd);
  EXPECT_EQ(fit_window(2, kFullHd).scale, 2);
  EXPECT_EQ(fit_window(2, {1920, 810}).scale, 1.5);
  EXPECT_EQ(fit_window(2, {1920, 810}).least, (Size{1440, 810}));
}

}  // namespace
}  // namespace surefoot::viewer
