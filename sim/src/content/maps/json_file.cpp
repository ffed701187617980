#include "content/maps/json_file.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "content/maps/limits.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kMaxMembers = 1'000'000;
/// Base64 spends 16 letters on 3 tiles.
constexpr std::size_t kMaxStringBytes = kTileLimit.most * 16 / 3 + 1024;
/// Up to here a double holds every whole number.
constexpr double kMaxInteger = 9'007'199'254'740'992;

/// With these flags and a `TextStream`, RapidJSON gives strings and numbers as they are written,
/// and copies nothing.
constexpr unsigned kAsWritten = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;

/// Drops what the parser writes back in place.
struct TextStream : rapidjson::MemoryStream {
  explicit TextStream(std::string_view text) : MemoryStream(text.data(), text.size()) {}
  [[nodiscard]] char* PutBegin() const { return const_cast<char*>(src_); }
  void Put(char /*letter*/) const {}
  std::size_t PutEnd(const char* begin) const { return src_ - begin; }
};

std::size_t line_ends_in(std::string_view text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

/// Parses a whole document and keeps nothing of it. Throws at the first fault or limit.
class DocumentCheck : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DocumentCheck> {
 public:
  DocumentCheck(std::string_view text, const std::filesystem::path& path)
      : text_(text), path_(path), stream_(text) {}

  void run() {
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<kAsWritten>(stream_, *this);
    if (!result.IsError()) return;
    std::string cause = lower_case(rapidjson::GetParseError_En(result.Code()));
    if (cause.ends_with('.')) cause.pop_back();
    throw Error(place(), "this isn't valid JSON (" + cause + "); save it again in its editor");
  }

  /// RapidJSON calls this for each string and number.
  bool String(const char* /*text*/, std::size_t size, bool /*copy*/) {
    if (size > kMaxStringBytes || (open_.back().holds_tiles && ++tiles_ > kTileLimit.most)) {
      kTileLimit.refuse(place());
    }
    return true;
  }
  bool Key(const char* text, std::size_t size, bool /*copy*/) {
    key_ = {text, size};
    if (++open_.back().members <= kMaxMembers) return true;
    throw Error(place(), "this object is over the limit of a million keys");
  }
  bool StartObject() {
    if (open_.back().holds_objects && ++objects_ > kObjectLimit.most) kObjectLimit.refuse(place());
    return enter("");
  }
  bool StartArray() { return enter(std::exchange(key_, {})); }
  bool EndObject(std::size_t size) { return EndArray(size); }
  bool EndArray(std::size_t /*size*/) {
    open_.pop_back();
    key_ = {};
    return true;
  }

 private:
  struct Container {
    bool holds_tiles = false;
    bool holds_objects = false;
    std::size_t members = 0;
    /// Tiled's groups have the limit to themselves, and `depth` starts again in each. The map's own
    /// list of layers is no group.
    int groups = -1;
    int depth = 0;
  };

  /// `list` is the key of an array.
  bool enter(std::string_view list) {
    open_.push_back({.holds_tiles = list == "data" || list == "intGridCsv",
                     .holds_objects = list == "objects" || list == "entityInstances",
                     .groups = open_.back().groups + (list == "layers" ? 1 : 0),
                     .depth = list == "layers" ? 0 : open_.back().depth + 1});
    if (std::max(open_.back().groups, open_.back().depth) <= kMaxMapNesting) return true;
    throw Error(place(), "this is over the limit of 64 levels of nesting; flatten it");
  }

  [[nodiscard]] std::string place() const {
    // A document that is cut short ends on its last line, not after it.
    const std::size_t at = std::min(stream_.Tell(), text_.size() - 1);
    return place_in(path_, 1 + line_ends_in(text_.substr(0, at)));
  }

  std::string_view text_;
  const std::filesystem::path& path_;
  TextStream stream_;
  std::vector<Container> open_{1};
  std::string_view key_;
  std::uint64_t tiles_ = 0;
  std::uint64_t objects_ = 0;
};

}  // namespace

JsonFile::JsonFile(std::string text, std::filesystem::path path)
    : text_(std::move(text)), path_(std::move(path)) {
  DocumentCheck(text_, path_).run();
  root_ = Json(&path_, text_, "", 1).take();
}

Json Json::take() {
  const std::size_t start = std::min(text_.find_first_not_of(" \n\t\r,:"), text_.size());
  line_ += line_ends_in(text_.substr(0, start));
  TextStream stream(text_.substr(start));
  rapidjson::BaseReaderHandler<> ignore;
  rapidjson::Reader().Parse<kAsWritten | rapidjson::kParseStopWhenDoneFlag>(stream, ignore);
  Json value(path_, text_.substr(start, stream.Tell()), key_, line_);
  text_.remove_prefix(start + value.text_.size());
  line_ += line_ends_in(value.text_);
  return value;
}

Json Json::inside() const { return {path_, text_.substr(1, text_.size() - 2), key_, line_}; }

