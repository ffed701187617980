#pragma once

#include <string>

namespace surefoot {

/// As `decode_text`, without a second copy of a file that is UTF-8 already.
[[nodiscard]] std::string decode_in_place(std::string bytes, const std::string& place);

}  // namespace surefoot
