#pragma once

// `.inputs` files: a header, lines of held keys, and expectations.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <memory>
#include "surefoot/replays/replay.hpp"

namespace surefoot {

enum class When : std::uint8_t { kNow, kNever, kEventually };

enum class Comparison : std::uint8_t {
  /// A bare flag: `expect on_floor`. `expect not on_floor` is `kEqual` with "0".
  kIsSet,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kHas,
};

/// A statement about a game's fields, as typed. Only those can tell whether it makes sense.
struct Condition {
  enum class Kind : std::uint8_t { kComparison, kInside, kNot, kAnd, kOr };

  std::string field{};
  Comparison comparison = Comparison::kIsSet;
  /// A number, a member's name, a field or a tuning key.
  std::string value{};
  double tolerance = 0;
  /// The members above are for `kComparison`, `area` is for `kInside`, and `terms` for the rest.
  Kind kind = Kind::kComparison;
  std::vector<Condition> terms{};
  Rect area{};
};

/// What a condition may refer to, besides fields.
struct ConditionScope {
  /// The fields that `inside` reads.
  std::string x = "x";
  std::string y = "y";
  Params tuning{};
};

struct Expectation {
  When when = When::kNow;
  Condition condition{};
  /// The end of the input line before it.
  std::uint64_t tick = 0;
  /// For messages: the words after `expect`, and "file:line".
  std::string text{};
  std::string place{};
  /// Null until the game and its tuning are known.
  std::shared_ptr<const ConditionScope> scope{};
};

/// An `expect` line about all that a player could do from its tick on, which a search decides.
struct SearchExpectation {
  enum class Kind : std::uint8_t { kUnreachable, kReachable, kEscapable };

  Kind kind = Kind::kEscapable;
  /// That of `kEscapable` has no condition.
  Expectation line{};
};

/// One input line.
struct Hold {
  std::uint64_t ticks = 0;
  Input input{};
  /// From 1.
  std::size_t line = 0;
};

struct Script {
  Recipe recipe{};
  std::vector<Hold> holds{};
  std::vector<Expectation> expectations{};
  /// The decoded file, so that an edit can keep its comments.
  std::string text{};
  /// False after `repair no`: the timing is what the test is about.
  bool repairable = true;
  /// The ticks of its `checkpoint` lines, at which a repair rejoins the recorded run.
  std::vector<std::uint64_t> checkpoints{};
  std::vector<SearchExpectation> searches{};
};

/// Throws `Error` at "path:line". `text` is decoded, and its paths are relative to `path`'s folder.
[[nodiscard]] Script parse_script(std::string text, const std::filesystem::path& path,
                                  const GameInfo& game);
[[nodiscard]] Script read_script(const std::filesystem::path& path, const GameInfo& game);

/// Returns the number of ticks. Throws `Error` at the line that passes 100 hours at `tick_rate`.
/// Call it once the tuning is known: parsing refuses only what is too long for every tuning.
std::uint64_t check_script_length(const Script& script, const std::filesystem::path& path,
                                  int tick_rate);

/// Whether decoded text has a `level` line, however wrong the rest is. That makes a script a test.
[[nodiscard]] bool names_a_level(std::string_view text);

/// Parts of a line: `right jump x=0.5`, and `y = 400 +- 0.25`. They throw `Error` at `place`.
[[nodiscard]] Input parse_input(std::string_view text, const Controls& controls,
                                const std::string& place);
[[nodiscard]] Condition parse_condition(std::string_view text, const std::string& place);

/// One input for each tick.
[[nodiscard]] std::vector<Input> expand(std::span<const Hold> holds);

/// Adds `inputs` to `holds`, one hold for each run of equal inputs.
void append_holds(std::vector<Hold>& holds, std::span<const Input> inputs);

/// What `parse_input` reads. Empty if nothing is held.
[[nodiscard]] std::string format_input(Input input, const Controls& controls);
[[nodiscard]] std::string format_holds(std::span<const Hold> holds, const Controls& controls);

/// The header lines of a script that will be saved at `path`.
[[nodiscard]] std::string format_script_header(const Recipe& recipe,
                                               const std::filesystem::path& path);

}  // namespace surefoot
