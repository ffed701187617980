#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace surefoot::viewer {

/// One character's picture, in pixels. `left` and `top` count from the pen, on the baseline.
struct Glyph {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  float advance = 0;
  /// Row by row.
  std::vector<std::uint8_t> coverage{};
};

/// The system's fonts of one weight. Each is read when a character first needs it.
class Typefaces {
 public:
  explicit Typefaces(bool bold);
  ~Typefaces();

  struct File {
    const std::string& bytes;
    int face;
  };
  /// The font for Latin text, if the system has one. It lives as long as this object.
  [[nodiscard]] std::optional<File> plain() const;
  [[nodiscard]] bool plain_has(char32_t character) const;

  /// For a line that is `line_height` pixels high. Nothing if no font has outlines for it.
  [[nodiscard]] std::optional<Glyph> draw(char32_t character, float line_height);

 private:
  struct Face;
  const Face* face_for(char32_t character);

  bool bold_;
  std::vector<std::unique_ptr<Face>> faces_;
  /// Null for a character that no font has.
  std::map<char32_t, const Face*> chosen_;
  const Face* plain_;
};

}  // namespace surefoot::viewer
