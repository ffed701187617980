#include "harness/engines/engine.hpp"

#include <functional>

namespace surefoot {

std::span<const std::string_view> Engine::keep(const std::vector<std::string>& choices) {
  std::vector<std::string_view>& list = lists_.emplace_back();
  for (const std::string& choice : choices) list.push_back(keep(choice));
  return list;
}

GameType game_of(const std::shared_ptr<Engine>& engine) {
  const Engine::Features features = engine->features();
  GameType game{
      .info = engine->describe(), .snapshot_size = features.snapshot_size, .draws = features.draws};
  game.info.owner = game.engine = engine;
  detail::check_game_info(game.info);
  const auto bind = [&]<class Hook>(Hook& hook, auto member) {
    hook = Hook(std::in_place, std::bind_front(member, engine));
  };
  bind(game.start, &Engine::start);
  bind(game.load_level, &Engine::load_level);
  if (features.describes_levels) bind(game.describe_level, &Engine::describe_level);
  if (features.builds_levels) bind(game.build_level, &Engine::build_level);
  return game;
}

}  // namespace surefoot
