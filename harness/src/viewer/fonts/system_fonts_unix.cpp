#ifndef _WIN32

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"
#include "viewer/fonts/system_fonts.hpp"
#include "viewer/shared_library.hpp"

namespace surefoot::viewer {
namespace {

struct FontPlace {
  std::string file;
  int face = 0;
};

/// Loaded when it is first needed, so that commands without a window run without it.
class Fontconfig {
 public:
  [[nodiscard]] bool is_present() const { return library_.is_complete(); }

  [[nodiscard]] std::vector<FontPlace> fonts_with(char32_t character, bool bold) const {
    // The panels are laid out for the first of these.
    const std::string name = fmt::format("DejaVu Sans,sans-serif:{}:charset={:x}",
                                         bold ? "bold" : "regular", std::uint32_t{character});
    const std::unique_ptr<void, void (*)(void*)> pattern(parse_(name.c_str()), destroy_pattern_);
    if (!pattern) return {};
    substitute_(nullptr, pattern.get(), 0);
    add_defaults_(pattern.get());
    int result = 0;
    const std::unique_ptr<FontSet, void (*)(FontSet*)> set(
        sort_(nullptr, pattern.get(), 0, nullptr, &result), destroy_set_);
    if (!set) return {};

    std::vector<FontPlace> places;
    for (void* font : std::span(set->fonts, set->count)) {
      void* characters = nullptr;
      const char* file = nullptr;
      int index = 0;
      int is_coloured = 0;
      get_characters_(font, "charset", 0, &characters);
      get_string_(font, "file", 0, &file);
      get_integer_(font, "index", 0, &index);
      get_bool_(font, "color", 0, &is_coloured);
      if (file != nullptr && is_coloured == 0 && has_character_(characters, character) != 0) {
        places.push_back({file, index & 0xFFFF});  // The other bits name a variable font's style.
      }
    }
    return places;
  }

 private:
  /// `FcFontSet`.
  struct FontSet {
    int count;
    int capacity;
    void** fonts;
  };
  template <class Value>
  using Getter = int (*)(void*, const char*, int, Value*);

  SharedLibrary library_{"libfontconfig.so.1"};
  void* (*parse_)(const char*) = library_["FcNameParse"];
  int (*substitute_)(void*, void*, int) = library_["FcConfigSubstitute"];
  void (*add_defaults_)(void*) = library_["FcDefaultSubstitute"];
  FontSet* (*sort_)(void*, void*, int, void*, int*) = library_["FcFontSort"];
  Getter<void*> get_characters_ = library_["FcPatternGetCharSet"];
  Getter<const char*> get_string_ = library_["FcPatternGetString"];
  Getter<int> get_integer_ = library_["FcPatternGetInteger"];
  Getter<int> get_bool_ = library_["FcPatternGetBool"];
  int (*has_character_)(void*, std::uint32_t) = library_["FcCharSetHasChar"];
  void (*destroy_pattern_)(void*) = library_["FcPatternDestroy"];
  void (*destroy_set_)(FontSet*) = library_["FcFontSetDestroy"];
};

/// macOS has no fontconfig. It keeps its fonts in one folder.
std::vector<FontPlace> fonts_of_macos(bool bold) {
  const std::string folder = "/System/Library/Fonts/";
  std::vector<FontPlace> places{
      {folder + (bold ? "Supplemental/Arial Bold.ttf" : "Supplemental/Arial.ttf")},
      {folder + "Supplemental/Arial Unicode.ttf"}};
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    const std::filesystem::path kind = entry.path().extension();
    if (kind == ".ttf" || kind == ".ttc" || kind == ".otf") places.push_back({entry.path()});
  }
  return places;
}

}  // namespace

void offer_system_fonts(char32_t character, bool bold, const FontTaker& take) {
  static const Fontconfig fontconfig;
  for (const FontPlace& place :
       fontconfig.is_present() ? fontconfig.fonts_with(character, bold) : fonts_of_macos(bold)) {
    try {
      if (take(read_file(place.file), place.face)) return;
    } catch (const Error&) {
      continue;  // The next font may be readable.
    }
  }
}

}  // namespace surefoot::viewer

#endif
