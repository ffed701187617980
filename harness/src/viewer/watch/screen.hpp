#pragma once

#include "viewer/watch/model.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer::watch {

/// Shows `model` in `window` until the user leaves.
void watch_in_window(Window& window, Context& context, WatchModel& model);

}  // namespace surefoot::viewer::watch
