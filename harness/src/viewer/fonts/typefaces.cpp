#include "viewer/fonts/typefaces.hpp"

#include <cmath>
#include <utility>

#include "viewer/fonts/system_fonts.hpp"

// Dear ImGui's own rasteriser. Whether its library exports one depends on how that was built.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

namespace surefoot::viewer {
namespace {

/// Fonts for other scripts leave much room above and below. Fitted to the line, they would be tiny.
constexpr float kEmPerLine = 0.9F;
/// The rasteriser reads a file's header without looking at its length.
constexpr std::size_t kLeastFontBytes = 256;

}  // namespace

struct Typefaces::Face {
  std::string bytes;
  int number = 0;
  stbtt_fontinfo font{};

  /// False for a font of bitmaps, or of a kind of outline that the rasteriser doesn't know.
  bool open() {
    if (bytes.size() < kLeastFontBytes) return false;
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    const int start = stbtt_GetFontOffsetForIndex(data, number);
    return start >= 0 && stbtt_InitFont(&font, data, start) != 0;
  }

  [[nodiscard]] int index_of(char32_t character) const {
    return stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  }
};

Typefaces::Typefaces(bool bold) : bold_(bold), plain_(face_for(U'a')) {}

Typefaces::~Typefaces() = default;

std::optional<Typefaces::File> Typefaces::plain() const {
  if (plain_ == nullptr) return std::nullopt;
  return File{plain_->bytes, plain_->number};
}

bool Typefaces::plain_has(char32_t character) const {
  return plain_ != nullptr && plain_->index_of(character) != 0;
}

const Typefaces::Face* Typefaces::face_for(char32_t character) {
  const auto [entry, is_new] = chosen_.try_emplace(character);
  const Face*& chosen = entry->second;
  if (!is_new) return chosen;
  for (const std::unique_ptr<Face>& face : faces_) {
    if (face->index_of(character) != 0) return chosen = face.get();
  }
  offer_system_fonts(character, bold_, [&](std::string bytes, int number) {
    auto face = std::make_unique<Face>(Face{std::move(bytes), number});
    if (!face->open() || face->index_of(character) == 0) return false;
    chosen = faces_.emplace_back(std::move(face)).get();
    return true;
  });
  return chosen;
}

std::optional<Glyph> Typefaces::draw(char32_t character, float line_height) {
  const Face* face = face_for(character);
  if (face == nullptr) return std::nullopt;
  const stbtt_fontinfo* font = &face->font;
  const int index = face->index_of(character);
  const float scale = stbtt_ScaleForMappingEmToPixels(font, kEmPerLine * line_height);
  Glyph glyph;
  int advance = 0;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphHMetrics(font, index, &advance, nullptr);
  stbtt_GetGlyphBitmapBox(font, index, scale, scale, &glyph.left, &glyph.top, &right, &bottom);
  glyph.advance = std::round(static_cast<float>(advance) * scale);  // Or the next one blurs.
  glyph.width = right - glyph.left;
  glyph.height = bottom - glyph.top;
  glyph.coverage.resize(static_cast<std::size_t>(glyph.width) * glyph.height);
  stbtt_MakeGlyphBitmap(font, glyph.coverage.data(), glyph.width, glyph.height, glyph.width, scale,
                        scale, index);
  return glyph;
}

}  // namespace surefoot::viewer
