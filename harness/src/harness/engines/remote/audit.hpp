#pragma once

// Finding the part of a game that differs between two runs that should be equal.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "harness/engines/remote/remote_engine.hpp"

namespace surefoot::remote {

struct Audit {
  /// For each part of the game, the hash of its state from each tick on which that changed.
  std::map<std::string, std::map<std::uint32_t, std::uint32_t>> changes{};
  /// The game's own list of likely causes, with remedies.
  std::vector<std::string> advice{};
};

/// Asks a game that was started with `audit`.
[[nodiscard]] Audit read_audit(Connection& connection);

/// Plays `inputs` in a new process.
[[nodiscard]] Audit audit_run(const RemoteEngine& engine, const Setup& setup,
                              std::span<const Input> inputs);

/// Sentences for a report: what differs first, if anything does, and then the advice.
[[nodiscard]] std::vector<std::string> compare_audits(const Audit& a, const Audit& b);

}  // namespace surefoot::remote
