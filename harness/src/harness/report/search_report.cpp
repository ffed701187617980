#include "harness/report/search_report.hpp"

#include <fmt/core.h>

#include <array>
#include <sstream>

#include "harness/engines/bounds.hpp"
#include "harness/report/counted.hpp"

namespace surefoot {
namespace {

/// A longer route is in the JSON.
constexpr std::size_t kMostLinesShown = 24;

std::string describe_point(Vec2 point) {
  return fmt::format("{:.0f},{:.0f}", std::round(point.x) + 0.0, std::round(point.y) + 0.0);
}

std::string indented_route(const Finding& finding, const Controls& controls) {
  std::istringstream lines(input_lines(finding, controls));
  std::string text;
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (++count <= kMostLinesShown) text += "    " + line + '\n';
  }
  if (count <= kMostLinesShown) return text;
  return text + fmt::format("    ... {} more (--json has them all)\n", count - kMostLinesShown);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return count == 0 ? fmt::format("no {}", noun) : counted(count, noun);
}

Json coverage_json(const Coverage& coverage) {
  const std::array<Json, 3> limits{Json(), "budget", "memory"};
  return {{"complete", coverage.is_complete()},
          {"stopped_by", limits.at(static_cast<std::size_t>(coverage.limit))},
          {"cell_size", number_json(coverage.cell_size)},
          {"places", coverage.places},
          {"ticks_searched", coverage.ticks},
          {"reaches_goal", coverage.reaches_goal}};
}

Json findings_json(const std::vector<Finding>& findings, const Controls& controls) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    const Rect area = bounds_around(finding.ground.empty() ? std::span(finding.path).last(1)
                                                           : std::span(finding.ground));
    list.push_back({{"x", finding.position().x},
                    {"y", finding.position().y},
                    {"area", {area.left, area.top, area.width(), area.height()}},
                    {"endless_fall", finding.is_endless_fall},
                    {"ticks", finding.inputs.size()},
                    {"inputs", input_lines(finding, controls)}});
  }
  return list;
}

std::string what_was_found(const SearchReport& report) {
  const Exploration& found = report.exploration;
  if (found.has_ended) {
    return fmt::format(
        "the player is dead or has finished by tick {}, so there is nothing to search",
        report.expectation.line.tick);
  }
  if (found.witness) {
    return fmt::format("it comes true at tick {}, at {}", found.witness->inputs.size(),
                       describe_point(found.witness->position()));
  }
  if (!found.traps.empty()) {
    return fmt::format("{}, {}{}", counted(found.traps.size(), "trap"),
                       found.traps.size() > 1 ? "the first " : "",
                       describe_place(found.traps.front()));
  }
  return fmt::format(
      "{} was found{}",
      report.expectation.kind == SearchExpectation::Kind::kEscapable ? "no trap" : "no way",
      found.is_complete() ? "" : " before the search was cut short");
}

}  // namespace

std::vector<NamedFinding> named_findings(const Exploration& exploration) {
  std::vector<NamedFinding> named;
  const auto add = [&](std::string_view kind, const std::vector<Finding>& findings) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      named.push_back({kind, fmt::format("{}-{}", kind, i + 1), &findings[i]});
    }
  };
  add("trap", exploration.traps);
  add("gained", exploration.gained);
  add("lost", exploration.lost);
  return named;
}

std::string describe_place(const Finding& finding) {
  const std::string place = "at " + describe_point(finding.position());
  if (finding.ground.empty())
    return finding.is_endless_fall ? place + ", in a fall that never ends" : place;
  const Rect area = bounds_around(finding.ground);
  return fmt::format("{}, on the ground from x {:.0f} to {:.0f}", place, area.left, area.right);
}

std::string input_lines(const Finding& finding, const Controls& controls) {
  std::vector<Hold> holds;
  append_holds(holds, finding.inputs);
  return format_holds(holds, controls);
}

