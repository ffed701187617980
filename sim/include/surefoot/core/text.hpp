#pragma once

// Reading and writing what people type. Nothing here depends on the locale.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "surefoot/core/geometry.hpp"

namespace surefoot {

/// UTF-8 with `\n` line ends, from UTF-8 or UTF-16 with or without a BOM, and CRLF or CR. Throws
/// `Error` at `place` for bytes that aren't text.
[[nodiscard]] std::string decode_text(std::string_view bytes, const std::string& place);

/// The reverse of `decode_text`, for editing a user's file: `text` in the encoding and with the
/// line ends that the bytes of `original` have.
[[nodiscard]] std::string encode_like(std::string_view original, std::string_view text);

/// Folds ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Drops spaces, tabs, line ends and no-break spaces from both ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The shortest form that reads back to the same bits. Only tiny and huge numbers get an exponent.
[[nodiscard]] std::string format_number(double number);

/// These throw `Error` at `place`, naming the cause: a decimal comma, say. Numbers are finite.
[[nodiscard]] double parse_number(std::string_view text, const std::string& place);
[[nodiscard]] std::uint64_t parse_count(std::string_view text, const std::string& place);
/// `X,Y` and `X,Y,W,H`, within `kMaxCoordinate`.
[[nodiscard]] Vec2 parse_point(std::string_view text, const std::string& place);
[[nodiscard]] Rect parse_rect(std::string_view text, const std::string& place);

/// "did you mean 'x'?" for the nearest of `known`, or a list of them if none is near.
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string> known);

}  // namespace surefoot
