#pragma once

// Writing requests.

#include <span>

#include "harness/engines/remote/message.hpp"
#include "harness/engines/session.hpp"

namespace surefoot::remote {

/// A number by its bits.
[[nodiscard]] Json exact(double number);
[[nodiscard]] Json exact(Vec2 point);
[[nodiscard]] Json exact(const Rect& rect);

/// The keys `is`, `value` and `tolerance`.
[[nodiscard]] Json encode_comparison(Comparison comparison, double value, double tolerance);
[[nodiscard]] Json encode_run(std::span<const Rollout> rollouts, std::size_t axes);
[[nodiscard]] Json encode_start(const Setup& setup, bool audit);

}  // namespace surefoot::remote