void Json::refuse(std::string_view wanted) const {
  constexpr std::size_t kLongestShown = 40;
  std::string found = text_.size() > kLongestShown ? "a long value" : std::string(text_);
  if (is_object()) found = "an object";
  if (is_array()) found = "an array";
  const std::string owner = key_.empty() ? "the file" : "'" + key() + "'";
  throw Error(place(), owner + " holds " + found + " where " + std::string(wanted) + " belongs");
}

std::string Json::unquoted(std::string_view quoted) const {
  if (quoted.find('\\') == std::string_view::npos) {
    return std::string(quoted.substr(1, quoted.size() - 2));
  }
  struct Contents : rapidjson::BaseReaderHandler<> {
    std::string text;
    bool String(const char* start, std::size_t size, bool /*copy*/) {
      text.assign(start, size);
      return true;
    }
  } contents;
  TextStream stream(quoted);
  rapidjson::Reader().Parse(stream, contents);
  // RapidJSON lets the second half of a surrogate pair stand alone.
  rapidjson::MemoryStream decoded(contents.text.data(), contents.text.size());
  for (unsigned point = 0; decoded.Tell() < contents.text.size();) {
    if (!rapidjson::UTF8<>::Decode(decoded, &point)) {
      throw Error(place(),
                  "this isn't valid JSON (half a surrogate pair); save it again in its editor");
    }
  }
  return std::move(contents.text);
}

std::string Json::place() const { return place_in(*path_, line_); }

std::string Json::key() const { return key_.empty() ? "" : unquoted(key_); }

double Json::number() const {
  double value = 0;
  if (std::from_chars(text_.data(), text_.data() + text_.size(), value).ec != std::errc{}) {
    refuse("a number");
  }
  return value;
}

std::int64_t Json::integer() const {
  const double value = number();
  if (value < -kMaxInteger || value > kMaxInteger) refuse("a smaller number");
  const auto whole = static_cast<std::int64_t>(value);
  if (static_cast<double>(whole) != value) refuse("a whole number");
  return whole;
}

bool Json::flag() const {
  if (text_ != "true" && text_ != "false") refuse("true or false");
  return text_ == "true";
}

std::string Json::string() const {
  if (!is_string()) refuse("a string");
  return unquoted(text_);
}

std::string Json::text() const { return is_string() ? unquoted(text_) : std::string(text_); }

JsonItems Json::items() const {
  if (!is_array()) refuse("an array");
  JsonItems items;
  items.rest_ = inside();
  ++items;
  return items;
}

std::vector<std::uint32_t> Json::cells() const {
  const auto commas = static_cast<std::size_t>(std::count(text_.begin(), text_.end(), ','));
  if (commas >= kTileLimit.most) kTileLimit.refuse(place());
  std::vector<std::uint32_t> cells;
  cells.reserve(commas + 1);
  // The document is valid, so this is the usual array of plain numbers if nothing else turns up.
  const char* const end = text_.data() + text_.size();
  for (const char* at = text_.data() + 1; is_array();) {
    while (*at == ',' || *at == ' ' || *at == '\n' || *at == '\t') ++at;
    if (*at == ']') return cells;
    const auto [after, failure] = std::from_chars(at, end, cells.emplace_back());
    if (failure != std::errc{}) break;
    at = after;
  }
  cells.clear();
  for (const Json& item : items()) {
    const std::int64_t cell = item.integer();
    if (!std::in_range<std::uint32_t>(cell)) item.refuse("a number from 0 to 4294967295");
    cells.push_back(static_cast<std::uint32_t>(cell));
  }
  return cells;
}

const std::vector<Json>& Json::members() const {
  if (!is_object()) refuse("an object");
  if (members_.empty()) {
    Json rest = inside();
    for (Json name = rest.take(); !name.text_.empty(); name = rest.take()) {
      members_.emplace_back(rest.take()).key_ = name.text_;
    }
  }
  return members_;
}

const Json* Json::find(std::string_view key) const {
  for (const Json& member : members()) {
    const std::string_view written = member.key_.substr(1, member.key_.size() - 2);
    const bool escaped = written.find('\\') != std::string_view::npos;
    if (escaped ? member.key() == key : written == key) return member.is_null() ? nullptr : &member;
  }
  return nullptr;
}

const Json& Json::at(std::string_view key) const {
  if (const Json* member = find(key)) return *member;
  throw Error(place(),
              "this object has no '" + std::string(key) + "'; save the file again in its editor");
}

double Json::number(std::string_view key, double fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->number() : fallback;
}

std::int64_t Json::integer(std::string_view key, std::int64_t fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->integer() : fallback;
}

bool Json::flag(std::string_view key, bool fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->flag() : fallback;
}

std::string Json::string(std::string_view key, std::string_view fallback) const {
  const Json* member = find(key);
  return member != nullptr ? member->string() : std::string(fallback);
}

JsonItems Json::items(std::string_view key) const {
  const Json* member = find(key);
  return member != nullptr ? member->items() : JsonItems();
}

}  // namespace surefoot
