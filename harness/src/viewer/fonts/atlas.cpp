#include "viewer/fonts/atlas.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>
#include <vector>

namespace surefoot::viewer {
namespace {

struct FontStyle {
  float line_height;
  bool bold;
};

/// In the order of `Font`.
constexpr auto kFontStyles = std::to_array<FontStyle>({{15, false}, {13, false}, {15, true}});
constexpr ImWchar kLastOfLatin1 = 0xFF;

/// Dear ImGui's characters have 16 bits. Those beyond, such as emoji, borrow a private-use code.
constexpr char16_t kFirstStandIn = 0xE000;
constexpr char16_t kLastStandIn = 0xF8FF;

/// Like Dear ImGui's context, it is reached from every widget.
Atlas* present_atlas = nullptr;

/// Joiners, marks of direction and variation selectors, which only steer shaping.
bool is_invisible(char32_t character) {
  return (character >= 0x200B && character <= 0x200F) ||
         (character >= 0xFE00 && character <= 0xFE0F);
}

/// Removes the first character of `text`. Bytes that aren't UTF-8 give U+FFFD.
char32_t take_character(std::string_view& text) {
  unsigned int character = 0;
  const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
  if (length == 4 && (text.front() & 0xF8) == 0xF0) {
    character = text.front() & 0x07;
    for (const char byte : text.substr(1, 3)) character = character << 6U | (byte & 0x3F);
  }
  text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
  return character;
}

/// `ranges` has the first and last character of each, and then 0. It must outlive the build.
void add_plain_font(ImFontAtlas& atlas, const Typefaces& faces, float line_height,
                    const ImWchar* ranges) {
  ImFontConfig config;
  config.SizePixels = line_height;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  config.GlyphRanges = ranges;
  const std::optional<Typefaces::File> file = faces.plain();
  if (!file) {
    atlas.AddFontDefault(&config);
    return;
  }
  config.FontData = const_cast<char*>(file->bytes.data());
  config.FontDataSize = static_cast<int>(file->bytes.size());
  config.FontDataOwnedByAtlas = false;
  config.FontNo = file->face;
  atlas.AddFont(&config);
}

void copy_glyph(ImFontAtlas& atlas, const ImFontAtlasCustomRect& place, const Glyph& glyph) {
  for (std::ptrdiff_t row = 0; row < glyph.height; ++row) {
    std::copy_n(glyph.coverage.begin() + row * glyph.width, glyph.width,
                atlas.TexPixelsAlpha8 + (place.Y + 1 + row) * atlas.TexWidth + place.X + 1);
  }
}

}  // namespace

Atlas::Atlas() {
  assert(present_atlas == nullptr);
  present_atlas = this;
}

Atlas::~Atlas() { present_atlas = nullptr; }

bool Atlas::update(float density) {
  if (!has_new_characters_ && density == density_) return false;
  has_new_characters_ = false;
  density_ = density;
  build();
  ImGui::GetIO().FontGlobalScale = 1 / density;
  return true;
}

char16_t Atlas::code_of(char32_t character) {
  if (character <= kLastOfLatin1) return static_cast<char16_t>(character);
  if (const auto known = codes_.find(character); known != codes_.end()) return known->second;
  auto code = static_cast<char16_t>(character);
  if (character >= 0xFFFF || (character >= kFirstStandIn && character <= kLastStandIn)) {
    if (stand_ins_ > kLastStandIn - kFirstStandIn) return u'?';
    code = static_cast<char16_t>(kFirstStandIn + stand_ins_++);
  }
  has_new_characters_ = true;
  return codes_[character] = code;
}

Typefaces& Atlas::faces_of(std::size_t font) {
  return kFontStyles.at(font).bold ? bold_ : regular_;
}

void Atlas::build() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  // Dear ImGui draws what the plain font has, so that a word with accents looks even.
  std::array<std::vector<ImWchar>, kFontStyles.size()> ranges;
  for (std::size_t index = 0; index < kFontStyles.size(); ++index) {
    const Typefaces& faces = faces_of(index);
    std::vector<ImWchar>& plain = ranges.at(index) = {' ', kLastOfLatin1};
    for (const auto& [character, code] : codes_) {
      if (character == code && faces.plain_has(character)) plain.insert(plain.end(), 2, code);
    }
    plain.push_back(0);
    add_plain_font(atlas, faces, std::round(kFontStyles.at(index).line_height * density_),
                   plain.data());
  }
  atlas.Build();  // This finds each font's baseline.
  if (codes_.empty()) return;

  std::vector<std::pair<int, Glyph>> added;
  for (int index = 0; index < atlas.Fonts.Size; ++index) {
    ImFont* font = atlas.Fonts[index];
    Typefaces& faces = faces_of(index);
    for (const auto& [character, code] : codes_) {
      if (font->FindGlyphNoFallback(code) != nullptr) continue;
      std::optional<Glyph> glyph = faces.draw(character, font->FontSize);
      if (!glyph) continue;
      // With an empty pixel on each side, so that filtering takes nothing from a neighbour.
      const ImVec2 corner{static_cast<float>(glyph->left - 1),
                          std::round(font->Ascent) + static_cast<float>(glyph->top - 1)};
      added.emplace_back(atlas.AddCustomRectFontGlyph(font, code, glyph->width + 2,
                                                      glyph->height + 2, glyph->advance, corner),
                         std::move(*glyph));
    }
  }
  // Dear ImGui chooses the width for the plain glyphs alone, and many others would make it too
  // high.
  atlas.TexDesiredWidth = added.size() > 1000 ? 4096 : 0;
  atlas.Build();
  for (const auto& [place, glyph] : added)
    copy_glyph(atlas, *atlas.GetCustomRectByIndex(place), glyph);
}

std::string drawable(std::string_view text) {
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  assert(present_atlas != nullptr);
  std::string result;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (is_invisible(character)) continue;
    const std::array<ImWchar, 2> code{present_atlas->code_of(character), 0};
    std::array<char, 8> bytes{};
    ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), code.data(), nullptr);
    result += bytes.data();
  }
  return result;
}

}  // namespace surefoot::viewer
