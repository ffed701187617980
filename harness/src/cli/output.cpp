#include "cli/output.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>
#include "harness/report/counted.hpp"

namespace surefoot {

void print_document(Context& context, const nlohmann::ordered_json& document) {
  context.out << document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

nlohmann::ordered_json param_json(const ParamInfo& param, double value) {
  if (param.kind == ParamKind::kChoice) return format_param(param, value);
  if (param.kind == ParamKind::kFlag) return value != 0;
  if (value == std::trunc(value) && std::abs(value) < 0x1p53) {
    return static_cast<std::int64_t>(value);
  }
  return value;
}

nlohmann::ordered_json number_json(std::optional<double> value) {
  return value ? param_json({}, *value) : nlohmann::ordered_json();
}

std::string describe_length(std::uint64_t ticks, int tick_rate) {
  return fmt::format("{} ({:.2f} s)", counted(ticks, "tick"),
                     static_cast<double>(ticks) / tick_rate);
}

void report_written(const Arguments& arguments, Context& context, const char* verb,
                    std::uint64_t ticks, int tick_rate) {
  const std::string output = arguments.text("--output");
  // There, a word more would damage the replay.
  if (output == "/dev/stdout") return;
  if (arguments.has("--json")) {
    print_document(context, {{"output", output}, {"ticks", ticks}, {"tick_rate", tick_rate}});
  } else {
    context.out << fmt::format("{} {} to {}\n", verb, describe_length(ticks, tick_rate), output);
  }
}

}  // namespace surefoot
