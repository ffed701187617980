#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/run/setup/file_stamps.hpp"
#include "viewer/play/jump_arc.hpp"
#include "viewer/play/live.hpp"
#include "viewer/play/take.hpp"

namespace surefoot::viewer {

/// Notices changes to files by looking at them, which works on any file system and however an
/// editor saves.
class FileWatch {
 public:
  /// Whether one of `files` has changed and then stayed the same between two calls: a file that is
  /// still being written isn't reported. A file that is new in the list hasn't changed.
  [[nodiscard]] bool poll(std::span<const std::filesystem::path> files);

 private:
  std::map<std::filesystem::path, FileStamp> stamps_;
  bool unreported_ = false;
};

/// The state of `play`, without a window or a clock. A take has one setup, so a change to the
/// tuning or the files starts a new take. Members throw `Error` if a recording can't be written.
class PlayModel {
 public:
  /// Starts the first take. `type` must outlive the model.
  PlayModel(const GameType& type, LiveStart start, Time now);

  [[nodiscard]] TuningEditor& editor() { return editor_; }
  [[nodiscard]] const Takes& takes() const { return takes_; }
  [[nodiscard]] const std::vector<Binding>& bindings() const { return bindings_; }
  [[nodiscard]] const Instance& game() const { return *game_; }
  /// Null while a slider is held.
  [[nodiscard]] const Take* take() const { return take_.get(); }
  [[nodiscard]] int tick_rate() const { return surefoot::tick_rate(type_.info, setup_.params); }
  /// The pose on which `game` began, after the prefix, and how many games have been started.
  [[nodiscard]] const Pose& start_pose() const { return start_pose_; }
  [[nodiscard]] std::uint64_t games() const { return games_; }
  /// Why the files or the tuning can't be played, or empty. The last good setup is played instead.
  [[nodiscard]] const std::string& problem() const { return problem_; }

  /// Plays up to `now`, and returns the pose after each tick.
  std::vector<Pose> advance(std::span<const KeyEvent> events, Time now);

  [[nodiscard]] Drawing picture(Time now) const;
  [[nodiscard]] const JumpArcs& arcs();

  /// Ends the take and begins another.
  void restart(Time now);

  /// Call it in every frame. If the editor has changed, it ends the take and shows the start under
  /// the new tuning. The next take begins once no slider is `held`.
  void follow_editor(bool held, Time now);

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
  TuningEditor editor_;
  Takes takes_;
  FileWatch watch_;
  /// The last event of each key that is down, to carry into the next take.
  std::map<std::string, KeyEvent> held_;
  Setup setup_;
  /// Where `setup_` came from, as a take remembers it.
  Recipe recipe_;
  /// The editor's values when they were last tried.
  Params tried_;
  std::string problem_;
  /// The problem is the game's refusal of a setup, and not a file's fault.
  bool refused_ = false;
  std::uint64_t games_ = 0;
  Pose start_pose_;
  /// The latest pose that is on the floor, dead or finished. The jump arcs start from it.
  Pose last_floor_pose_;
  std::shared_ptr<Session> game_;
  std::optional<JumpForecast> forecast_;
  std::unique_ptr<Take> take_;
};

}  // namespace surefoot::viewer
