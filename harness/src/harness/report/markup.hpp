#pragma once

#include <string>
#include <string_view>

namespace surefoot {

/// Text that stays text in XML and HTML, in an element or a quoted attribute. What XML can't hold
/// is dropped: bytes that aren't UTF-8, and control characters other than tabs and line feeds.
[[nodiscard]] std::string escape_xml(std::string_view text);

/// Text that stays text on one line of Markdown, in a table too. It drops what `escape_xml` does.
[[nodiscard]] std::string escape_markdown(std::string_view text);

/// Only drops that.
[[nodiscard]] std::string only_printable(std::string_view text);

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

}  // namespace surefoot
