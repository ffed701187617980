#include "harness/engines/remote/settings.hpp"

#include "surefoot/core/error.hpp"

namespace surefoot::remote {

Program read_game_table(const toml::table& table, const std::filesystem::path& project_file) {
  check_keys(table, {"command", "timeout"});
  const toml::node* command = find_key(table, "command");
  if (command == nullptr || !command->is_array() || command->as_array()->empty()) {
    throw Error(place_of(command != nullptr ? *command : table),
                R"([game] needs a list of words, as in: command = ["python3", "game.py"])");
  }
  Program program{.place = project_file.string(), .describer_can_play = true};
  for (const toml::node& word : *command->as_array()) {
    program.launch.command.push_back(as_text(word, "command"));
  }
  program.launch.folder = project_file.parent_path();
  program.live_launch = program.launch;
  read_timeout(table, program);
  program.settings = {{"command", program.launch.command},
                      {"timeout", program.timeout / std::chrono::seconds(1)}};
  return program;
}

void read_timeout(const toml::table& table, Program& program) {
  constexpr double kMostSeconds = 86'400;
  const toml::node* node = find_key(table, "timeout");
  if (node == nullptr) return;
  const double seconds = as_number(*node, "timeout");
  if (seconds < 1 || seconds > kMostSeconds) {
    throw Error(place_of(*node), "'timeout' must be 1 to 86400 seconds");
  }
  program.timeout = std::chrono::seconds(static_cast<int>(seconds));
}

std::vector<const toml::node*> one_or_more(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node.as_array()) items.push_back(&item);
  return items;
}

}  // namespace surefoot::remote
