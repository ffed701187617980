#include "surefoot/content/level_file.hpp"

#include "content/playground.hpp"
#include "content/toml_level.hpp"
#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {

Level read_level(const LevelRequest& request, Warnings& /*warnings*/) {
  Level level = request.path.empty() ? parse_toml_level(kPlayground, "the playground")
                                     : parse_toml_level(read_text_file(request.path), request.path);
  if (request.spawn) level.spawn = request.spawn;
  if (request.goal) level.goals = {*request.goal};
  return level;
}

std::string BuiltinGame::load_level(const LevelRequest& request, Warnings& warnings) {
  const Level level = read_level(request, warnings);
  if (!level.spawn) {
    throw Error(place_in(request.path, 1),
                "this level has no spawn; add 'spawn = [x, y]' at its top, or give --spawn X,Y");
  }
  return encode_level(level);
}

}  // namespace surefoot
