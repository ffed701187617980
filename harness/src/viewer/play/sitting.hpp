#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "viewer/play/file_watch.hpp"
#include "viewer/play/jump_arc.hpp"
#include "viewer/play/live.hpp"
#include "viewer/play/takes.hpp"

namespace surefoot::viewer {

/// One take after another, each on one setup, as the tuning and the files change. It knows of no
/// window and reads no clock. Members throw `Error` if a recording can't be written.
class Sitting {
 public:
  /// Starts the first take. `type` must outlive the sitting.
  Sitting(const GameType& type, LiveStart start, Time now);

  [[nodiscard]] Tuner& tuner() { return tuner_; }
  [[nodiscard]] const Takes& takes() const { return takes_; }
  [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
  [[nodiscard]] const Instance& game() const { return *game_; }
  /// Null while a slider is held.
  [[nodiscard]] const Take* take() const { return take_.get(); }
  [[nodiscard]] int tick_rate() const { return surefoot::tick_rate(type_.info, setup_.params); }
  /// The pose on which `game` began, after the prefix, and how many games there have been.
  [[nodiscard]] const Pose& opening() const { return opening_; }
  [[nodiscard]] std::uint64_t games() const { return games_; }
  /// Why the files or the tuning can't be played, or empty. The last sound setup is played instead.
  [[nodiscard]] const std::string& problem() const { return problem_; }

  /// Plays up to `now`, and returns the pose after each tick.
  std::vector<Pose> advance(std::span<const KeyEvent> events, Time now);

  [[nodiscard]] Drawing picture(Time now) const;
  [[nodiscard]] const JumpArcs& arcs();

  /// Ends the take and begins another.
  void restart(Time now);

  /// Call it in every frame. If the tuner has changed, it ends the take and shows the start under
  /// the new tuning. The next take begins once no slider is `held`.
  void follow_tuner(bool held, Time now);

  /// Call it a few times a second. Returns whether a changed file began a new take.
  bool follow_files(Time now);

  /// Ends the last take. If none was played, it is kept all the same, unless it would replace a
  /// file.
  void finish(Time now);

 private:
  void end_take();
  void begin_take(Time now);
  void start_game();
  /// Ends the take. Returns false, and keeps the old setup, if the game refuses the new.
  bool change_setup(Setup setup);
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  const GameType& type_;
  std::vector<Input> prefix_;
  std::vector<Binding> bindings_;
  Tuner tuner_;
  Takes takes_;
  FileWatch watch_;
  /// The last event of each key that is down, to carry into the next take.
  std::map<std::string, KeyEvent> held_;
  Setup setup_;
  /// Where `setup_` came from, as a take remembers it.
  Recipe recipe_;
  /// The tuner's values when they were last tried.
  Params tried_;
  std::string problem_;
  /// The problem is the game's refusal of a setup, and not a file's fault.
  bool refused_ = false;
  std::uint64_t games_ = 0;
  Pose opening_;
  /// The latest that is on the floor or at the end of the run.
  Pose last_stand_;
  std::unique_ptr<Instance> game_;
  std::optional<JumpForecast> forecast_;
  std::unique_ptr<Take> take_;
};

}  // namespace surefoot::viewer