std::string describe_coverage(const Coverage& coverage) {
  constexpr std::array kEndings{
      "every place had its attempts, which is no proof that nothing was missed",
      "then the budget ran out, so the map is incomplete. A larger --budget searches further",
      "then memory was full, so the map is incomplete. A larger --max-memory searches further"};
  return fmt::format("{}, in cells of {} px, over {}; {}", counted(coverage.places, "place"),
                     coverage.cell_size, counted(coverage.ticks, "tick"),
                     kEndings.at(static_cast<std::size_t>(coverage.limit)));
}

std::string exploration_text(const Exploration& exploration, const Controls& controls,
                             const std::string& level, const std::string& against) {
  const auto goal = [](const Coverage& coverage) {
    return coverage.reaches_goal ? "the goal can be reached" : "no way to the goal was found";
  };
  std::string text =
      fmt::format("{}: {} found{}; {}\n", level, count_of(exploration.traps.size(), "trap"),
                  exploration.coverage.is_complete() ? "" : " on an incomplete map",
                  goal(exploration.coverage));
  if (const auto& other = exploration.against) {
    text += fmt::format(
        "against {}: {} gained, {} lost{}; there, {}\n", against,
        count_of(exploration.gained.size(), "place"), count_of(exploration.lost.size(), "place"),
        exploration.is_complete() ? "" : ", or perhaps only not yet searched", goal(*other));
  }
  for (const auto& [kind, name, finding] : named_findings(exploration)) {
    text +=
        fmt::format("\n{} {}, after {}{}:\n{}", name, describe_place(*finding),
                    counted(finding->inputs.size(), "tick"),
                    kind == "lost" ? " under " + against : "", indented_route(*finding, controls));
  }
  text += fmt::format("\nSearched {}.\n", describe_coverage(exploration.coverage));
  if (const auto& other = exploration.against) {
    text += fmt::format("Under {}: {}.\n", against, describe_coverage(*other));
  }
  return text;
}

Json exploration_json(const Exploration& exploration, const Controls& controls) {
  Json json = coverage_json(exploration.coverage);
  json["complete"] = exploration.is_complete();
  json["ground_cells"] = exploration.ground.size();
  json["traps"] = findings_json(exploration.traps, controls);
  json["gained"] = findings_json(exploration.gained, controls);
  json["lost"] = findings_json(exploration.lost, controls);
  json["against"] = exploration.against ? coverage_json(*exploration.against) : Json();
  return json;
}

std::string brief_search(const SearchReport& report) {
  return fmt::format("'expect {}' {}: {}", report.expectation.line.text,
                     report.holds ? "passed" : "failed", what_was_found(report));
}

std::string describe_search(const SearchReport& report) {
  const std::string text =
      fmt::format("  {}: {}", report.expectation.line.place, brief_search(report));
  const Finding* evidence = report.evidence();
  if (report.exploration.has_ended ||
      (evidence != nullptr && (report.holds || evidence->inputs.empty()))) {
    return text + '\n';
  }
  if (evidence == nullptr) {
    return fmt::format("{}\n    searched {}\n", text,
                       describe_coverage(report.exploration.coverage));
  }
  const std::string route = text + "; from tick 0:\n" + indented_route(*evidence, report.controls);
  if (report.exploration.witness) return route;
  return fmt::format("{}    searched {}\n", route, describe_coverage(report.exploration.coverage));
}

Json search_json(const SearchReport& report) {
  const Expectation& line = report.expectation.line;
  const Finding* evidence = report.evidence();
  Json json{
      {"expect", line.text},
      {"place", line.place},
      {"tick", line.tick},
      {"passed", report.holds},
      {"witness", evidence != nullptr ? Json(input_lines(*evidence, report.controls)) : Json()},
      {"traps", findings_json(report.exploration.traps, report.controls)}};
  json.update(coverage_json(report.exploration.coverage));
  // A search that stopped at a witness, or never began, has seen only a part.
  if (report.exploration.witness || report.exploration.has_ended) json["complete"] = false;
  return json;
}

}  // namespace surefoot
