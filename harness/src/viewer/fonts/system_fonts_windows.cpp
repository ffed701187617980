#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "viewer/fonts/system_fonts.hpp"

namespace surefoot::viewer {
namespace {

/// The names of font tables, as `GetFontData` takes them.
constexpr DWORD kCollectionTable = 0x66637474;  // ttcf
constexpr DWORD kWholeFont = 0;

int CALLBACK add_family(const LOGFONTW* font, const TEXTMETRICW* /*metrics*/, DWORD kind,
                        LPARAM list) {
  auto& families = *reinterpret_cast<std::vector<std::wstring>*>(list);
  const bool is_vertical = font->lfFaceName[0] == L'@';
  const bool is_known = std::ranges::find(families, font->lfFaceName) != families.end();
  if ((kind & RASTER_FONTTYPE) == 0 && !is_vertical && !is_known) {
    families.emplace_back(font->lfFaceName);
  }
  return 1;
}

/// Windows' own faces for its interface, and then all that are installed.
std::vector<std::wstring> font_families() {
  std::vector<std::wstring> families{L"Segoe UI",      L"Segoe UI Emoji",     L"Segoe UI Symbol",
                                     L"Yu Gothic UI",  L"Microsoft YaHei UI", L"Malgun Gothic",
                                     L"Leelawadee UI", L"Nirmala UI"};
  LOGFONTW any{};
  any.lfCharSet = DEFAULT_CHARSET;
  HDC context = CreateCompatibleDC(nullptr);
  EnumFontFamiliesExW(context, &any, add_family, reinterpret_cast<LPARAM>(&families), 0);
  DeleteDC(context);
  return families;
}

/// The face that GDI picks for a family.
class GdiFont {
 public:
  GdiFont(const std::wstring& family, bool bold) {
    LOGFONTW wanted{};
    wanted.lfWeight = bold ? FW_BOLD : FW_NORMAL;
    wanted.lfCharSet = DEFAULT_CHARSET;
    wanted.lfOutPrecision = OUT_OUTLINE_PRECIS;
    family.copy(wanted.lfFaceName, LF_FACESIZE - 1);
    font_ = CreateFontIndirectW(&wanted);
    SelectObject(context_, font_);
  }
  GdiFont(const GdiFont&) = delete;
  GdiFont& operator=(const GdiFont&) = delete;
  ~GdiFont() {
    DeleteDC(context_);
    DeleteObject(font_);
  }

  /// GDI can look up only what is one unit of UTF-16.
  [[nodiscard]] bool may_have(char32_t character) const {
    if (character > 0xFFFF) return true;
    const auto unit = static_cast<wchar_t>(character);
    WORD glyph = 0;
    return GetGlyphIndicesW(context_, &unit, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS) == 1 &&
           glyph != 0xFFFF;
  }

  [[nodiscard]] bool offer_to(const FontTaker& take) const {
    std::string collection = data(kCollectionTable);
    if (collection.empty()) return take(data(kWholeFont), 0);
    // GDI gives a face of a collection from its own start to the file's end.
    const int face = face_at(collection, collection.size() - size_of(kWholeFont));
    return take(std::move(collection), face);
  }

 private:
  /// A collection's header has the number of faces at byte 8, and then the start of each.
  static int face_at(const std::string& collection, std::size_t start) {
    const auto word = [&](std::size_t place) {
      std::size_t value = 0;
      for (const char byte : collection.substr(std::min(place, collection.size()), 4)) {
        value = value << 8U | static_cast<unsigned char>(byte);
      }
      return value;
    };
    for (std::size_t face = 0; face < word(8); ++face) {
      if (word(12 + 4 * face) == start) return static_cast<int>(face);
    }
    return 0;
  }

  [[nodiscard]] DWORD size_of(DWORD table) const {
    const DWORD size = GetFontData(context_, table, 0, nullptr, 0);
    return size == GDI_ERROR ? 0 : size;
  }

  [[nodiscard]] std::string data(DWORD table) const {
    std::string bytes(size_of(table), '\0');
    GetFontData(context_, table, 0, bytes.data(), static_cast<DWORD>(bytes.size()));
    return bytes;
  }

  HDC context_ = CreateCompatibleDC(nullptr);
  HFONT font_ = nullptr;
};

}  // namespace

void offer_system_fonts(char32_t character, bool bold, const FontTaker& take) {
  static const std::vector<std::wstring> families = font_families();
  for (const std::wstring& family : families) {
    const GdiFont font(family, bold);
    if (font.may_have(character) && font.offer_to(take)) return;
  }
}

}  // namespace surefoot::viewer

#endif
