#pragma once

// Ticks as links. Each leads to the tick that it names, in the run that it is a tick of.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "surefoot/harness/results.hpp"

namespace surefoot::html {

/// `tick 61`, which the script turns into a button that goes there.
[[nodiscard]] std::string tick_link(std::uint64_t tick);

/// A sentence as markup, with a link wherever it names one of `ticks`: as `tick 61`, or in
/// `ticks 61 to 70`.
[[nodiscard]] std::string with_links(std::string_view text,
                                     std::initializer_list<std::uint64_t> ticks);

/// Makes the links in `markup` lead to `run`. Without this they lead to today's.
[[nodiscard]] std::string in_run(std::string_view run, std::string_view markup);

/// The run whose ticks name edits and jumps: the recorded one, if it had today's inputs.
[[nodiscard]] std::string_view run_before_repair(const TestResult& result);

/// The run whose windows were measured: the repaired one, if there is one.
[[nodiscard]] std::string_view run_after_repair(const TestResult& result);

/// The run that a stuck or refused repair's place is taken from.
[[nodiscard]] std::string_view run_of(const Impasse& impasse, const TestResult& result);

/// Where an edit begins in the repaired run.
[[nodiscard]] std::uint64_t repaired_tick_of(const Repair& repair, const Edit& edit);

}  // namespace surefoot::html
