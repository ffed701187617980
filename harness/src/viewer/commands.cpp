#include "surefoot/viewer/commands.hpp"

#include "viewer/play/play.hpp"
#include "viewer/watch/command.hpp"

namespace surefoot {

std::vector<Command> viewer_commands() { return {viewer::play_command(), viewer::watch_command()}; }

}  // namespace surefoot
