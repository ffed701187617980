#pragma once

// Options that several commands share.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "surefoot/harness/command.hpp"
#include "surefoot/harness/shard.hpp"

namespace surefoot {

/// `-j`, and its value: 0 stands for one thread on each core.
[[nodiscard]] Option jobs_option();
[[nodiscard]] std::size_t read_jobs(const Arguments& arguments);

/// `--budget`, and its value or the default.
[[nodiscard]] Option budget_option();
[[nodiscard]] std::uint64_t read_budget(const Arguments& arguments);

/// `--min-slack`, and its value or 0.
[[nodiscard]] Option min_slack_option();
[[nodiscard]] std::uint64_t read_min_slack(const Arguments& arguments);

[[nodiscard]] Option shard_option();

/// The whole list if `--shard` isn't given. Throws `Error` unless it is `I/N` with I from 1 to N.
[[nodiscard]] Shard read_shard(const Arguments& arguments);

/// `word`, quoted if a shell would need that, for a command that a message suggests.
[[nodiscard]] std::string shell_word(std::string_view word);

}  // namespace surefoot
