#pragma once

// What the commands that describe replays and tunings print in the same way.

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "surefoot/harness/command.hpp"

namespace surefoot {

/// Bytes that aren't UTF-8, as a path may hold, become U+FFFD.
void print_document(Context& context, const nlohmann::ordered_json& document);

/// A number, a boolean or a choice's name.
[[nodiscard]] nlohmann::ordered_json param_json(const ParamInfo& param, double value);

/// Without a decimal point if it is whole; null for none.
[[nodiscard]] nlohmann::ordered_json number_json(std::optional<double> value);

/// "90 ticks (1.50 s)".
[[nodiscard]] std::string describe_length(std::uint64_t ticks, int tick_rate);

/// Says that a replay was written, as `verb` ("Recorded") or, with `--json`, as a document.
void report_written(const Arguments& arguments, Context& context, const char* verb,
                    std::uint64_t ticks, int tick_rate);

}  // namespace surefoot
