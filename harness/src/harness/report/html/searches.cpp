#include <fmt/core.h>

#include "harness/report/html/fragments.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/html/ticks.hpp"
#include "harness/report/search_report.hpp"

namespace surefoot::html {
namespace {

/// As an image, the picture keeps its own styles, which the page's policy wouldn't allow.
std::string map_image(const Exploration& exploration, std::string_view title) {
  const std::string svg = exploration_svg(exploration, title);
  const std::vector<unsigned char> bytes(svg.begin(), svg.end());
  return fmt::format(R"(<div class="map"><img alt="{}" src="data:image/svg+xml;base64,{}"></div>)",
                     escape_xml(title), base64(bytes));
}

std::string route_details(const std::string& name, const Finding& finding,
                          const Controls& controls) {
  return fmt::format(
      "<details><summary>{} {}: the inputs from the start</summary><pre>{}</pre></details>", name,
      describe_place(finding), escape_xml(input_lines(finding, controls)));
}

std::string search_section(const SearchReport& report, std::string_view id) {
  const Exploration& own = report.exploration;
  std::string body = "<p>" + search_outcome(report, id) + ".</p>";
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

std::string search_id(std::size_t number, std::size_t index) {
  return fmt::format("test-{}-search-{}", number, index + 1);
}

std::string search_outcome(const SearchReport& report, std::string_view id) {
  const std::optional<Finding>& witness = report.exploration.witness;
  if (!witness) return with_links(brief_search(report), {report.expectation.line.tick});
  const std::string tick = fmt::format("tick {}", witness->inputs.size());
  return replace_all(escape_xml(brief_search(report)), tick + ',',
                     fmt::format(R"(<a href="#{}">{}</a>,)", id, tick));
}

std::string searches(const TestResult& result, std::size_t number) {
  std::string sections;
  for (std::size_t i = 0; i < result.searches.size(); ++i) {
    const SearchReport& report = *result.searches[i];
    const std::string id = search_id(number, i);
    sections += fmt::format(R"(<div class="searched" id="{}">{}</div>)", id,
                            section("Search from " + tick_link(report.expectation.line.tick),
                                    search_section(report, id)));
  }
  return sections;
}

}  // namespace surefoot::html
