#include "surefoot/viewer/commands.hpp"

#include "viewer/play.hpp"

namespace surefoot {

std::vector<Command> viewer_commands() { return {viewer::play_command()}; }

}  // namespace surefoot
