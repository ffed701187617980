// What searches of a whole level found, in words, as JSON and as a picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/report/json.hpp"
#include "harness/suite/searches.hpp"

namespace surefoot {

/// A finding of an exploration, under the name that every report gives it.
struct NamedFinding {
  /// `trap`, `gained` or `lost`.
  std::string_view kind;
  /// `trap-1`.
  std::string name;
  const Finding* finding;
};

[[nodiscard]] std::vector<NamedFinding> named_findings(const Exploration& exploration);

/// `at 412,400, on 96 px of ground`.
[[nodiscard]] std::string describe_place(const Finding& finding);
[[nodiscard]] std::string input_lines(const Finding& finding, const Controls& controls);
/// A sentence on how finely and how completely it was searched.
[[nodiscard]] std::string describe_coverage(const Coverage& coverage);

/// `against` names the other tuning.
[[nodiscard]] std::string exploration_text(const Exploration& exploration, const Controls& controls,
                                           const std::string& level, const std::string& against);
[[nodiscard]] Json exploration_json(const Exploration& exploration, const Controls& controls);
/// The ground and the findings over the level, with a dot that runs along each route.
[[nodiscard]] std::string exploration_svg(const Exploration& exploration, std::string_view title);

/// `'expect escapable' failed: there is a trap at 412,400`.
[[nodiscard]] std::string brief_search(const SearchReport& report);
/// Indented lines, with the inputs of a failure.
[[nodiscard]] std::string describe_search(const SearchReport& report);
[[nodiscard]] Json search_json(const SearchReport& report);

}  // namespace surefoot
