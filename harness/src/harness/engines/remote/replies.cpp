#include "harness/engines/remote/replies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "surefoot/core/text.hpp"

namespace surefoot::remote {
namespace {

using Texts = std::vector<std::string>;

// Each list is in the order of its enum.
constexpr std::array<std::string_view, 11> kLooks{"solid",     "one_way", "ice",      "ladder",
                                                  "hazard",    "goal",    "platform", "prop",
                                                  "character", "attack",  "guide"};
constexpr std::array<std::string_view, 4> kFieldKinds{"number", "flag", "choice", "set"};
constexpr std::array<std::string_view, 3> kParamKinds{"number", "integer", "flag"};

/// Gives `read(object[key])`, and names the key in its errors.
template <class Read>
auto required(const Json& object, const char* key, Read read) {
  if (!object.is_object()) {
    throw BadMessage(fmt::format("expected an object with '{}', not {}", key, object.type_name()));
  }
  if (!object.contains(key)) throw BadMessage(fmt::format("'{}' is missing", key));
  try {
    return read(object[key]);
  } catch (const Json::exception& error) {
    throw BadMessage(fmt::format("'{}': {}", key, cause_of(error)));
  }
}

template <class Value, class Read>
Value value_or(const Json& object, const char* key, Value absent, Read read) {
  return object.contains(key) ? required(object, key, read) : std::move(absent);
}

template <class Value>
Value value_or(const Json& object, const char* key, Value absent = {}) {
  return value_or(object, key, std::move(absent),
                  [](const Json& json) { return json.get<Value>(); });
}

std::string read_text(const Json& json) { return json.get<std::string>(); }

/// Calls `read` on each item of a list. Some languages can't tell an empty list from `{}`.
template <class Read>
void for_each_item(const Json& object, const char* key, Read read) {
  required(object, key, [&](const Json& list) {
    if (!list.is_array() && !list.empty()) throw BadMessage("it must be a list");
    for (const Json& item : list) read(item);
  });
}

bool is_integer_within(double number, double min, double max) {
  return number >= min && number <= max && number == std::trunc(number);
}

template <class Integer>
Integer read_integer(const Json& json, double min, double max) {
  const auto number = json.get<double>();
  if (is_integer_within(number, min, max)) return static_cast<Integer>(number);
  throw BadMessage(fmt::format("{} isn't an integer from {} to {}", number, min, max));
}

std::uint32_t read_count(const Json& json) {
  return read_integer<std::uint32_t>(json, 0, UINT32_MAX);
}

double read_exact(const Json& json) {
  if (json.is_boolean()) return json.get<bool>() ? 1 : 0;
  if (!json.is_string()) return json.get<double>();
  const auto& digits = json.get_ref<const std::string&>();
  std::uint64_t bits = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
  if (digits.size() != 16 || end != digits.data() + 16) {
    throw BadMessage(json.dump() + " is neither a number nor 16 hex digits");
  }
  return std::bit_cast<double>(bits);
}

/// A reader of one of `names`.
template <class Enum>
auto one_of(std::span<const std::string_view> names) {
  return [names](const Json& json) {
    const auto found = std::ranges::find(names, read_text(json));
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    throw BadMessage(fmt::format("{} is none of {}", json.dump(), fmt::join(names, ", ")));
  };
}

Roles read_roles(const Json& json) {
  if (!json.is_object() && !json.empty()) throw BadMessage("it must be an object");
  const auto role = [&](const char* name) { return value_or<std::string>(json, name); };
  return {.x = role("x"),
          .y = role("y"),
          .on_floor = role("on_floor"),
          .dead = role("dead"),
          .finished = role("finished"),
          .jump = role("jump"),
          .left = role("left"),
          .right = role("right")};
}

ParamInfo read_param(const Json& json, const std::function<std::string_view(std::string)>& keep) {
  ParamInfo param{
      .key = keep(lower_case(required(json, "key", read_text))),
      .kind = value_or(json, "kind", ParamKind::kNumber, one_of<ParamKind>(kParamKinds)),
      .unit = keep(value_or<std::string>(json, "unit")),
      .initial = required(json, "value", read_exact),
      .doc = keep(value_or<std::string>(json, "doc")),
      .place = keep(value_or<std::string>(json, "place"))};
  param.min = value_or(json, "min", param.min, read_exact);
  param.max = value_or(json, "max", param.max, read_exact);
  return param;
}

/// For a field that isn't a number.
double largest_cell(const Field& field) {
  if (field.kind == FieldKind::kFlag) return 1;
  if (field.kind == FieldKind::kChoice) return static_cast<double>(field.names.size()) - 1;
  return std::ldexp(1, static_cast<int>(field.names.size())) - 1;
}

void check_cells(std::span<const double> cells, std::span<const Field> fields) {
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const Field& field = fields[column];
    if (field.kind == FieldKind::kNumber) continue;
    const double largest = largest_cell(field);
    for (std::size_t i = column; i < cells.size(); i += fields.size()) {
      if (is_integer_within(cells[i], 0, largest)) continue;
      throw BadMessage(fmt::format("the {} '{}' is {}, but must be an integer from 0 to {}",
                                   kFieldKinds.at(static_cast<std::size_t>(field.kind)), field.name,
                                   cells[i], largest));
    }
  }
}

Input read_input(const Json& hold, const GameInfo& game) {
  const double all_buttons = std::ldexp(1, static_cast<int>(game.buttons.size())) - 1;
  Input input{.buttons = read_integer<std::uint32_t>(hold.at(1), 0, all_buttons)};
  for (std::size_t axis = 0; axis < game.axes.size() && axis + 2 < hold.size(); ++axis) {
    input.axes[axis] = read_integer<std::int16_t>(hold[axis + 2], -kAxisScale, kAxisScale);
  }
  return input;
}

std::vector<Vec2> read_points(const Json& json) {
  if (json.size() % 2 != 0) throw BadMessage("it must list an x and a y for each point");
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < json.size(); i += 2) {
    const Vec2 point{read_exact(json.at(i)), read_exact(json.at(i + 1))};
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) throw BadMessage("one isn't finite");
    points.push_back(point);
  }
  return points;
}

}  // namespace

