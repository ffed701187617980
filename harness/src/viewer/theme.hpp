#pragma once

// The window's colours and type.

#include <array>
#include <cstdint>

namespace surefoot::viewer {

/// As Dear ImGui packs one (`ImU32`).
using Colour = std::uint32_t;

/// From `0xRRGGBB`.
constexpr Colour rgb(std::uint32_t hex) {
  return 0xFF000000U | (hex & 0xFFU) << 16U | (hex & 0xFF00U) | (hex >> 16U & 0xFFU);
}

/// `colour` with its opacity multiplied by `alpha`, from 0 to 1.
constexpr Colour faded(Colour colour, double alpha) {
  return (colour & 0xFFFFFFU) | static_cast<Colour>((colour >> 24U) * alpha) << 24U;
}

inline constexpr Colour kPanel = rgb(0x151922);
inline constexpr Colour kWell = rgb(0x202634);
inline constexpr Colour kBorder = rgb(0x2C3446);
inline constexpr Colour kText = rgb(0xE4E9F2);
inline constexpr Colour kMuted = rgb(0x8E99AE);
/// The character, and whatever the user has changed.
inline constexpr Colour kAccent = rgb(0xFFB840);
inline constexpr Colour kInfo = rgb(0x62B8FF);
inline constexpr Colour kGood = rgb(0x60E29C);
inline constexpr Colour kBad = rgb(0xFF6B76);
inline constexpr Colour kViolet = rgb(0xB69CF5);

/// The runs of `watch`: the stored one, the re-run, and each ghost.
inline constexpr Colour kRecorded = kInfo;
inline constexpr Colour kNow = kAccent;
[[nodiscard]] constexpr Colour ghost_colour(std::size_t index) {
  constexpr std::array kColours{kViolet, rgb(0x4FD8CF), rgb(0xF58FCB), rgb(0xC5DE6A),
                                rgb(0xC9CFDB)};
  return kColours.at(index % kColours.size());
}

enum class Font : std::uint8_t { kBody, kSmall, kBold };

/// Sets the font for as long as it lives.
class WithFont {
 public:
  explicit WithFont(Font font);
  WithFont(const WithFont&) = delete;
  WithFont& operator=(const WithFont&) = delete;
  ~WithFont();
};

/// Styles the present Dear ImGui context.
void apply_theme();

}  // namespace surefoot::viewer
