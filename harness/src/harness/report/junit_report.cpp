// Results as JUnit XML. The xUnit plug-in refuses a whole file for one attribute that its schema
// lacks, so a test's file and line are only in its text.

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace {

/// A parser would turn a bare tab or line feed into a space.
void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) =
      replace_all(replace_all(escape_xml(value), "\n", "&#10;"), "\t", "&#9;").c_str();
}

/// The schema allows three decimals at most, and no exponent.
void set_time(pugi::xml_node node, double seconds) {
  set_attribute(node, "time", fmt::format("{:.3f}", seconds));
}

void add_outcome(pugi::xml_node test, const TestResult& result, const ReportOptions& options) {
  if (result.verdict == Verdict::kIdentical && !result.updated && result.searches.empty()) return;
  pugi::xml_node outcome = test.append_child("system-out");
  outcome.text() = escape_xml(full_account(result, options)).c_str();
  if (passed(result, options.allow_drift)) return;
  outcome.set_name(result.verdict == Verdict::kError ? "error" : "failure");
  set_attribute(outcome, "type", verdict_name(result.verdict));
  set_attribute(outcome, "message", brief_cause(result));
}

}  // namespace

std::string results_junit(std::span<const TestResult> results, const ReportOptions& options) {
  const std::string name =
      options.program + (options.question == Question::kTest ? ".test" : ".verify");
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  double seconds = 0;
  for (const TestResult& result : results) {
    pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "name", result.test.name);
    set_attribute(test, "classname", name);
    set_time(test, result.seconds);
    seconds += result.seconds;
    add_outcome(test, result, options);
  }
  for (pugi::xml_node totals : {suite.parent(), suite}) {
    set_attribute(totals, "name", name);
    totals.append_attribute("tests") = results.size();
    totals.append_attribute("failures") = suite.select_nodes("*/failure").size();
    totals.append_attribute("errors") = suite.select_nodes("*/error").size();
    set_time(totals, seconds);
  }
  suite.append_attribute("skipped") = 0;
  std::ostringstream xml(R"(<?xml version="1.0" encoding="UTF-8"?>)"
                         "\n",
                         std::ios::ate);
  // The values are escaped already: pugixml would keep bytes that XML can't hold.
  document.save(xml, "  ",
                pugi::format_indent | pugi::format_no_escapes | pugi::format_no_declaration);
  return xml.str();
}

}  // namespace surefoot