Notices read_notices(const Json& json) {
  Notices notices;
  if (json.contains("warnings")) {
    for_each_item(json, "warnings",
                  [&](const Json& item) { notices.warnings.push_back(read_text(item)); });
  }
  if (!json.contains("error")) return notices;
  // Whatever else is wrong with an error, the user should see it.
  const Json& error = json["error"];
  notices.error = error.is_string() ? read_text(error) : error.dump();
  const Json tick = json.value("tick", Json());
  if (tick.is_number() && is_integer_within(tick.get<double>(), 0, UINT32_MAX)) {
    notices.tick = read_count(tick);
  }
  return notices;
}

Description read_description(const Json& json,
                             const std::function<std::string_view(std::string)>& keep) {
  const auto read_rate = [](const Json& rate) { return read_integer<int>(rate, 1, INT32_MAX); };
  Description description{.info = {.name = required(json, "name", read_text),
                                   .tick_rate = value_or(json, "tick_rate", 60, read_rate),
                                   .buttons = value_or<Texts>(json, "buttons"),
                                   .axes = value_or<Texts>(json, "axes"),
                                   .roles = value_or(json, "roles", Roles{}, read_roles),
                                   .independent = true,
                                   .engine_version = value_or<std::string>(json, "engine")}};
  if (json.contains("params")) {
    for_each_item(json, "params", [&](const Json& item) {
      const ParamInfo& param = description.info.params.emplace_back(read_param(item, keep));
      if (value_or(item, "derived", false)) description.derived_keys.insert(param.key);
    });
  }
  const auto features = value_or<Texts>(json, "features");
  description.features.insert(features.begin(), features.end());
  if (description.features.contains("snapshots")) {
    description.snapshot_bytes = std::max(1U, value_or(json, "snapshot_bytes", 1024U, read_count));
  }
  try {
    detail::check_game_info(description.info);
  } catch (const Error& error) {
    throw BadMessage(error.what());
  }
  return description;
}

Layer read_level_settings(const Json& json, const std::string& place) {
  Layer settings;
  if (!json.contains("params")) return settings;
  for_each_item(json, "params", [&](const Json& item) {
    std::string key = required(item, "key", read_text);
    std::string value = format_number(required(item, "value", read_exact));
    std::string own_place = value_or(item, "place", place);
    settings.push_back({std::move(key), std::move(value), std::move(own_place)});
  });
  return settings;
}

