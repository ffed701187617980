#pragma once

// Trying one press of the jump button at other ticks.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "harness/run/cursor.hpp"
#include "harness/search/goal.hpp"

namespace surefoot {

struct Ground {
  /// If the game tells its stretches of ground apart, and has snapshots.
  std::optional<std::uint64_t> id{};
  double height = 0;
};

struct Landing {
  /// Of the input that led to it.
  std::size_t index = 0;
  /// Absent if the run finished first.
  std::optional<Ground> ground{};
  Vec2 position{};
  /// For another button than the jump: the values of the fields that must be kept.
  std::vector<double> kept{};
};

struct Flight {
  bool took_off = false;
  std::optional<Landing> landing{};
};

/// By how many ticks a press may come sooner, and later.
struct Margins {
  std::size_t early = 0;
  std::size_t late = 0;

  [[nodiscard]] std::size_t ticks() const { return early + 1 + late; }
  [[nodiscard]] std::size_t margin() const { return early < late ? early : late; }
};

class JumpProbe {
 public:
  /// Past this many ticks after its press, a jump has failed.
  static constexpr std::size_t kLongestFlight = 1200;

  /// `inputs` follow the cursor's state, and a press starts at `inputs[press]`. Past their end the
  /// last is held on, without the jump button. The probe leaves the cursor somewhere, and marked.
  JumpProbe(Cursor& cursor, std::span<const Input> inputs, std::size_t press);

  /// The press is of `button`, which needn't take off. It is judged where the run next stands or,
  /// if it is made `on_floor`, half a second later. The fields in `kept` must then be the same too.
  void measure_other_button(std::size_t button, bool on_floor, std::span<const std::size_t> kept);

  /// Whether the run goes any differently without the press.
  [[nodiscard]] bool has_an_effect();

  /// Of the press where it is.
  [[nodiscard]] Flight flight() { return fly(press_, nullptr); }

  /// Looks at most `reach` ticks each way. Absent if the press, where it is, misses `target`.
  /// Without snapshots, far ticks are tried in steps, and a short miss among them may be passed
  /// over.
  [[nodiscard]] std::optional<Margins> room(
      const Landing& target, std::size_t reach = std::numeric_limits<std::size_t>::max());

 private:
  /// To the first landing or, given a target, to the first there.
  Flight fly(std::size_t press, const Landing* target);
  Flight settle(std::size_t press, const Landing* target);
  void find_neighbours();
  /// How many ticks, up to `most`, the press can move to one side.
  std::size_t margin(const Landing& target, int side, std::size_t most);
  /// Plays on from `inputs_[index]` with the press moved, for one batch or up to a stop.
  RolloutRows play_on(std::size_t index, std::size_t press);
  [[nodiscard]] Ground ground_at(Vec2 position);
  /// Leaves the cursor before `inputs_[index]`, having skipped the press.
  void walk_to(std::size_t index);
  void walk(std::size_t from, std::size_t to);
  [[nodiscard]] Input without_press(std::size_t index) const;

  Cursor& cursor_;
  Goal goal_;
  /// Death, the finish and a landing.
  std::vector<Predicate> stops_;
  std::size_t button_;
  std::span<const Input> inputs_;
  std::size_t press_;
  std::size_t hold_ = 0;
  std::size_t first_allowed_ = 0;
  std::size_t next_press_ = 0;
  /// For another button than the jump: the first input after which the run may be judged.
  std::optional<std::size_t> settled_;
  std::span<const std::size_t> kept_;
  /// At even intervals along the run without the press.
  std::vector<Cursor::Mark> checkpoints_;
};

}  // namespace surefoot
