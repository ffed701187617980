#pragma once

// What all JSON documents write in the same way.

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "surefoot/core/params.hpp"
#include "surefoot/harness/repair.hpp"

namespace surefoot {

using Json = nlohmann::ordered_json;

/// A whole document. Bytes that aren't UTF-8, as a path may hold, become U+FFFD.
[[nodiscard]] inline std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Without a decimal point if it is whole; null for none.
[[nodiscard]] inline Json number_json(std::optional<double> value) {
  if (!value) return nullptr;
  const bool whole = *value == std::trunc(*value) && std::abs(*value) < 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

/// A number, a boolean or a choice's name.
[[nodiscard]] inline Json param_json(const ParamInfo& param, double value) {
  if (param.kind == ParamKind::kChoice) return format_param(param, value);
  return param.kind == ParamKind::kFlag ? Json(value != 0) : number_json(value);
}

[[nodiscard]] inline Json outcome_json(const OutcomeChange& change) {
  const auto value = [](const Reading& reading) {
    return reading.number ? number_json(reading.number) : Json(reading.text);
  };
  return {
      {"field", change.field}, {"before", value(change.before)}, {"after", value(change.after)}};
}

}  // namespace surefoot