std::vector<Field> read_fields(const Json& json) {
  std::vector<Field> fields;
  Fields declare(fields);
  for_each_item(json, "fields", [&](const Json& field) {
    const std::string name = required(field, "name", read_text);
    const auto names = value_or<Texts>(field, "names");
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto kind = value_or(field, "kind", FieldKind::kNumber, one_of<FieldKind>(kFieldKinds));
    try {
      if (kind == FieldKind::kNumber) declare(name, 0.0);
      if (kind == FieldKind::kFlag) declare(name, false);
      if (kind == FieldKind::kChoice) declare.choice(name, 0, views);
      if (kind == FieldKind::kSet) declare.set(name, 0, views);
    } catch (const Error& error) {
      throw BadMessage(error.what());
    }
  });
  if (fields.empty()) throw BadMessage("it has no fields");
  return fields;
}

std::vector<double> read_rows(std::string_view data, std::span<const Field> fields,
                              std::size_t fewest, std::size_t most) {
  const std::size_t row_bytes = fields.size() * sizeof(double);
  const std::size_t rows = data.size() / row_bytes;
  if (rows < fewest || rows > most || data.size() % row_bytes != 0) {
    throw BadMessage(fmt::format("its data has {} bytes, but must be {}{} of {} bytes", data.size(),
                                 fewest == most ? "" : fmt::format("{} to ", fewest),
                                 most == 1 ? "1 row" : fmt::format("{} rows", most), row_bytes));
  }
  std::vector<double> cells = values_of<double>(data);
  check_cells(cells, fields);
  return cells;
}

std::vector<double> read_rollout(const Message& reply, const Rollout& rollout,
                                 std::span<const Field> fields) {
  if (rollout.columns.empty()) return {};
  const std::size_t most = rollout.inputs.size() + 1;
  // Only a tick can turn a condition.
  const std::size_t fewest = rollout.until.empty() ? most : std::min<std::size_t>(most, 2);
  return read_rows(reply.data, fields, fewest, most);
}

double read_seconds(const Json& json) {
  const double seconds = required(json, "seconds", read_exact);
  if (std::isfinite(seconds) && seconds >= 0) return seconds;
  throw BadMessage(fmt::format("'seconds' can't be {}", seconds));
}

LivePlay::Ticks read_ticks(const Message& message, std::span<const Field> fields,
                           const GameInfo& game) {
  std::vector<Hold> holds;
  std::size_t count = 0;
  if (message.json.contains("inputs")) {
    for_each_item(message.json, "inputs", [&](const Json& hold) {
      holds.push_back({read_count(hold.at(0)), read_input(hold, game)});
      count += holds.back().ticks;
    });
  }
  // The rows come first, as their size bounds the number of inputs.
  LivePlay::Ticks ticks{.rows = read_rows(message.data, fields, count, count)};
  for (const Hold& hold : holds) ticks.inputs.insert(ticks.inputs.end(), hold.ticks, hold.input);
  return ticks;
}

void read_figures(const Json& json, Drawing& drawing) {
  for_each_item(json, "figures", [&](const Json& item) {
    Figure& figure = drawing.figures.emplace_back();
    figure.look = required(item, "look", one_of<Look>(kLooks));
    figure.closed = value_or(item, "closed", true);
    figure.points = required(item, "points", read_points);
  });
}

std::string_view look_name(Look look) { return kLooks.at(static_cast<std::size_t>(look)); }

Audit read_audit(const Message& reply) {
  using Change = std::array<std::uint32_t, 3>;
  if (reply.data.size() % sizeof(Change) != 0) {
    throw BadMessage(fmt::format("its data must have {} bytes for each change", sizeof(Change)));
  }
  Audit audit{.advice = value_or<Texts>(reply.json, "advice")};
  Texts parts;
  for_each_item(reply.json, "parts", [&](const Json& item) { parts.push_back(read_text(item)); });
  for (const auto& [tick, part, hash] : values_of<Change>(reply.data)) {
    if (part >= parts.size()) throw BadMessage(fmt::format("'parts' has no index {}", part));
    audit.changes[parts[part]][tick] = hash;
  }
  return audit;
}

}  // namespace surefoot::remote
