#pragma once

// Playing runs again to see what they look like.

#include <map>
#include <mutex>
#include <tuple>

#include "harness/suite/scene.hpp"
#include "harness/suite/test_run.hpp"

namespace surefoot::capture {

/// Keeps one copy of each level's drawing. Any thread may use it.
class LevelCache {
 public:
  /// `game` is a fresh one of `setup`. It is asked to draw only if that setup is new.
  [[nodiscard]] std::shared_ptr<const Drawing> level_of(const Instance& game, const Setup& setup);

 private:
  /// A setup, with a hash in place of its level's bytes, which may be many.
  using Key = std::tuple<std::size_t, Params, std::uint64_t, std::uint32_t>;

  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Drawing>> by_setup_;
  /// No two look alike.
  std::vector<std::shared_ptr<const Drawing>> levels_;
};

/// Follows the figures of a game's drawings from one to the next. They carry no identity, so they
/// are matched by their order or, when one comes or goes, by nearness.
class ActorTracker {
 public:
  void see(std::uint64_t tick, Drawing drawing);
  [[nodiscard]] std::vector<Actor> take_actors() { return std::move(actors_); }

 private:
  void match_by_nearness(std::uint64_t tick, const std::vector<Figure>& figures);

  std::vector<Actor> actors_;
  /// For each figure of the last drawing, its index in `actors_`.
  std::vector<std::size_t> visible_;
};

/// Plays a judged test again, while its golden is still the old one. Of a test that no report
/// shows, it keeps only the tunings. No game may be running.
[[nodiscard]] std::shared_ptr<const TestScene> of_test(const TestRun& test_run,
                                                       const TestResult& result,
                                                       LevelCache& levels);

/// Takes a frame at each of the rising `ticks`, and the path from the first to the last. A run that
/// has ended stays as it was. The path is the stored one, even if the game would now play another.
[[nodiscard]] Run of_replay(const GameType& type, const std::filesystem::path& path,
                            std::span<const std::uint64_t> ticks);

}  // namespace surefoot::capture
