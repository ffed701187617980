// These need DejaVu Sans and a font for Chinese, Japanese and Korean, which scripts/setup installs.

#include "viewer/fonts/typefaces.hpp"

#include <gtest/gtest.h>

#include <set>

namespace surefoot::viewer {
namespace {

TEST(Typefaces, DrawEachScriptThatTheSystemHasAFontFor) {
  for (const bool bold : {false, true}) {
    Typefaces faces(bold);
    std::set<std::vector<std::uint8_t>> pictures;
    const std::u32string characters = U"aЖ跳跃ジ점שق😀";
    for (const char32_t character : characters) {
      const Glyph glyph = faces.draw(character, 30).value();
      EXPECT_GT(glyph.height, 10);
      EXPECT_LE(glyph.height, 32);
      pictures.insert(glyph.coverage);
    }
    EXPECT_EQ(pictures.size(), characters.size());
  }
}

TEST(Typefaces, DrawNothingForACharacterThatNoFontHas) {
  EXPECT_FALSE(Typefaces(false).draw(0x50000, 15));
}

}  // namespace
}  // namespace surefoot::viewer
