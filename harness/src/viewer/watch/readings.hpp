#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/replays/trace.hpp"
#include "viewer/watch/transport.hpp"

namespace surefoot::viewer::watch {

/// One field on one tick of two runs, as traces print it. It has no text in a run that lacks
/// the field or the tick.
struct FieldPair {
  std::string name{};
  std::optional<std::string> recorded{};
  std::optional<std::string> other{};
  bool is_number = false;
  bool differs = false;
};

/// The recorded run's fields, and then those that only `other` has.
[[nodiscard]] std::vector<FieldPair> pair_fields(const Trace& recorded, const Trace& other,
                                                 Tick tick);

}  // namespace surefoot::viewer::watch
