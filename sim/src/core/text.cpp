#include "surefoot/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>

#include "surefoot/core/error.hpp"

namespace surefoot {
namespace {

constexpr std::array<std::string_view, 7> kSpaces{" ",  "\t",       "\n",          "\r",
                                                  "\f", "\xC2\xA0", "\xE2\x80\xAF"};

char fold(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Reads all of `text`, which may have a plus sign.
template <class Number>
std::errc read_whole(std::string_view text, Number& number) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

[[noreturn]] void refuse_number(std::string_view text, const std::string& place) {
  if (text.empty()) throw Error(place, "a number is missing");
  std::string with_point(text);
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  if (double number = 0; read_whole(with_point, number) == std::errc{}) {
    throw Error(place, fmt::format("'{}' has a decimal comma; write {}", text, with_point));
  }
  if (text.starts_with("\u2212") || text.starts_with("\u2013")) {
    throw Error(place, fmt::format("'{}' starts with a typographic dash; write a plain -", text));
  }
  throw Error(place, fmt::format("'{}' isn't a number; write one like 12 or -0.5", text));
}

void check_coordinate(double coordinate, const std::string& place) {
  if (std::abs(coordinate) <= kMaxCoordinate) return;
  throw Error(place, fmt::format("{} is beyond the limit of 4,000,000 px from the origin",
                                 format_number(coordinate)));
}

/// As many numbers as `form` has letters between its commas.
std::vector<double> parse_coordinates(std::string_view text, std::string_view form,
                                      const std::string& place) {
  const auto commas = std::count(text.begin(), text.end(), ',');
  const auto wanted = std::count(form.begin(), form.end(), ',');
  if (commas != wanted) {
    throw Error(
        place, fmt::format("'{}' isn't {}; write {} numbers with commas between them{}", trim(text),
                           form, wanted + 1, commas > wanted ? ", and no decimal comma" : ""));
  }
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    numbers.push_back(parse_number(text.substr(start, end - start), place));
    start = end + 1;
  }
  // The rest are sizes, which may span both sides of the origin.
  check_coordinate(numbers[0], place);
  check_coordinate(numbers[1], place);
  return numbers;
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Lower is nearer, and nothing is too far. A name that holds what was typed (`coyote` in
/// `jump.coyote_ticks`) is near too, but less so than a slip of the fingers.
std::optional<std::size_t> nearness(const std::string& typed, const std::string& name) {
  const std::size_t slips = (name.size() + 1) / 3;
  if (typed.empty() || typed.size() > 2 * name.size() + slips) return std::nullopt;
  const std::size_t distance = edit_distance(typed, name);
  if (distance <= slips && distance < name.size()) return distance;
  const bool holds = name.find(typed) != std::string::npos || typed.starts_with(name);
  if (holds && std::min(typed.size(), name.size()) >= 3) return distance + name.size();
  return std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), fold);
  return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return fold(x) == fold(y); });
}

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string format_number(double number) {
  const double size = std::abs(number);
  std::array<char, 32> digits{};
  char* const end = digits.data() + digits.size();
  const auto result = size >= 1e-5 && size < 1e16
                          ? std::to_chars(digits.data(), end, number, std::chars_format::fixed)
                          : std::to_chars(digits.data(), end, number);
  return {digits.data(), result.ptr};
}

double parse_number(std::string_view text, const std::string& place) {
  text = trim(text);
  double number = 0;
  const std::errc failure = read_whole(text, number);
  if (failure == std::errc::invalid_argument) refuse_number(text, place);
  if (failure != std::errc{} || !std::isfinite(number)) {
    throw Error(place, fmt::format("'{}' isn't a finite number that a double can hold", text));
  }
  return number;
}

std::uint64_t parse_count(std::string_view text, const std::string& place) {
  text = trim(text);
  std::uint64_t count = 0;
  const std::errc failure = read_whole(text, count);
  if (failure == std::errc::result_out_of_range) {
    throw Error(place, fmt::format("{} is too large; the limit is {}", text, UINT64_MAX));
  }
  if (failure != std::errc{}) {
    throw Error(place, fmt::format("'{}' isn't a whole number of 0 or more", text));
  }
  return count;
}

Vec2 parse_point(std::string_view text, const std::string& place) {
  const std::vector<double> numbers = parse_coordinates(text, "X,Y", place);
  return {numbers[0], numbers[1]};
}

Rect parse_rect(std::string_view text, const std::string& place) {
  const std::vector<double> numbers = parse_coordinates(text, "X,Y,W,H", place);
  const Rect rect = Rect::sized(numbers[0], numbers[1], numbers[2], numbers[3]);
  if (rect.width() <= 0 || rect.height() <= 0) {
    throw Error(place, fmt::format("'{}' has no area; give a width and a height above 0", text));
  }
  check_coordinate(rect.right, place);
  check_coordinate(rect.bottom, place);
  return rect;
}

std::string suggest(std::string_view typed, std::span<const std::string> known) {
  if (known.empty()) return "there are none to choose from";
  const std::string word = lower_case(typed);
  const std::string* nearest = nullptr;
  std::size_t least = SIZE_MAX;
  for (const std::string& name : known) {
    const std::size_t distance = nearness(word, lower_case(name)).value_or(SIZE_MAX);
    if (distance >= least) continue;
    least = distance;
    nearest = &name;
  }
  if (nearest != nullptr) return fmt::format("did you mean '{}'?", *nearest);
  std::string list = "choose from " + known.front();
  for (const std::string& name : known.subspan(1)) list += ", " + name;
  return list;
}

}  // namespace surefoot
