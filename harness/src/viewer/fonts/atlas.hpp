#pragma once

// Dear ImGui's fonts. They start with Latin-1, and gain each other character when it is first
// drawn.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "viewer/fonts/typefaces.hpp"

namespace surefoot::viewer {

/// Fills the fonts of the present Dear ImGui context, in the order of `Font`. Only one may exist.
class Atlas {
 public:
  Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;
  ~Atlas();

  /// Call it between frames. `density` is the display's pixels for each of the layout's. Returns
  /// whether the texture has changed.
  [[nodiscard]] bool update(float density);

 private:
  friend std::string drawable(std::string_view text);

  /// Adds the character, and returns the number that Dear ImGui knows it by.
  char16_t code_of(char32_t character);
  Typefaces& faces_of(std::size_t font);
  void build();

  Typefaces regular_{false};
  Typefaces bold_{true};
  std::map<char32_t, char16_t> codes_;
  char16_t stand_ins_ = 0;
  float density_ = 0;
  bool has_new_characters_ = false;
};

/// What to give Dear ImGui for any text that isn't a literal. A character that is new to the
/// `Atlas` shows from the next frame on.
[[nodiscard]] std::string drawable(std::string_view text);

}  // namespace surefoot::viewer
