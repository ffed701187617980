#include "content/maps/json_file.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "content/maps/limits.hpp"
#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kMaxMembers = 1'000'000;
/// Base64 spends 16 letters on 3 tiles.
constexpr std::size_t kMaxStringBytes = kMaxTiles * 16 / 3 + 1024;
/// Up to here a double holds every whole number.
constexpr double kMaxInteger = 9'007'199'254'740'992;

std::size_t line_ends_in(std::string_view text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

bool separates(char letter) {
  return letter == ',' || letter == ':' || static_cast<unsigned char>(letter) <= ' ';
}

/// Where the quote is that closes the one at `open`, or the text's size.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = open + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

/// The length of the valid value that starts `text`.
std::size_t value_length(std::string_view text) {
  if (text.front() == '"') return closing_quote(text, 0) + 1;
  if (text.front() != '[' && text.front() != '{') {
    return static_cast<std::size_t>(std::find_if(text.begin(), text.end(), separates) -
                                    text.begin());
  }
  int depth = 0;
  for (std::size_t at = 0;; ++at) {
    const char letter = text[at];
    if (letter == '"') at = closing_quote(text, at);
    if (letter == '[' || letter == '{') ++depth;
    if ((letter == ']' || letter == '}') && --depth == 0) return at + 1;
  }
}

/// Several times as quick as parsing, so that an oversized file is refused at once.
void check_limits(std::string_view text, const std::filesystem::path& path) {
  struct Container {
    bool holds_tiles = false;
    std::size_t members = 0;
    /// Tiled's groups have the limit to themselves, and `depth` starts again in each. The map's own
    /// list of layers is no group.
    int groups = -1;
    int depth = 0;
  };
  std::vector<Container> open(1);
  std::string_view last_string;
  std::uint64_t tiles = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto place = [&] { return place_in(path, 1 + line_ends_in(text.substr(0, at))); };
    const char letter = text[at];
    if (letter == ',') {
      if (open.back().holds_tiles && ++tiles >= kMaxTiles) MapLimits::refuse_tiles(place());
    } else if (letter == '"') {
      last_string = text.substr(at + 1, closing_quote(text, at) - at - 1);
      if (last_string.size() > kMaxStringBytes) MapLimits::refuse_tiles(place());
      at += last_string.size() + 1;
    } else if (letter == ':' && ++open.back().members > kMaxMembers) {
      throw Error(place(), "this object is over the limit of a million keys");
    } else if (letter == '[' || letter == '{') {
      const std::string_view list = letter == '[' ? std::exchange(last_string, {}) : "";
      const Container inner{.holds_tiles = list == "data" || list == "intGridCsv",
                            .groups = open.back().groups + (list == "layers" ? 1 : 0),
                            .depth = list == "layers" ? 0 : open.back().depth + 1};
      if (std::max(inner.groups, inner.depth) > kMaxMapNesting) {
        throw Error(place(), "this is over the limit of 64 levels of nesting; flatten it");
      }
      open.push_back(inner);
    } else if ((letter == ']' || letter == '}') && open.size() > 1) {
      open.pop_back();
    }
  }
}

/// A document's letters, with one for each run of blanks between tokens: the parser would keep a
/// copy of the whole run for its messages.
class Letters {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  /// `last_read` follows the offset of the letter that was passed last.
  Letters(std::string_view text, std::size_t at, std::size_t& last_read)
      : text_(text), at_(at), last_read_(&last_read) {}

  char operator*() const { return text_[at_]; }
  bool operator==(const Letters& other) const { return at_ == other.at_; }

  Letters& operator++() {
    *last_read_ = at_;
    const bool between_strings = at_ >= string_end_;
    if (between_strings && text_[at_] == '"') string_end_ = closing_quote(text_, at_) + 1;
    const bool starts_run = between_strings && is_blank(text_[at_]);
    ++at_;
    while (starts_run && at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return *this;
  }

 private:
  static bool is_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
  }

  std::string_view text_;
  std::size_t at_;
  std::size_t* last_read_;
  std::size_t string_end_ = 0;
};

/// Keeps nothing of a document, and throws at its first fault.
class SyntaxCheck : public nlohmann::json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::filesystem::path& path)
      : text_(text), path_(path) {}

  void run() {
    nlohmann::json::sax_parse(Letters(text_, 0, last_read_),
                              Letters(text_, text_.size(), last_read_), this);
  }

  bool null() final { return true; }
  bool boolean(bool /*value*/) final { return true; }
  bool number_integer(number_integer_t /*value*/) final { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) final { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) final { return true; }
  bool string(string_t& /*value*/) final { return true; }
  bool binary(binary_t& /*value*/) final { return true; }
  bool start_object(std::size_t /*size*/) final { return true; }
  bool key(string_t& /*name*/) final { return true; }
  bool end_object() final { return true; }
  bool start_array(std::size_t /*size*/) final { return true; }
  bool end_array() final { return true; }

  bool parse_error(std::size_t /*letters_read*/, const std::string& /*token*/,
                   const nlohmann::json::exception& fault) final {
    constexpr int kOverflow = 406;
    std::string_view cause = fault.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) {
      cause.remove_prefix(dash + 3);
    }
    // What was last read may be megabytes long.
    cause = cause.substr(0, cause.find("; last read"));
    if (fault.id == kOverflow) cause = "a number is too large to be finite";
    throw Error(place_in(path_, 1 + line_ends_in(text_.substr(0, last_read_))),
                "this isn't valid JSON (" + std::string(cause) + "); save it again in its editor");
  }

 private:
  std::string_view text_;
  const std::filesystem::path& path_;
  std::size_t last_read_ = 0;
};

std::string unquoted(std::string_view quoted) {
  if (quoted.find('\\') == std::string_view::npos) {
    return std::string(quoted.substr(1, quoted.size() - 2));
  }
  return nlohmann::json::parse(quoted).get<std::string>();
}

}  // namespace

JsonFile::JsonFile(std::string_view text, std::filesystem::path path) : path_(std::move(path)) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  check_limits(text, path_);
  SyntaxCheck(text, path_).run();
  Json whole;
  whole.path_ = &path_;
  whole.text_ = text;
  root_ = whole.take();
}

Json Json::take() {
  for (; !text_.empty() && separates(text_.front()); text_.remove_prefix(1)) {
    if (text_.front() == '\n') ++line_;
  }
  Json value = *this;
  if (text_.empty()) return value;
  value.text_ = text_.substr(0, value_length(text_));
  text_.remove_prefix(value.text_.size());
  line_ += line_ends_in(value.text_);
  return value;
}

Json Json::inside() const {
  Json rest;
  rest.path_ = path_;
  rest.text_ = text_.substr(1, text_.size() - 2);
  rest.key_ = key_;
  rest.line_ = line_;
  return rest;
}

void Json::refuse(std::string_view wanted) const {
  constexpr std::size_t kLongestShown = 40;
  std::string found = text_.size() > kLongestShown ? "a long value" : std::string(text_);
  if (is_object()) found = "an object";
  if (is_array()) found = "an array";
  const std::string owner = key_.empty() ? "the file" : "'" + key() + "'";
  throw Error(place(), owner + " holds " + found + " where " + std::string(wanted) + " belongs");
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
  if (commas >= kMaxTiles) MapLimits::refuse_tiles(place());
  std::vector<std::uint32_t> cells;
  cells.reserve(commas + 1);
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
