#include "surefoot/core/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr const char* kPlace = "the game's observe()";

bool is_index_below(double value, double limit) {
  return value >= 0 && value < limit && value == static_cast<std::uint32_t>(value);
}

std::string format_set(const Field& field, std::uint32_t mask) {
  std::string text;
  for (std::size_t bit = 0; bit < kMaxSetMembers; ++bit) {
    if (((mask >> bit) & 1U) == 0) continue;
    if (!text.empty()) text += '|';
    text += bit < field.names.size() ? field.names[bit] : fmt::format("bit{}", bit);
  }
  return text;
}

}  // namespace

std::string format_value(const Field& field, double value) {
  if (field.kind == FieldKind::kChoice &&
      is_index_below(value, static_cast<double>(field.names.size()))) {
    return field.names[static_cast<std::size_t>(value)];
  }
  if (field.kind == FieldKind::kSet && is_index_below(value, 0x1p32)) {
    return format_set(field, static_cast<std::uint32_t>(value));
  }
  return format_number(value);
}

void Fields::declare(std::vector<Field>* columns, std::string_view name, FieldKind kind,
                     std::span<const std::string_view> names) {
  if (columns == nullptr) refuse_changed_list();
  if (name.empty()) throw Error(kPlace, "a field has no name; give it one");
  if (std::any_of(columns->begin(), columns->end(),
                  [&](const Field& field) { return field.name == name; })) {
    throw Error(kPlace, fmt::format("two fields are called '{}'; rename one", name));
  }
  if (columns->size() == kMaxFields) {
    throw Error(kPlace, fmt::format("'{}' is past the limit of {} fields", name, kMaxFields));
  }
  if (kind == FieldKind::kSet && names.size() > kMaxSetMembers) {
    throw Error(kPlace, fmt::format("the set '{}' is past the limit of {} members; split it", name,
                                    kMaxSetMembers));
  }
  columns->push_back({std::string(name), kind, {names.begin(), names.end()}});
}

void Fields::refuse_inexact(std::string_view name) {
  throw Error(kPlace, fmt::format("'{}' is past 2^53, where a field would drop bits; report its "
                                  "high and low halves as two fields",
                                  name));
}

void Fields::refuse_changed_list() {
  throw Error(kPlace, "the list of fields changed; report the same fields on every tick");
}

}  // namespace surefoot
