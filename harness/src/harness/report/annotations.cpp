// Results as GitHub Actions' workflow commands.

#include <fmt/core.h>

#include "harness/report/findings.hpp"
#include "harness/report/markup.hpp"
#include "harness/suite/searches.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/harness/ci_reports.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

std::string results_annotations(std::span<const TestResult> results, const ReportOptions& options,
                                const fs::path& workspace) {
  std::string commands;
  for (const TestResult* result : worst_first(results, options.allow_drift)) {
    const bool only_searched = result->verdict == Verdict::kIdentical &&
                               std::ranges::none_of(result->jumps, &JumpReport::shrank) &&
                               first_cut_short(result->searches) == nullptr;
    if (result->updated || only_searched) continue;
    commands +=
        fmt::format("::{} file={},line={},title={}::{}\n",
                    passed(*result, options.allow_drift) ? "warning" : "error",
                    escape_property(in_repository(result->test.file(), workspace).generic_string()),
                    line_at_fault(*result).value_or(1),
                    escape_property(fmt::format("{}{}: {}", verdict_name(result->verdict),
                                                is_rerouted(*result) ? " by a new route" : "",
                                                result->test.name)),
                    escape_message(trim(full_account(*result, options))));
  }
  return commands;
}

}  // namespace surefoot
