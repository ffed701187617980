#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <unordered_map>

#include "cli/render/gif.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::render {
namespace {

/// The transparent colour, through which the frame before shows.
constexpr GifByteType kUnchanged = 0;
constexpr int kLastFrameHundredths = 150;

void check(int status) {
  if (status == GIF_ERROR) throw Error("the GIF can't be encoded; try a smaller --width");
}

int append(GifFileType* file, const GifByteType* bytes, int size) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + size);
  return size;
}

class Palette {
 public:
  GifByteType index_of(Colour colour) {
    const auto [entry, is_new] = indices_.try_emplace(colour);
    if (is_new) entry->second = add(colour);
    return entry->second;
  }

  /// Valid while the palette is.
  [[nodiscard]] ColorMapObject map() {
    const unsigned size = std::bit_ceil(std::max(size_, 2U));
    return {static_cast<int>(size), std::countr_zero(size), false, colours_.data()};
  }

 private:
  GifByteType add(Colour colour) {
    const GifColorType rgb{static_cast<GifByteType>(colour >> 16U),
                           static_cast<GifByteType>(colour >> 8U),
                           static_cast<GifByteType>(colour)};
    if (size_ < colours_.size()) {
      colours_.at(size_) = rgb;
      return static_cast<GifByteType>(size_++);
    }
    const auto distance = [&](const GifColorType& other) {
      return std::abs(other.Red - rgb.Red) + std::abs(other.Green - rgb.Green) +
             std::abs(other.Blue - rgb.Blue);
    };
    return static_cast<GifByteType>(
        std::ranges::min_element(colours_.begin() + 1, colours_.end(), {}, distance) -
        colours_.begin());
  }

  std::array<GifColorType, 256> colours_{};
  unsigned size_ = kUnchanged + 1;
  std::unordered_map<Colour, GifByteType> indices_;
};

/// Stores only what differs from the pixels that are `shown`, which are none at first.
void put_frame(GifFileType* file, std::span<const Colour> shown, std::span<const Colour> pixels,
               int hundredths) {
  const int width = file->SWidth;
  // One row at least, as a frame can't be empty.
  const auto changed = [&](std::size_t at) { return shown.empty() || shown[at] != pixels[at]; };
  std::size_t first = 0;
  std::size_t last = pixels.size() - 1;
  while (first < last && !changed(first)) ++first;
  while (last > first && !changed(last)) --last;
  const int top = static_cast<int>(first) / width;
  const int rows = static_cast<int>(last) / width + 1 - top;

  Palette palette;
  std::vector<GifByteType> indices(static_cast<std::size_t>(rows) * width, kUnchanged);
  for (std::size_t at = first; at <= last; ++at) {
    if (changed(at))
      indices[at - static_cast<std::size_t>(top) * width] = palette.index_of(pixels[at]);
  }

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, kUnchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const ColorMapObject map = palette.map();
  check(EGifPutImageDesc(file, 0, top, width, rows, false, &map));
  check(EGifPutLine(file, indices.data(), static_cast<int>(indices.size())));
}

}  // namespace

std::string encode_gif(int width, int height, std::size_t frames,
                       const std::function<Canvas(std::size_t)>& draw) {
  std::string bytes;
  const auto close = [](GifFileType* file) { return EGifCloseFile(file, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> file(EGifOpen(&bytes, append, nullptr));
  if (!file) check(GIF_ERROR);
  EGifSetGifVersion(file.get(), true);
  check(EGifPutScreenDesc(file.get(), width, height, 8, 0, nullptr));
  constexpr std::string_view kLoopBlock = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
  check(EGifPutExtensionLeader(file.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file.get(), kLoopBlock.size(), kLoopBlock.data()));
  check(EGifPutExtensionBlock(file.get(), kForEver.size(), kForEver.data()));
  check(EGifPutExtensionTrailer(file.get()));
  std::vector<Colour> shown;
  for (std::size_t i = 0; i < frames; ++i) {
    std::vector<Colour> pixels = draw(i).pixels();
    put_frame(file.get(), shown, pixels,
              i + 1 < frames ? 100 / kFramesASecond : kLastFrameHundredths);
    shown = std::move(pixels);
  }
  check(close(file.release()));
  return bytes;
}

}  // namespace surefoot::render
