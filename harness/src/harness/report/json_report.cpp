#include <array>
#include <cmath>

#include "harness/report/command_reports.hpp"
#include "harness/report/json.hpp"
#include "harness/report/search_report.hpp"
#include "surefoot/harness/report.hpp"

namespace surefoot {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// JSON has no NaN or infinity, so those are text, as choices and sets are.
Json json_of(const Reading& reading) {
  if (!reading.number || !std::isfinite(*reading.number)) return reading.text;
  // An integer would lose the sign of -0.
  return *reading.number == 0 && std::signbit(*reading.number) ? Json(-0.0)
                                                               : number_json(reading.number);
}

Json json_of(const FieldDifference& field) {
  return {{"field", field.field},
          {"expected", json_of(field.expected)},
          {"actual", json_of(field.actual)}};
}

Json json_of(const ValueChange& change) {
  return {{"key", change.key}, {"before", change.before}, {"after", change.after}};
}

Json json_of(const IntentFailure& failure) {
  const Expectation& expectation = failure.expectation;
  return {{"expect", expectation.text},
          {"place", expectation.place.empty() ? Json() : Json(expectation.place)},
          {"tick", failure.tick},
          {"actual", json_of(failure.actual)}};
}

Json json_of(const Edit& edit) {
  constexpr std::array kKinds{"move", "move_rest", "insert", "search", "rescale"};
  return {{"kind", kKinds.at(static_cast<std::size_t>(edit.kind))},
          {"tick", edit.tick},
          {"last_tick", edit.last_tick},
          {"ticks", edit.ticks},
          {"what", edit.what},
          {"text", format_edit(edit)}};
}

Json json_of(const Impasse& impasse) {
  const std::array<Json, 5> refusals{Json(), "repair_no", "limit", "no_destination", "pinned"};
  return {{"tick", impasse.tick},
          {"position", {impasse.position.x, impasse.position.y}},
          {"jump", or_null(impasse.jump)},
          {"refused", refusals.at(static_cast<std::size_t>(impasse.refusal))},
          {"limit", impasse.limit ? Json(impasse.limit->text) : Json()},
          {"place", impasse.limit ? Json(impasse.limit->place) : Json()}};
}

Json json_of(const Jump& jump) {
  return {{"tick", jump.tick},
          {"earliest", jump.window ? Json(jump.window->earliest) : Json()},
          {"latest", jump.window ? Json(jump.window->latest) : Json()}};
}

Json json_of(const JumpReport& jump) {
  Json json = json_of(jump.now);
  json["window"] = jump.now.window ? Json(jump.now.window->ticks()) : Json();
  json["window_before"] = jump.before ? Json(jump.before->ticks()) : Json();
  json["too_narrow"] = jump.too_narrow;
  json["too_tight"] = jump.too_tight;
  json["shrank"] = jump.shrank();
  json["recorded_tick"] = or_null(jump.recorded_tick);
  return json;
}

Json json_of(const OutcomeChange& change) { return outcome_json(change); }

template <class Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

Json json_of(const Divergence& divergence) {
  Json json{{"tick", divergence.tick}};
  json.update(json_of(divergence.fields.front()));
  json["fields"] = list_of(divergence.fields);
  json["held"] = or_null(divergence.held);
  return json;
}

Json json_of(const RunDiff& diff) {
  const auto& nan = diff.actual.nan;
  return {{"first_divergence", diff.divergence ? json_of(*diff.divergence) : Json()},
          {"changed", what_changed(diff)},
          {"tuning_changes", list_of(diff.changes.tuning)},
          {"ticks", diff.actual.ticks},
          {"died", or_null(diff.actual.fate.died)},
          {"end_distance", or_null(end_distance(diff))},
          {"nan", nan ? Json{{"tick", nan->tick}, {"field", nan->field}} : Json()}};
}

Json json_of(const Nondeterminism& proof) {
  Json json = json_of(proof.divergence);
  json["rewound_to"] = or_null(proof.rewound_to);
  if (!proof.hints.empty()) json["hints"] = proof.hints;
  return json;
}

Json json_of(const Repair& repair) {
  return {{"edits", list_of(repair.edits)},
          {"rerouted", repair.rerouted()},
          {"outcomes", list_of(repair.outcomes)},
          {"stuck", repair.impasse ? json_of(*repair.impasse) : Json()}};
}

Json json_of(const TestResult& result, bool allow_drift) {
  Json json{{"name", result.test.name},
            {"file", result.test.file().string()},
            {"verdict", verdict_name(result.verdict)},
            {"passed", passed(result, allow_drift)},
            {"updated", result.updated}};
  json.update(json_of(result.diff));
  json["failures"] = list_of(result.failures);
  json["witness"] = Json();
  json["searches"] = Json::array();
  for (const auto& search : result.searches) {
    json["searches"].push_back(search_json(*search));
    if (!search->holds && json["witness"].is_null())
      json["witness"] = json["searches"].back()["witness"];
  }
  json["breaks_alone"] = result.culprits ? list_of(*result.culprits) : Json();
  json.update(result.repair ? json_of(*result.repair) : json_of(Repair{}));
  json["presses"] = list_of(result.jumps);
  json["nondeterminism"] = result.nondeterminism ? json_of(*result.nondeterminism) : Json();
  json["error"] = result.verdict == Verdict::kError ? Json(result.error) : Json();
  return json;
}

}  // namespace

std::string results_json(std::span<const TestResult> results, bool allow_drift) {
  Json tests = Json::array();
  for (const TestResult& result : results) tests.push_back(json_of(result, allow_drift));
  return json_text({{"passed", exit_for(results, allow_drift) == Exit::kOk}, {"tests", tests}});
}

std::string repair_json(const Repair& repair) {
  Json json{{"repaired", !repair.impasse}};
  json.update(json_of(repair));
  json["ticks"] = repair.impasse ? Json() : Json(repair.inputs.size());
  json["ticks_spent"] = repair.ticks_spent;
  return json_text(json);
}

std::string slack_json(std::span<const Jump> jumps) {
  Json presses = Json::array();
  for (const Jump& jump : jumps) presses.push_back(json_of(jump));
  return json_text({{"presses", presses}});
}

std::string slack_json(std::span<const JumpReport> jumps) {
  return json_text({{"presses", list_of(std::vector(jumps.begin(), jumps.end()))}});
}

std::string diff_json(const RunDiff& diff) { return json_text(json_of(diff)); }

std::string solution_json(const Solution& solution, const std::string& output, int tick_rate) {
  return json_text({{"found", solution.found},
                    {"output", solution.found ? Json(output) : Json()},
                    {"ticks", solution.inputs.size()},
                    {"tick_rate", tick_rate},
                    {"end", {solution.end.x, solution.end.y}},
                    {"ticks_searched", solution.ticks_spent}});
}

}  // namespace surefoot
