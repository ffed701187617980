#pragma once

// Keeping users' text from being read as markup or as a command.

#include <string>
#include <string_view>

#include "core/os/os.hpp"

namespace surefoot {

/// Text that stays text in XML and HTML, in an element or a quoted attribute. What XML can't hold
/// is dropped: bytes that aren't UTF-8, and control characters other than tabs and line feeds.
[[nodiscard]] std::string escape_xml(std::string_view text);

/// Text that stays text on one line of Markdown, in a table too. It drops what `escape_xml` does.
[[nodiscard]] std::string escape_markdown(std::string_view text);

/// Drops what `escape_xml` does, and escapes nothing.
[[nodiscard]] std::string only_printable(std::string_view text);

/// Changes whatever GitHub Actions would obey as a command if `text` were printed.
[[nodiscard]] std::string without_workflow_commands(std::string_view text);
/// The same for a JSON document, whose values stay as they are.
[[nodiscard]] std::string json_without_workflow_commands(std::string_view json);

/// `word`, quoted if a shell would need that, for a command that a message suggests.
[[nodiscard]] std::string shell_word(std::string_view word, os::Shell shell = os::users_shell());

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

}  // namespace surefoot
