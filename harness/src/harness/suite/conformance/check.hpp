#pragma once

// What the checks share. They don't know the game's rules, so they compare the client with itself:
// most play one reference run again in another way.

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "harness/engines/remote/remote_engine.hpp"

namespace surefoot::conformance {

using Cells = std::vector<double>;

/// A check throws this with what came, if that isn't what it expects.
struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Or this, if it can show nothing about this game.
struct NotApplicable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The client under test. The first checks fill in the members after `level_path`.
struct Subject {
  static constexpr std::size_t kTicks = 240;

  remote::RemoteEngine& engine;
  std::filesystem::path level_path{};
  Setup setup{};
  std::vector<Field> fields{};
  std::vector<std::size_t> columns{};
  /// The reference run: `kTicks` inputs, and the rows from tick 0 on.
  std::vector<Input> inputs{};
  Cells cells{};

  /// The rollout that plays the reference run from tick `from` to tick `to`, with rows.
  [[nodiscard]] Rollout part(std::size_t from, std::size_t to) const;
  /// The rows of those ticks, both included.
  [[nodiscard]] std::span<const double> rows(std::size_t from, std::size_t to) const;
  /// Throws `Mismatch` unless `got` has the bits of `expected`, whose first row is of tick `from`.
  /// `when` opens its message.
  void expect_same(std::span<const double> expected, std::span<const double> got, std::size_t from,
                   std::string_view when) const;
};

/// A new process of the client.
class Client {
 public:
  explicit Client(const Subject& subject)
      : subject_(subject), connection_(subject.engine.program()) {}
  /// With a game started.
  Client(const Subject& subject, const Setup& setup) : Client(subject) { start(setup); }

  [[nodiscard]] remote::Connection& connection() { return connection_; }
  void start(const Setup& setup, bool audit = false);
  [[nodiscard]] remote::Json request(std::span<const Rollout> rollouts) const;
  [[nodiscard]] Cells receive(const Rollout& rollout);
  Cells play(const Rollout& rollout);
  /// Plays the reference run from tick `from`, where the game should be, and expects its rows.
  void expect_part(std::size_t from, std::size_t to, std::string_view when);

 private:
  const Subject& subject_;
  remote::Connection connection_;
};

[[nodiscard]] bool same_bits(std::span<const double> a, std::span<const double> b);

struct Check {
  const char* name;
  const char* section;
  const char* expected;
  void (*run)(Subject&);
  /// The feature that it is about, or empty.
  std::string_view feature{};
};

/// Each needs those before it to have passed, and all the others need these.
[[nodiscard]] std::vector<Check> basic_checks();
[[nodiscard]] std::vector<Check> message_checks();
[[nodiscard]] std::vector<Check> run_checks();
[[nodiscard]] std::vector<Check> until_checks();
[[nodiscard]] std::vector<Check> feature_checks();

}  // namespace surefoot::conformance
