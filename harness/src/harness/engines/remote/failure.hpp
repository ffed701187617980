#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "surefoot/core/error.hpp"

namespace surefoot::remote {

/// How a process of a game failed.
struct Failure {
  enum class Kind : std::uint8_t { kSentError, kEnded, kHung, kBrokeProtocol };

  Kind kind = Kind::kSentError;
  /// The settings' file.
  std::string place{};
  /// The request that it was answering, or empty before the first.
  std::string op{};
  /// What happened, with the game's own words.
  std::string cause{};
  /// As the game told it.
  std::optional<std::uint64_t> tick{};
};

class GameError : public Error {
 public:
  /// `moment` stands before the cause: "at tick 17". It may be empty.
  GameError(Failure failure, const std::string& moment)
      // A message about a setting starts with its own place.
      : Error(failure.cause.starts_with(failure.place) ? "" : failure.place,
              moment.empty() ? failure.cause : moment + ", " + failure.cause),
        failure_(std::move(failure)) {}

  [[nodiscard]] const Failure& failure() const { return failure_; }

 private:
  Failure failure_;
};

/// A failure that a new process has shown again, so that it needs no other try.
class ConfirmedError final : public GameError {
 public:
  using GameError::GameError;
};

// The moments of an error. None holds a comma.

[[nodiscard]] std::string at_tick(std::uint64_t tick);
[[nodiscard]] std::string after_tick(std::uint64_t tick);
/// For a failure that didn't come again.
[[nodiscard]] std::string in_ticks(std::uint64_t first, std::uint64_t last);
/// For a run that was spared the wait for another hang.
inline constexpr const char* kNotRun = "not run because in an earlier run";

/// The moment that `text` starts with, or nothing.
[[nodiscard]] std::string_view moment_of(std::string_view text);

}  // namespace surefoot::remote
