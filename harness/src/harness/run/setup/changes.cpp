#include "surefoot/harness/changes.hpp"

#include <bit>

#include "core/frozen_bytes.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {
namespace {

/// `param` is null for a key that today's game doesn't know.
std::optional<double> value_in(const Params& params, const std::string& key,
                               const ParamInfo* param) {
  if (const auto found = params.find(key); found != params.end()) return found->second;
  if (param == nullptr) return std::nullopt;
  return param->absent.value_or(param->initial);
}

bool same_bits(std::optional<double> a, std::optional<double> b) {
  return a && b && std::bit_cast<std::uint64_t>(*a) == std::bit_cast<std::uint64_t>(*b);
}

std::string show(const ParamInfo* param, std::optional<double> value) {
  if (!value) return "(none)";
  return param != nullptr ? format_param(*param, *value) : format_number(*value);
}

/// The keys that one side lacks, or that have other bits there.
Params differing_entries(const Params& before, const Params& after) {
  Params entries = before;
  for (const auto& [key, value] : after) {
    const auto [entry, is_new] = entries.emplace(key, value);
    if (!is_new && same_bits(entry->second, value)) entries.erase(entry);
  }
  return entries;
}

}  // namespace

SetupChanges setup_changes(const GameInfo& game, const Setup& before, const Setup& after) {
  SetupChanges changes{.level = !same_bytes(before.level, after.level)};
  for (const auto& entry : differing_entries(before.params, after.params)) {
    const std::string& key = entry.first;
    const ParamInfo* param = find_param(game, key);
    const auto old_value = value_in(before.params, key, param);
    const auto new_value = value_in(after.params, key, param);
    if (same_bits(old_value, new_value)) continue;
    changes.tuning.push_back({key, show(param, old_value), show(param, new_value)});
  }
  if (before.seed != after.seed) {
    changes.tuning.push_back({"seed", std::to_string(before.seed), std::to_string(after.seed)});
  }
  if (before.revision != after.revision) {
    changes.revision = {"behaviour revision", std::to_string(before.revision),
                        std::to_string(after.revision)};
  }
  return changes;
}

}  // namespace surefoot
