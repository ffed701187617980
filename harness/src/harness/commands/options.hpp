#pragma once

// Options that several commands share.

#include <cstddef>
#include <cstdint>

#include "harness/report/markup.hpp"
#include "surefoot/harness/command.hpp"
#include "surefoot/harness/shard.hpp"

namespace surefoot {

/// `-j`, and its value: 0 stands for one thread on each core.
[[nodiscard]] Option jobs_option();
[[nodiscard]] std::size_t read_jobs(const Arguments& arguments);

/// `--budget`, and its value or the default.
[[nodiscard]] Option budget_option();
[[nodiscard]] std::uint64_t read_budget(const Arguments& arguments, const GameType& game);

/// `--min-slack`, and its value or 0.
[[nodiscard]] Option max_memory_option();
/// In bytes.
[[nodiscard]] std::size_t read_max_memory(const Arguments& arguments);

[[nodiscard]] Option button_option();
[[nodiscard]] Option max_tightening_option();
[[nodiscard]] std::optional<double> read_max_tightening(const Arguments& arguments);

[[nodiscard]] Option min_slack_option();
[[nodiscard]] std::uint64_t read_min_slack(const Arguments& arguments);

[[nodiscard]] Option shard_option();

/// The whole list if `--shard` isn't given. Throws `Error` unless it is `I/N` with I from 1 to N.
[[nodiscard]] Shard read_shard(const Arguments& arguments);

}  // namespace surefoot
