// Decodes the tile ids of a layer: CSV, or Base64 that may be compressed.

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cereal/external/base64.hpp>
#include <charconv>
#include <span>

#include "content/tiled/node.hpp"
#include "surefoot/core/error.hpp"

namespace surefoot::tiled {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t kBytesPerGid = 4;

bool is_space(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

[[noreturn]] void refuse_excess(std::size_t size, const std::string& place) {
  throw Error(place, fmt::format("the tile data unpacks past the limit set by its width and "
                                 "height, {} cells; save the map again in Tiled",
                                 size / kBytesPerGid));
}

[[noreturn]] void refuse_damage(std::string_view packing, const std::string& place) {
  throw Error(place, fmt::format("the {} tile data is damaged or cut short; save the map again in "
                                 "Tiled",
                                 packing));
}

Bytes from_base64(std::string_view text, const std::string& place) {
  std::string digits(text);
  std::erase_if(digits, is_space);
  digits.erase(digits.find_last_not_of('=') + 1);
  // The decoder would stop at anything else, and say nothing.
  if (!std::ranges::all_of(digits, cereal::base64::is_base64)) refuse_damage("base64", place);
  const std::string bytes = cereal::base64::decode(digits);
  return {bytes.begin(), bytes.end()};
}

Bytes inflated(std::span<const std::uint8_t> packed, std::size_t size, std::string_view packing,
               const std::string& place) {
  // The spare byte tells data that is too long from data that is cut short.
  Bytes bytes(size + 1);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  constexpr int kGzipOrZlibHeader = 32;
  if (inflateInit2(&stream, MAX_WBITS + kGzipOrZlibHeader) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.total_out > size) refuse_excess(size, place);
  if (status != Z_STREAM_END || stream.avail_in != 0) refuse_damage(packing, place);
  bytes.resize(stream.total_out);
  return bytes;
}

Bytes from_zstd(std::span<const std::uint8_t> packed, std::size_t size, const std::string& place) {
  Bytes bytes(size);
  const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) refuse_excess(size, place);
  if (ZSTD_isError(result) != 0) refuse_damage("zstd", place);
  bytes.resize(result);
  return bytes;
}

}  // namespace

void check_cell_count(std::size_t found, std::size_t declared, const std::string& place) {
  if (found == declared) return;
  throw Error(place, fmt::format("the tile data has {} cells, but its width and height make {}; "
                                 "save the map again in Tiled",
                                 found, declared));
}

Gids unpack_csv(std::string_view text, std::size_t count, const std::string& place) {
  Gids gids;
  gids.reserve(std::min(count, text.size()));
  const char* const end = text.data() + text.size();
  const auto skip_spaces = [end](const char* at) { return std::find_if_not(at, end, is_space); };
  for (const char* at = skip_spaces(text.data()); at != end;) {
    std::uint32_t gid = 0;
    const auto [after, failure] = std::from_chars(at, end, gid);
    at = skip_spaces(after);
    if (failure != std::errc{} || (at != end && *at != ',')) {
      throw Error(place, fmt::format("cell {} of the csv tile data isn't a tile id followed by a "
                                     "comma",
                                     gids.size() + 1));
    }
    if (gids.size() == count) refuse_excess(count * kBytesPerGid, place);
    gids.push_back(gid);
    if (at != end) at = skip_spaces(at + 1);
  }
  check_cell_count(gids.size(), count, place);
  return gids;
}

Gids unpack_base64(std::string_view text, std::string_view compression, std::size_t count,
                   const std::string& place) {
  Bytes bytes = from_base64(text, place);
  if (compression == "gzip" || compression == "zlib") {
    bytes = inflated(bytes, count * kBytesPerGid, compression, place);
  } else if (compression == "zstd") {
    bytes = from_zstd(bytes, count * kBytesPerGid, place);
  } else if (!compression.empty()) {
    throw Error(place, fmt::format("the compression '{}' isn't supported; choose gzip, zlib, zstd "
                                   "or none",
                                   compression));
  }
  if (bytes.size() % kBytesPerGid != 0) refuse_damage("base64", place);
  check_cell_count(bytes.size() / kBytesPerGid, count, place);

  Gids gids(count);
  for (std::size_t cell = 0; cell < count; ++cell) {
    for (std::size_t byte = 0; byte < kBytesPerGid; ++byte) {
      gids[cell] |= std::uint32_t{bytes[cell * kBytesPerGid + byte]} << (8 * byte);
    }
  }
  return gids;
}

}  // namespace surefoot::tiled
