#include "harness/engines/remote/encoding.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace surefoot::remote {
namespace {

/// In the order of the enum.
constexpr std::array<std::string_view, 8> kComparisons{"", "=", "!=", "<", "<=", ">", ">=", "has"};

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

}  // namespace

Json exact(double number) { return fmt::format("{:016x}", std::bit_cast<std::uint64_t>(number)); }

Json exact(Vec2 point) { return Json::array({exact(point.x), exact(point.y)}); }

Json exact(const Rect& rect) {
  return Json::array({exact(rect.left), exact(rect.top), exact(rect.right), exact(rect.bottom)});
}

Json encode_comparison(Comparison comparison, double value, double tolerance) {
  if (comparison == Comparison::kIsSet) return encode_comparison(Comparison::kNotEqual, 0, 0);
  return {{"is", kComparisons.at(static_cast<std::size_t>(comparison))},
          {"value", exact(value)},
          {"tolerance", exact(tolerance)}};
}

Json encode_run(std::span<const Rollout> rollouts, std::size_t axes) {
  Json list = Json::array();
  for (const Rollout& rollout : rollouts) list.push_back(encode_rollout(rollout, axes));
  return {{"op", "run"}, {"rollouts", std::move(list)}};
}

Json encode_start(const Setup& setup, bool audit) {
  Json params = Json::object();
  for (const auto& [key, value] : setup.params) params[key] = exact(value);
  return {
      {"op", "start"}, {"params", params}, {"seed", std::to_string(setup.seed)}, {"audit", audit}};
}

}  // namespace surefoot::remote
