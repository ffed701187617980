// Binding a script's conditions to a game's fields.
#pragma once

#include <span>
#include <string>

#include "harness/engines/predicate.hpp"

namespace surefoot {

/// Lets the conditions of `intent` name the keys of `tuning`. A key that it lacks keeps the value
/// that an earlier call gave it, as an old golden may not know every key.
void set_scope(std::span<Expectation> intent, const Roles& roles, Params tuning);
/// The same, on a copy.
[[nodiscard]] std::vector<Expectation> with_scope(std::span<const Expectation> intent,
                                                  const Roles& roles, const Params& tuning);

/// Throws `Error` at its place for an unknown field, key or member, or a comparison that doesn't
/// suit the field's kind.
[[nodiscard]] Predicate bind_condition(const Expectation& expectation,
                                       std::span<const Field> fields);

/// The predicates that the expectation demands or forbids each by itself: `a and b` is two demands,
/// and `never a or b` two prohibitions.
[[nodiscard]] std::vector<Predicate> bind_parts(const Expectation& expectation,
                                                std::span<const Field> fields);

/// Whether `expectation` is about that flag, and is met only where the flag has that `value`.
[[nodiscard]] bool asks_for(const Expectation& expectation, const std::string& flag, bool value);

}  // namespace surefoot
