#include "harness/report/markdown_report.hpp"

#include <fmt/format.h>

#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace {

// One long name or message must not crowd out the other tests.
constexpr std::size_t kMaxCellBytes = 300;
constexpr std::size_t kMaxAccountBytes = 3000;
/// For the table's head, and the notes on what is left out.
constexpr std::size_t kRoomForNotes = 200;

/// Escaping later drops a character that this cuts in two.
std::string shortened(const std::string& text, std::size_t limit) {
  return text.size() <= limit ? text : text.substr(0, limit) + "...";
}

/// In `<code>`, where GitHub makes no mentions, issue links or emoji.
std::string code(const std::string& text) {
  return "<code>" + escape_markdown(shortened(text, kMaxCellBytes)) + "</code>";
}

std::string row(const TestResult& result, const ReportOptions& options) {
  const std::string_view verdict = verdict_name(result.verdict);
  return fmt::format(
      "| {} | {} | {} | {} |\n",
      passed(result, options.allow_drift) ? std::string(verdict) : fmt::format("**{}**", verdict),
      code(result.test.name), code(brief_cause(result)),
      fmt::join(what_changed(result.diff), ", "));
}

/// Markdown reads nothing from a `<pre>` that starts a block to its end tag.
std::string details(const TestResult& result, const ReportOptions& options) {
  return fmt::format("\n<details><summary>{}: {}</summary>\n\n<pre>\n{}</pre>\n\n</details>\n",
                     verdict_name(result.verdict), code(result.test.name),
                     escape_xml(shortened(full_account(result, options), kMaxAccountBytes)));
}

}  // namespace

std::string markdown_within(std::size_t max_bytes, std::span<const TestResult> results,
                            const ReportOptions& options) {
  std::string text = fmt::format(
      "### {} {}\n\n{}", options.question == Question::kTest ? "Movement tests" : "Replay checks",
      exit_for(results, options.allow_drift) == Exit::kOk ? "passed" : "failed",
      format_summary(results, options));
  const std::vector<const TestResult*> notable = worst_first(results, options.allow_drift);
  if (text.size() > max_bytes) return "";
  if (notable.empty() || text.size() + kRoomForNotes > max_bytes) return text;

  const auto add_while_under = [&](std::size_t limit, auto format, std::string_view what) {
    for (std::size_t i = 0; i < notable.size(); ++i) {
      const std::string part = format(*notable[i], options);
      if (text.size() + part.size() > limit) {
        text += fmt::format("\n{} for {} more are left out; the log has them all.\n", what,
                            notable.size() - i);
        return;
      }
      text += part;
    }
  };
  text += "\n| Verdict | Test | Cause | Changed |\n|---|---|---|---|\n";
  // The table gets half, to leave room for the accounts of the worst.
  add_while_under((max_bytes - kRoomForNotes) / 2, row, "Rows");
  add_while_under(max_bytes - kRoomForNotes, details, "Details");
  return text;
}

std::string results_markdown(std::span<const TestResult> results, const ReportOptions& options) {
  return markdown_within(kMaxMarkdownBytes, results, options);
}

}  // namespace surefoot
