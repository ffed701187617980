// Between the encodings that editors save and UTF-8 with `\n` line ends. RapidJSON's AutoUTF
// streams detect, decode and encode.

#include <rapidjson/encodedstream.h>

#include <algorithm>
#include <utility>

#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Bytes for RapidJSON to read.
struct ByteSource {
  using Ch = char;
  std::string_view bytes;
  /// Counts on past the end, where zeros are read.
  std::size_t taken = 0;
  /// What RapidJSON detects the encoding from. It expects JSON's two ASCII characters, where our
  /// files may have only one, as in "#日本", so it is shown the first two bytes twice.
  std::string sample = std::string(bytes.substr(0, 2)).append(bytes.substr(0, 2));

  [[nodiscard]] const char* Peek4() const { return sample.size() == 4 ? sample.data() : nullptr; }
  char Take() { return taken++ < bytes.size() ? bytes[taken - 1] : '\0'; }
};

/// Bytes for RapidJSON to write.
struct ByteSink {
  using Ch = char;
  std::string bytes{};

  void Put(char byte) { bytes += byte; }
};

using DecodingStream = rapidjson::AutoUTFInputStream<unsigned, ByteSource>;

/// `before` is the text up to the fault.
[[noreturn]] void refuse_text(const std::string& place, std::string_view before,
                              const char* cause) {
  const auto line = 1 + std::count(before.begin(), before.end(), '\n');
  throw Error(place.empty() ? place : place_in(place, line), cause);
}

/// UTF-8 is passed on as it is, so that a large file isn't copied.
std::string to_utf8(std::string bytes, const std::string& place) {
  ByteSource source{bytes};
  DecodingStream stream(source);
  if (stream.GetType() == rapidjson::kUTF8) return bytes;
  ByteSink text;
  unsigned point = 0;
  bool valid = true;
  // The stream reads one unit of two bytes ahead.
  while (valid && source.taken <= bytes.size()) {
    valid = rapidjson::AutoUTF<unsigned>::Decode(stream, &point);
    if (valid) rapidjson::UTF8<>::Encode(text, point);
  }
  if (valid && bytes.size() % 2 == 0) return std::move(text.bytes);
  refuse_text(place, text.bytes, "this is damaged UTF-16, or not text at all; save it as UTF-8");
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  bool after_return = false;
  for (const char letter : text) {
    if (letter != '\n' || !after_return) text[kept++] = letter == '\r' ? '\n' : letter;
    after_return = letter == '\r';
  }
  text.resize(kept);
}

std::string decode(std::string bytes, const std::string& place) {
  std::string text = to_utf8(std::move(bytes), place);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  unify_line_ends(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<signed char>(text[at]) > 0) continue;  // Nearly all of a map is ASCII.
    const std::string_view before(text.data(), at);
    rapidjson::MemoryStream stream(&text[at], text.size() - at);
    unsigned point = 0;
    if (!rapidjson::UTF8<>::Decode(stream, &point)) {
      refuse_text(place, before, "this isn't UTF-8 or UTF-16 text; save it as UTF-8");
    }
    if (point == 0)
      refuse_text(place, before, "this isn't text: it holds a zero byte; check the path");
    at += stream.Tell() - 1;
  }
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& place) {
  return decode(std::string(bytes), place);
}

std::string read_text_file(const std::filesystem::path& path) {
  return decode(read_file(path), path.string());
}

std::string encode_like(std::string_view original, std::string_view text) {
  const std::string old = to_utf8(std::string(original), "");
  std::string_view line_end = old.find('\r') == std::string::npos ? "\n" : "\r";
  if (old.find("\r\n") != std::string::npos) line_end = "\r\n";
  std::string lines(old.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  for (const char& letter : text) lines += letter == '\n' ? line_end : std::string_view(&letter, 1);

  ByteSource source{original};
  const DecodingStream detected(source);
  if (detected.GetType() == rapidjson::kUTF8) return lines;
  ByteSink sink;
  rapidjson::AutoUTFOutputStream<unsigned, ByteSink> out(sink, detected.GetType(),
                                                         detected.HasBOM());
  for (rapidjson::MemoryStream in(lines.data(), lines.size()); in.Tell() < lines.size();) {
    rapidjson::Transcoder<rapidjson::UTF8<>, rapidjson::AutoUTF<unsigned>>::Transcode(in, out);
  }
  return std::move(sink.bytes);
}

}  // namespace surefoot
