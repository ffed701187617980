#pragma once

// The keys and buttons that move the playhead.

#include "viewer/watch/session.hpp"
#include "viewer/window.hpp"

namespace surefoot::viewer::watch {

void obey_transport_keys(Session& session, const Events& events);

/// One line of the present panel: the buttons, the speed and the time.
void show_transport(Session& session);

}  // namespace surefoot::viewer::watch
