// Results as GitHub Actions' workflow commands.

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "harness/report/counted.hpp"
#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "harness/suite/searches.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// The runner keeps this many of a step's errors, and as many of its warnings and of its notices.
constexpr std::size_t kMaxOfAKind = 10;
/// GitHub counts characters, after unescaping. These count bytes before it, which is never fewer.
constexpr std::size_t kMaxMessageBytes = 4096;
constexpr std::size_t kMaxTitleBytes = 255;
constexpr std::size_t kMaxCauseBytes = 300;

std::string escape_message(std::string_view text) {
  return only_printable(
      replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A"));
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_message(text), ":", "%3A"), ",", "%2C");
}

fs::path in_repository(const fs::path& file, const fs::path& workspace) {
  std::error_code ignored;
  const fs::path inner =
      workspace.empty() ? fs::path() : fs::relative(fs::absolute(file), workspace, ignored);
  return inner.empty() || *inner.begin() == ".." ? file.lexically_normal() : inner;
}

/// `escaped` if it fits, or else its start and then `mark`. Characters and escapes stay whole.
std::string cut_to(std::size_t max_bytes, const std::string& escaped, std::string_view mark) {
  if (escaped.size() <= max_bytes) return escaped;
  std::string start = only_printable(escaped.substr(0, max_bytes - mark.size()));
  start.resize(std::min(start.size(), start.find('%', start.size() - 2)));
  return start.append(mark);
}

std::string title_of(const TestResult& result) {
  return fmt::format("{}{}: {}", verdict_name(result.verdict),
                     is_rerouted(result) ? " by a new route" : "", result.test.name);
}

std::string message_of(const TestResult& result, const ReportOptions& options) {
  std::string account = escape_message(trim(full_account(result, options)));
  if (account.size() <= kMaxMessageBytes) return account;
  // The cause may be in the part that is cut.
  const std::string cause = cut_to(kMaxCauseBytes, escape_message(brief_cause(result)), "...");
  return cut_to(kMaxMessageBytes, cause + "%0A" + account, "...%0AThe log has the rest.");
}

/// `kind` is `error` or `warning`. The count of the rest is a notice, so it takes no test's place.
std::string annotations_of_kind(std::string_view kind, std::span<const TestResult* const> results,
                                const ReportOptions& options, const fs::path& workspace) {
  std::string commands;
  const std::size_t shown = std::min(results.size(), kMaxOfAKind);
  for (const TestResult* result : results.first(shown)) {
    commands +=
        fmt::format("::{} file={},line={},title={}::{}\n", kind,
                    escape_property(in_repository(result->test.file(), workspace).generic_string()),
                    line_at_fault(*result).value_or(1),
                    cut_to(kMaxTitleBytes, escape_property(title_of(*result)), "..."),
                    message_of(*result, options));
  }
  if (shown == results.size()) return commands;

  const std::string count =
      fmt::format("{} {}",
                  counted(results.size() - shown,
                          options.question == Question::kTest ? "more test" : "more replay"),
                  kind == "error" ? "failed" : "passed with a warning");
  std::string rest =
      fmt::format("{}. GitHub shows only {} {}s; the log has them all.", count, kMaxOfAKind, kind);
  for (const TestResult* result : results.subspan(shown)) rest += '\n' + title_of(*result);
  return commands + fmt::format("::notice title={}::{}\n", count,
                                cut_to(kMaxMessageBytes, escape_message(rest), "..."));
}

}  // namespace

std::string results_annotations(std::span<const TestResult> results, const ReportOptions& options,
                                const fs::path& workspace) {
  std::vector<const TestResult*> errors;
  std::vector<const TestResult*> warnings;
  for (const TestResult* result : worst_first(results, options.allow_drift)) {
    const bool only_searched = result->verdict == Verdict::kIdentical &&
                               std::ranges::none_of(result->jumps, &JumpReport::shrank) &&
                               first_cut_short(result->searches) == nullptr;
    if (result->updated || only_searched) continue;
    (passed(*result, options.allow_drift) ? warnings : errors).push_back(result);
  }
  return annotations_of_kind("error", errors, options, workspace) +
         annotations_of_kind("warning", warnings, options, workspace);
}

}  // namespace surefoot
