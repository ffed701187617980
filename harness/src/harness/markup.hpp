#pragma once

#include <string>
#include <string_view>

namespace surefoot {

/// Text that stays text in XML and HTML, in an element or a quoted attribute. What XML can't hold
/// is dropped: bytes that aren't UTF-8, and control characters other than tabs and line feeds.
[[nodiscard]] std::string escape_xml(std::string_view text);

}  // namespace surefoot
