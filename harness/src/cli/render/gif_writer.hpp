#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/render/canvas.hpp"

struct GifFileType;

namespace surefoot::render {

/// An animation that loops, built in memory. Each frame stores only what changed.
class GifWriter {
 public:
  GifWriter(int width, int height);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  /// Past 255 changed colours, the nearest of those is used.
  void add_frame(std::span<const Colour> pixels, int hundredths);

  /// The file's bytes.
  [[nodiscard]] std::string finish();

 private:
  int width_;
  std::string bytes_;
  GifFileType* file_ = nullptr;
  std::vector<Colour> shown_;
};

}  // namespace surefoot::render
