#include <fmt/core.h>

#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/search_report.hpp"

namespace surefoot::html {
namespace {

/// As an image, the picture keeps its own styles, which the page's policy wouldn't allow.
std::string map_image(const Exploration& exploration, std::string_view title) {
  const std::string svg = exploration_svg(exploration, title);
  const std::vector<unsigned char> bytes(svg.begin(), svg.end());
  return fmt::format(R"(<img alt="{}" src="data:image/svg+xml;base64,{}">)", escape_xml(title),
                     base64(bytes));
}

std::string route_details(const std::string& name, const Finding& finding,
                          const Controls& controls) {
  return fmt::format(
      "<details><summary>{} {}: the inputs from tick 0</summary><pre>{}</pre></details>", name,
      describe_place(finding), escape_xml(input_lines(finding, controls)));
}

std::string search_section(const SearchReport& report) {
  const Exploration& own = report.exploration;
  std::string body = "<p>" + escape_xml(brief_search(report)) + ".</p>";
  if (own.has_ended) return body;
  if (!own.witness) body += "<p>Searched " + escape_xml(describe_coverage(own.coverage)) + ".</p>";

  const bool compares = report.comparison && report.comparison->against;
  Exploration shown = compares ? *report.comparison : own;
  shown.witness = own.witness;
  if (!own.traps.empty()) shown.traps = own.traps;
  const char* title =
      own.witness ? "The ground that was searched until then" : "Where the player can stand";
  body += map_image(shown, compares ? "Today's ground, against the recording's" : title);
  if (own.witness) body += route_details("It comes true", *own.witness, report.controls);
  const std::vector<NamedFinding> findings = named_findings(shown);
  for (const NamedFinding& named :
       std::span(findings).first(std::min(findings.size(), kMostRows))) {
    body += route_details(named.name, *named.finding, report.controls);
  }
  if (findings.size() <= kMostRows) return body;
  return body + fmt::format(R"(<p class="note">{} more; <code>explore</code> lists them all.</p>)",
                            findings.size() - kMostRows);
}

}  // namespace

std::string searches(const TestResult& result) {
  std::string sections;
  for (const auto& report : result.searches) {
    sections +=
        fmt::format(R"(<div class="searched">{}</div>)",
                    section(fmt::format("Search from tick {}", report->expectation.line.tick),
                            search_section(*report)));
  }
  return sections;
}

}  // namespace surefoot::html
