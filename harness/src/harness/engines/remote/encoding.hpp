#pragma once

// The protocol's spelling of the game contract's types. Readers throw `Json::exception` for JSON of
// the wrong shape.

#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "harness/engines/remote/program.hpp"
#include "harness/engines/session.hpp"

namespace surefoot::remote {

/// The whole values in a message's data.
template <class Value>
[[nodiscard]] std::vector<Value> values_of(std::string_view data) {
  static_assert(std::endian::native == std::endian::little);
  std::vector<Value> values(data.size() / sizeof(Value));
  if (!values.empty()) std::memcpy(values.data(), data.data(), values.size() * sizeof(Value));
  return values;
}

/// A number by its bits.
[[nodiscard]] Json exact(double number);
[[nodiscard]] Json exact(Vec2 point);
[[nodiscard]] Json exact(const Rect& rect);
[[nodiscard]] double read_exact(const Json& json);

/// The keys `is`, `value` and `tolerance`.
[[nodiscard]] Json encode_comparison(Comparison comparison, double value, double tolerance);
[[nodiscard]] Json encode_rollout(const Rollout& rollout, std::size_t axes);
[[nodiscard]] Json encode_start(const Setup& setup, bool audit);

/// At most `most` ticks are read.
[[nodiscard]] std::vector<Input> read_inputs(const Json& json, std::size_t most);
/// Throws `Error` for an empty or repeated name too.
[[nodiscard]] std::vector<Field> read_fields(const Json& json);
void read_figures(const Json& json, Drawing& drawing);
[[nodiscard]] ParamKind read_param_kind(const Json& json);

/// As the protocol calls it.
[[nodiscard]] std::string_view look_name(Look look);

}  // namespace surefoot::remote
