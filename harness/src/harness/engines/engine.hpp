// A game that is described at run time, as one in another process is.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "harness/engines/session.hpp"

namespace surefoot {

/// A person playing in the game's own window.
class LivePlay {
 public:
  struct Ticks {
    std::vector<Input> inputs{};
    /// One row after each input.
    std::vector<double> rows{};
  };

  LivePlay() = default;
  LivePlay(const LivePlay&) = delete;
  LivePlay& operator=(const LivePlay&) = delete;
  virtual ~LivePlay() = default;

  [[nodiscard]] virtual const std::vector<Field>& fields() const = 0;
  [[nodiscard]] virtual Row first_row() const = 0;
  /// Waits a moment for more ticks, and may give none. Gives nothing once the window has closed.
  [[nodiscard]] virtual std::optional<Ticks> next() = 0;
  virtual void close() = 0;
  /// As `Engine::explain_nondeterminism`, between this play and a replay of its first `inputs`.
  [[nodiscard]] virtual std::vector<std::string> explain_difference(
      std::span<const Input> inputs) = 0;
};

class Engine {
 public:
  /// What the game has beyond inputs and fields. A hook that isn't listed here is never called.
  struct Features {
    /// About how many bytes a snapshot takes, or 0 for a game without them.
    std::size_t snapshot_size = 0;
    bool draws = false;
    bool describes_levels = false;
    bool builds_levels = false;
    bool has_window = false;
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

  /// Quicker than `start`, but an earlier run may have left its marks. Null if there is no such
  /// process.
  [[nodiscard]] virtual std::unique_ptr<Session> start_in_used_process(const Setup& /*setup*/) {
    return nullptr;
  }
  /// The tuning values that a level overrides.
  [[nodiscard]] virtual Layer level_settings(const std::filesystem::path& /*level*/) { return {}; }
  /// Whether the game computes this key from others, unless it is set.
  [[nodiscard]] virtual bool follows_other_keys(std::string_view /*key*/) const { return false; }
  /// For a `Setup::level` that only refers to the game's files: whether those have changed since.
  [[nodiscard]] virtual bool level_has_changed(const std::string& /*level*/) { return false; }
  /// False if nothing can finish this level.
  [[nodiscard]] virtual bool can_finish(const Setup& /*setup*/) const { return true; }
  /// Sentences on why two runs of these inputs may differ.
  [[nodiscard]] virtual std::vector<std::string> explain_nondeterminism(
      const Setup& /*setup*/, std::span<const Input> /*inputs*/) {
    return {};
  }
  /// Opens the window of a game that has one.
  [[nodiscard]] virtual std::unique_ptr<LivePlay> play(const Setup& /*setup*/) { return nullptr; }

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
