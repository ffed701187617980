#pragma once

// The text over the game, in the present Dear ImGui frame.

#include <span>
#include <string>

#include "viewer/bindings.hpp"

namespace surefoot::viewer {

/// At the top left.
void show_status(const std::string& text);

/// At the top, in the middle.
void show_banner(const std::string& text);

/// At the top right.
void show_keys(std::span<const Binding> bindings);

}  // namespace surefoot::viewer
