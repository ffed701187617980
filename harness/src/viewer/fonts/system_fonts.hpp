#pragma once

// Asks the system for its fonts: GDI on Windows, and fontconfig elsewhere.

#include <functional>
#include <string>

namespace surefoot::viewer {

/// Is given a font file's bytes and a face's number in it. Returns whether that face will do.
using FontTaker = std::function<bool(std::string bytes, int face)>;

/// Offers the fonts that may have `character`, plain ones first, until one is taken.
void offer_system_fonts(char32_t character, bool bold, const FontTaker& take);

}  // namespace surefoot::viewer
