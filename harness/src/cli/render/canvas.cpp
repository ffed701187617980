#include "cli/render/canvas.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "harness/engines/bounds.hpp"

namespace surefoot::render {
namespace {

/// The first sample whose middle is at or past `coordinate`, within a side of `pixels`.
int sample_at(double coordinate, int pixels) {
  return static_cast<int>(std::clamp(std::ceil(2 * coordinate - 0.5), 0.0, 2.0 * pixels));
}

}  // namespace

Canvas::Canvas(int width, int height, Colour background)
    : width_(width), height_(height), samples_(std::size_t{4} * width * height, background) {}

void Canvas::fill(std::span<const Vec2> polygon, Colour colour) {
  const auto is_finite = [](Vec2 point) { return std::isfinite(point.x + point.y); };
  if (polygon.empty() || !std::ranges::all_of(polygon, is_finite)) return;
  const Rect frame = Rect::sized(0, 0, width_, height_);
  if (!overlap(bounds_around(polygon), frame)) return;
  // As indices of samples. Each row has an even number, so in order they pair up.
  std::vector<std::ptrdiff_t> crossings;
  const auto cross_rows = [&](Vec2 a, Vec2 b) {
    const int end = sample_at(std::max(a.y, b.y), height_);
    for (int row = sample_at(std::min(a.y, b.y), height_); row < end; ++row) {
      const double x = a.x + (b.x - a.x) * ((row + 0.5) / 2 - a.y) / (b.y - a.y);
      crossings.push_back(std::ptrdiff_t{2} * width_ * row + sample_at(x, width_));
    }
  };
  const auto side = [&](Vec2 point) { return point.x < 0 ? -1 : point.x > frame.right ? 1 : 0; };
  Vec2 from = polygon.back();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    // A stretch of the outline that stays off one side fills just what one edge there would.
    const bool is_off = side(from) != 0 && side(from) == side(polygon[i]);
    if (is_off && i + 1 < polygon.size() && side(polygon[i + 1]) == side(from)) continue;
    cross_rows(std::exchange(from, polygon[i]), polygon[i]);
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    std::fill(samples_.begin() + crossings[i], samples_.begin() + crossings[i + 1], colour);
  }
}

void Canvas::fill(const Rect& rect, Colour colour) {
  fill(std::array<Vec2, 4>{{{rect.left, rect.top},
                            {rect.right, rect.top},
                            {rect.right, rect.bottom},
                            {rect.left, rect.bottom}}},
       colour);
}

void Canvas::line(Vec2 from, Vec2 to, double thickness, Colour colour) {
  if (from == to) return;
  const Vec2 along = (to - from) * (thickness / 2 / std::sqrt(dot(to - from, to - from)));
  const Vec2 across{-along.y, along.x};
  fill(std::array{from - along + across, to + along + across, to + along - across,
                  from - along - across},
       colour);
}

void Canvas::text(Vec2 corner, std::string_view text, double scale, Colour colour) {
  // The font gives quads, of vertices that are x, y and two more words.
  constexpr std::size_t kVertex = 4;
  constexpr std::size_t kQuad = 4 * kVertex;
  constexpr std::size_t kMostQuadsALetter = 16;
  std::string letters(text);
  std::erase_if(letters, [](char byte) { return (static_cast<unsigned>(byte) & 0xC0U) == 0x80; });
  std::ranges::replace_if(
      letters, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
  std::vector<float> words(letters.size() * kMostQuadsALetter * kQuad);
  const int quads = stb_easy_font_print(0, 0, letters.data(), nullptr, words.data(),
                                        static_cast<int>(words.size() * sizeof(float)));
  for (std::size_t at = 0; at < quads * kQuad; at += kQuad) {
    const auto vertex = [&](std::size_t i) {
      return corner + Vec2{words[i], words[i + 1]} * scale;
    };
    fill(Rect::spanning(vertex(at), vertex(at + 2 * kVertex)), colour);
  }
}

std::vector<Colour> Canvas::pixels() const {
  std::vector<Colour> pixels;
  pixels.reserve(samples_.size() / 4);
  const std::size_t pitch = std::size_t{2} * width_;
  for (std::size_t row = 0; row < samples_.size(); row += 2 * pitch) {
    for (std::size_t at = row; at < row + pitch; at += 2) {
      const auto mean = [&](Colour mask) {
        return ((samples_[at] & mask) + (samples_[at + 1] & mask) + (samples_[at + pitch] & mask) +
                (samples_[at + pitch + 1] & mask)) /
                   4 &
               mask;
      };
      pixels.push_back(mean(0xFF00FF) | mean(0x00FF00));
    }
  }
  return pixels;
}

}  // namespace surefoot::render
