#pragma once

// Finding the part of a game that differs between two runs that should be equal.

#include <span>
#include <string>
#include <vector>

#include "harness/engines/remote/remote_engine.hpp"
#include "harness/engines/remote/replies.hpp"

namespace surefoot::remote {

/// Asks a game that was started with `audit`.
[[nodiscard]] Audit ask_for_audit(Connection& connection);

/// Plays `inputs` in a new process.
[[nodiscard]] Audit audit_run(const RemoteEngine& engine, const Setup& setup,
                              std::span<const Input> inputs);

/// Sentences for a report: what differs first, if anything does, and then the advice.
[[nodiscard]] std::vector<std::string> compare_audits(const Audit& a, const Audit& b);

}  // namespace surefoot::remote
