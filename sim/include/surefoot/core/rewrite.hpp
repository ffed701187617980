#pragma once

#include <string>
#include <string_view>

namespace surefoot {

/// The reverse of `decode_text`, for editing a user's file: `text` in the encoding and with the
/// line ends that the bytes of `original` have.
[[nodiscard]] std::string encode_like(std::string_view original, std::string_view text);

}  // namespace surefoot
