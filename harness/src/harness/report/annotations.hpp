#pragma once

// Keeps users' text from being read as one of GitHub Actions' workflow commands.

#include <string>
#include <string_view>

namespace surefoot {

/// Changes whatever GitHub Actions would obey as a command if `text` were printed.
[[nodiscard]] std::string without_workflow_commands(std::string_view text);
/// The same for a JSON document, whose values stay as they are.
[[nodiscard]] std::string json_without_workflow_commands(std::string_view json);

}  // namespace surefoot
