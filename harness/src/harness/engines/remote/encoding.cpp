#include "harness/engines/remote/encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace surefoot::remote {
namespace {

// Each list is in the order of its enum.
constexpr std::array<std::string_view, 11> kLooks{"solid",     "one_way", "ice",      "ladder",
                                                  "hazard",    "goal",    "platform", "prop",
                                                  "character", "attack",  "guide"};
constexpr std::array<std::string_view, 4> kFieldKinds{"number", "flag", "choice", "set"};
constexpr std::array<std::string_view, 3> kParamKinds{"number", "integer", "flag"};
constexpr std::array<std::string_view, 8> kComparisons{"", "=", "!=", "<", "<=", ">", ">=", "has"};

/// A word that isn't allowed is JSON of the wrong shape too.
class BadWord final : public Json::exception {
 public:
  explicit BadWord(const std::string& cause) : Json::exception(0, cause.c_str()) {}
};

template <class Enum>
Enum read_enum(const Json& json, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, json.get<std::string>());
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  throw BadWord(fmt::format("{} is none of {}", json.dump(), fmt::join(names, ", ")));
}

Json encode_inputs(std::span<const Input> inputs, std::size_t axes) {
  std::vector<Hold> holds;
  append_holds(holds, inputs);
  Json list = Json::array();
  for (const Hold& hold : holds) {
    Json& item = list.emplace_back(Json{hold.ticks, hold.input.buttons});
    for (std::size_t axis = 0; axis < axes; ++axis) item.push_back(hold.input.axes[axis]);
  }
  return list;
}

}  // namespace

Json exact(double number) { return fmt::format("{:016x}", std::bit_cast<std::uint64_t>(number)); }

Json exact(Vec2 point) { return Json::array({exact(point.x), exact(point.y)}); }

Json exact(const Rect& rect) {
  return Json::array({exact(rect.left), exact(rect.top), exact(rect.right), exact(rect.bottom)});
}

double read_exact(const Json& json) {
  if (json.is_boolean()) return json.get<bool>() ? 1 : 0;
  if (!json.is_string()) return json.get<double>();
  const auto& digits = json.get_ref<const std::string&>();
  std::uint64_t bits = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
  if (digits.size() != 16 || end != digits.data() + 16) {
    throw BadWord(json.dump() + " is neither a number nor 16 hex digits");
  }
  return std::bit_cast<double>(bits);
}

Json encode_comparison(Comparison comparison, double value, double tolerance) {
  if (comparison == Comparison::kIsSet) return encode_comparison(Comparison::kNotEqual, 0, 0);
  return {{"is", kComparisons.at(static_cast<std::size_t>(comparison))},
          {"value", exact(value)},
          {"tolerance", exact(tolerance)}};
}

Json encode_rollout(const Rollout& rollout, std::size_t axes) {
  Json json{{"inputs", encode_inputs(rollout.inputs, axes)}, {"rows", !rollout.columns.empty()}};
  if (rollout.from == Rollout::From::kFreshGame) json["from"] = "start";
  if (rollout.from == Rollout::From::kSnapshot) json["from"] = rollout.snapshot;
  if (rollout.keep) json["keep"] = *rollout.keep;
  for (const Predicate& stop : rollout.until) {
    Json condition = encode_comparison(stop.comparison, stop.value, stop.tolerance);
    condition["column"] = stop.column;
    json["until"].push_back(std::move(condition));
  }
  return json;
}

Json encode_start(const Setup& setup, bool audit) {
  Json params = Json::object();
  for (const auto& [key, value] : setup.params) params[key] = exact(value);
  return {
      {"op", "start"}, {"params", params}, {"seed", std::to_string(setup.seed)}, {"audit", audit}};
}

std::vector<Input> read_inputs(const Json& json, std::size_t most) {
  std::vector<Input> inputs;
  for (const Json& hold : json) {
    Input input{.buttons = hold.at(1).get<std::uint32_t>()};
    for (std::size_t axis = 0; axis < kMaxAxes && axis + 2 < hold.size(); ++axis) {
      input.axes[axis] = hold[axis + 2].get<std::int16_t>();
    }
    inputs.insert(inputs.end(), std::min(hold.at(0).get<std::size_t>(), most - inputs.size()),
                  input);
  }
  return inputs;
}

std::vector<Field> read_fields(const Json& json) {
  std::vector<Field> fields;
  Fields declare(fields);
  for (const Json& field : json) {
    const auto name = field.at("name").get<std::string>();
    const auto names = field.value("names", std::vector<std::string>{});
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto kind = read_enum<FieldKind>(field.value("kind", "number"), kFieldKinds);
    if (kind == FieldKind::kNumber) declare(name, 0.0);
    if (kind == FieldKind::kFlag) declare(name, false);
    if (kind == FieldKind::kChoice) declare.choice(name, 0, views);
    if (kind == FieldKind::kSet) declare.set(name, 0, views);
  }
  if (fields.empty()) throw BadWord("it has no fields");
  return fields;
}

void read_figures(const Json& json, Drawing& drawing) {
  for (const Json& item : json) {
    Figure& figure = drawing.figures.emplace_back();
    figure.look = read_enum<Look>(item.at("look"), kLooks);
    figure.closed = item.value("closed", true);
    const Json& points = item.at("points");
    for (std::size_t i = 0; i < points.size(); i += 2) {
      figure.points.push_back({read_exact(points.at(i)), read_exact(points.at(i + 1))});
    }
  }
}

ParamKind read_param_kind(const Json& json) { return read_enum<ParamKind>(json, kParamKinds); }

std::string_view look_name(Look look) { return kLooks.at(static_cast<std::size_t>(look)); }

}  // namespace surefoot::remote
