// A game that is described at run time, as one in another process is.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "harness/engines/session.hpp"

namespace surefoot {

class Engine {
 public:
  /// What the game has beyond inputs and fields. A hook that isn't listed here is never called.
  struct Features {
    /// About how many bytes a snapshot takes, or 0 for a game without them.
    std::size_t snapshot_size = 0;
    bool draws = false;
    bool describes_levels = false;
    bool builds_levels = false;
  };

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Asked once. The text of its parameters must come from `keep`.
  [[nodiscard]] virtual GameInfo describe() = 0;
  [[nodiscard]] virtual Features features() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Session> start(const Setup& setup) = 0;

  /// These are the hooks of `game.hpp`. By default, a level is its file's bytes.
  [[nodiscard]] virtual std::string load_level(const LevelRequest& request, Warnings& warnings) {
    return detail::read_level_file(request, warnings);
  }
  [[nodiscard]] virtual LevelDescription describe_level(const LevelRequest& /*request*/,
                                                        Warnings& /*warnings*/) {
    return {};
  }
  [[nodiscard]] virtual std::optional<std::string> build_level(const Blockout& /*blockout*/) {
    return std::nullopt;
  }

 protected:
  /// Copies text for a `ParamInfo`, which only refers to it. It lives as long as the engine.
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }
  std::span<const std::string_view> keep(const std::vector<std::string>& choices);

 private:
  std::deque<std::string> texts_;
  std::deque<std::vector<std::string_view>> lists_;
};

/// The result, and every copy of its `info`, keeps the engine alive. Throws `Error` for a
/// description that can't work.
[[nodiscard]] GameType game_of(const std::shared_ptr<Engine>& engine);

}  // namespace surefoot
