// Not for users to include: `harness/sweep.hpp` brings it.
#pragma once

// Editing a run's timing until its intent holds again.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/harness/changes.hpp"
#include "surefoot/harness/divergence.hpp"
#include "surefoot/harness/solve.hpp"
#include "surefoot/replays/script.hpp"

namespace surefoot {

struct RepairOptions {
  /// The same inputs while they still worked: the route to keep. May be null.
  const Trace* recorded = nullptr;
  std::uint64_t budget = kDefaultBudget;
  /// Tries to give each jump a window of at least this many ticks.
  std::uint64_t min_slack = 0;
  Progress progress{};
  /// See `Script::repairable`. If false, a run whose intent fails is refused.
  bool repairable = true;
  std::size_t max_bytes = kDefaultSearchBytes;
  /// See `Script::checkpoints`. They aren't copied.
  std::span<const std::uint64_t> checkpoints{};
  /// The setup of `recorded`. May be null.
  const Setup* recorded_setup = nullptr;
  /// The rate that the inputs were made for. If it is neither 0 nor today's, they are rescaled.
  int recorded_tick_rate = 0;
};

struct Edit {
  enum class Kind : std::uint8_t {
    /// A change of input comes `ticks` later, or sooner if negative. A jump takes its release
    /// along.
    kMove,
    /// The same, and all that follows moves with it.
    kMoveRest,
    /// `what`, which may be nothing, is first held for `ticks`.
    kInsert,
    /// The inputs up to `last_tick` were searched afresh, and now take `ticks`.
    kSearch,
    /// Every hold was fitted to another tick rate, which `what` names. The run then took `ticks`.
    kRescale,
  };

  Kind kind = Kind::kMove;
  /// In the recorded run.
  std::uint64_t tick = 0;
  std::uint64_t last_tick = 0;
  std::int64_t ticks = 0;
  /// What is moved: `jump`, `release of right`. For a search, how the number of jumps changed.
  std::string what{};
};

/// `jump at tick 212: 3 ticks later`.
[[nodiscard]] std::string format_edit(const Edit& edit);

/// Why no repair may be made, whether or not a search could find one.
enum class Refusal : std::uint8_t {
  kNone,
  /// The script says `repair no`.
  kTimingIsTheSubject,
  /// The run gets past `Impasse::limit`, so that only falling short would meet the intent.
  kPassesALimit,
  /// Neither the intent nor a recording says where the run must get, so doing less would meet it.
  kNoDestination,
  /// `Impasse::limit` asks for an exact number, which the retune itself has changed.
  kPinsANumber,
};

/// How far the best attempt got or, for a refusal, where the run goes wrong.
struct Impasse {
  /// In the recorded run. Without a refusal, the position is that run's too.
  std::uint64_t tick = 0;
  Vec2 position{};
  /// The tick of the jump that nothing got past, if it is a jump.
  std::optional<std::uint64_t> jump{};
  Refusal refusal = Refusal::kNone;
  std::optional<Expectation> limit{};
  /// For `kPinsANumber`: what the field is now, and the tuning value that it follows, if one does.
  Reading actual{};
  std::optional<ValueChange> retuned{};
};

/// Something that a run ends with, such as health or coins.
struct OutcomeChange {
  std::string field{};
  Reading before{};
  Reading after{};
};

struct Repair {
  /// If present, no repair was found, and the lists are empty.
  std::optional<Impasse> impasse{};
  std::vector<Input> inputs{};
  /// For each input, the index of the recorded one that it stands for. They never decrease.
  std::vector<std::size_t> origins{};
  std::vector<Edit> edits{};
  std::uint64_t ticks_spent = 0;
  /// Those in which it couldn't be made to end as the recorded run did.
  std::vector<OutcomeChange> outcomes{};

  /// The repaired run's tick that stands for the end of that recorded tick.
  [[nodiscard]] std::uint64_t tick_for(std::uint64_t recorded_tick) const;
  /// Part of the run was searched afresh: it takes a new route, and not only new timing.
  [[nodiscard]] bool rerouted() const;
};

/// Finds small edits after which `intent` holds on `setup`, checked on a fresh game. Inputs that
/// meet it already come back as they are. Throws `Error` if the game names no position fields.
[[nodiscard]] Repair repair_run(const GameType& game, const Setup& setup,
                                std::span<const Input> inputs, std::span<const Expectation> intent,
                                const RepairOptions& options = {});

/// Takes a run that finishes alive, such as `solve` finds, and moves its jumps in from the edges of
/// their windows where that can be done within `budget` ticks. No hold is cut to under 4 ticks.
[[nodiscard]] std::vector<Input> with_centred_jumps(const GameType& game, const Setup& setup,
                                                    std::span<const Input> inputs,
                                                    std::uint64_t budget);

/// The text of a script whose inputs were repaired. Only input lines change.
[[nodiscard]] std::string repaired_script(const Script& script, const Repair& repair,
                                          const Controls& controls);

}  // namespace surefoot
