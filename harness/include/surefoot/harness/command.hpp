// Not for users to include: `cli/main.hpp` brings it.
#pragma once

// What a command is. Modules describe theirs as plain data, so that only `cli` needs a parser.

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/core/any_game.hpp"
#include "surefoot/replays/recipe.hpp"

namespace surefoot {

enum class Exit : std::uint8_t { kOk = 0, kNo = 1, kBadInput = 2 };

enum class Arity : std::uint8_t { kFlag, kOptional, kRequired, kAny, kOneOrMore };

struct Option {
  /// `--output`, or in capitals for a positional argument: `REPLAY`.
  std::string name{};
  Arity arity = Arity::kOptional;
  /// What the help calls the value: `FILE`.
  std::string value_name{};
  std::string help{};
  /// `-o`, or empty.
  std::string short_name{};
};

/// What the user gave, by `Option::name`.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> values{};

  [[nodiscard]] bool has(std::string_view name) const;
  /// The last value, or empty.
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  /// Throws `Error` naming the option unless it is a whole number from `min` to `max`.
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view name, std::uint64_t min,
                                                   std::uint64_t max) const;
};

/// Where a command runs.
struct Context {
  const GameType& game;
  /// The executable's name, for the commands that messages suggest.
  std::string program;
  /// Results.
  std::ostream& out;
  /// Warnings and progress.
  std::ostream& err;
  /// `out` is a terminal, and `NO_COLOR` isn't set.
  bool colour = false;
  /// `err` is a terminal.
  bool progress = false;
  /// The game that a file belongs to. If this is empty, that is always `game`.
  std::function<const GameType&(const std::filesystem::path&)> game_for{};
};

struct Command {
  std::string name{};
  std::string summary{};
  /// Without the program's name: `verify run.replay --rewind`.
  std::string example{};
  std::vector<Option> options{};
  /// Throws `Error` for bad usage or bad input.
  std::function<Exit(const Arguments&, Context&)> run{};
  /// Where a project names a game of its own, the command gets that and not the executable's.
  bool plays_project = true;
};

/// `options`, and `--tuning`, `--set`, `--spawn`, `--goal` and `--seed` unless it has them.
[[nodiscard]] std::vector<Option> with_overrides(std::vector<Option> options);

/// Reads those five; of several `--tuning`s, the last.
[[nodiscard]] Recipe read_overrides(const Arguments& arguments);

[[nodiscard]] Option json_option();
[[nodiscard]] Option output_option(Arity arity, std::string value_name, std::string help);

void print_warnings(Context& context, const Warnings& warnings);

}  // namespace surefoot
