// Binding a script's conditions to a game's fields.
#pragma once

#include <span>
#include <string>

#include "harness/engines/predicate.hpp"

namespace surefoot {

/// Throws `Error` at `place` for an unknown field or member, or a comparison that doesn't suit the
/// field's kind.
[[nodiscard]] Predicate bind_condition(const Condition& condition, std::span<const Field> fields,
                                       const std::string& place);

/// Whether `expectation` is about that flag, and is met only where the flag has that `value`.
[[nodiscard]] bool asks_for(const Expectation& expectation, const std::string& flag, bool value);

}  // namespace surefoot
