#include "surefoot/replays/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "replays/paths.hpp"
#include "replays/words.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot {
namespace {

using replays::take_keyword;
using replays::take_word;

// Each with an example of what follows it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kKeywords{{
    {"level", "levels/gap.toml"},
    {"tuning", "hero.toml"},
    {"set", "jump.speed=400"},
    {"spawn", "100,400"},
    {"goal", "1900,336,32,64"},
    {"seed", "7"},
    {"repair", "no"},
    {"expect", "x > 300"},
    {"checkpoint", ""},
}};

// Takes the next line, and gives it without its comment.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return replays::without_comment(line);
}

// `level = a.toml` and `level: a.toml` come naturally, and can mean nothing else.
std::string take_line_keyword(std::string_view& line) {
  std::string keyword = lower_case(take_word(line, "=:"));
  if (!replays::take_prefix(line, "=")) replays::take_prefix(line, ":");
  return keyword;
}

// Word processors and chat programs curl the quotes that they are given.
std::string_view unquoted(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kQuotes{
      {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}, {"\u201E", "\u201C"}}};
  for (const auto& [opening, closing] : kQuotes) {
    const std::size_t marks = opening.size() + closing.size();
    if (text.size() >= marks && text.starts_with(opening) && text.ends_with(closing)) {
      return text.substr(opening.size(), text.size() - marks);
    }
  }
  return text;
}

std::string parse_path(std::string_view text, const std::string& place) {
  constexpr std::size_t kMaxPathBytes = 4096;
  text = unquoted(text);
  if (text.empty() || text.size() > kMaxPathBytes) {
    throw Error(place, "a path takes from 1 to 4,096 bytes; name a file");
  }
  std::string path(text);
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

bool parse_yes_or_no(std::string_view text, const std::string& place) {
  const std::string word = lower_case(unquoted(text));
  if (word == "yes" || word == "true") return true;
  if (word == "no" || word == "false") return false;
  throw Error(place, fmt::format("'{}' is neither yes nor no; write `repair no`", text));
}

/// A word that is compared with something is a field's name instead.
std::optional<SearchExpectation::Kind> take_search_keyword(std::string_view& text) {
  constexpr std::array<std::string_view, 3> kWords{"unreachable", "reachable", "escapable"};
  std::string_view rest = text;
  const auto* const word = std::ranges::find(kWords, lower_case(take_word(rest, ":")));
  replays::take_prefix(rest, ":");
  if (word == kWords.end() || replays::starts_with_comparison(rest)) return std::nullopt;
  text = rest;
  return static_cast<SearchExpectation::Kind>(word - kWords.begin());
}

/// A script is read before its tuning is known, so at first only this rate bounds its length.
int highest_tick_rate(const GameInfo& game) {
  const ParamInfo* param = find_param(game, game.roles.tick_rate);
  if (param == nullptr) return game.tick_rate;
  return static_cast<int>(std::min<double>(param->max, std::numeric_limits<int>::max()));
}

[[noreturn]] void refuse_length(const std::string& place, int tick_rate) {
  throw Error(place, fmt::format("the script is longer than the limit of 100 hours ({} ticks at {} "
                                 "a second); shorten it",
                                 max_ticks(tick_rate), tick_rate));
}

// Parsing millions of lines takes seconds and gigabytes, and only then is the tuning known. So a
// script of that many is first held to the limit at the game's usual rate, by its counts alone.
void refuse_huge_script(std::string_view text, const std::filesystem::path& path, int tick_rate) {
  constexpr std::size_t kManyLines = 1'000'000;
  const std::uint64_t limit = max_ticks(tick_rate);
  std::uint64_t ticks = 0;
  for (std::size_t line = 1, at = 0; at < text.size(); ++line, ++at) {
    while (at < text.size() && (text[at] == ' ' || text[at] == '\t')) ++at;
    std::uint64_t count = 0;
    for (; at < text.size() && text[at] >= '0' && text[at] <= '9' && count <= limit; ++at) {
      count = count * 10 + static_cast<std::uint64_t>(text[at] - '0');
    }
    ticks += count;
    if (ticks > limit && line > kManyLines) refuse_length(place_in(path, line), tick_rate);
    while (at < text.size() && text[at] != '\n') ++at;
  }
}

class Parser {
 public:
  explicit Parser(const GameInfo& game)
      : controls_(controls_of(game)), highest_rate_(highest_tick_rate(game)) {}

  Script parse(std::string_view text, const std::filesystem::path& path) && {
    for (line_ = 1; !text.empty(); ++line_) {
      const std::string_view line = take_line(text);
      if (line.empty()) continue;
      place_ = place_in(path, line_);
      if (line.find_first_of("0123456789+-.") == 0) {
        read_hold(line);
      } else {
        read_keyword_line(line);
      }
    }
    return std::move(script_);
  }

 private:
  void read_hold(std::string_view line) {
    if (!late_header_.empty()) {
      throw Error(late_header_,
                  "a header line holds for the whole run, so it can't stand between input lines; "
                  "move it to the top");
    }
    const std::uint64_t ticks = parse_ticks(take_word(line, ","));
    if (line.starts_with(',') && replays::starts_with_digit(line.substr(1))) {
      throw Error(place_, "a count of ticks is a whole number; write it without a comma");
    }
    script_.holds.push_back({ticks, parse_input(line, controls_, place_), line_});
    ticks_ += ticks;
  }

  [[nodiscard]] std::uint64_t parse_ticks(std::string_view word) const {
    if (word.find_first_not_of("0123456789") != std::string_view::npos ||
        word.find_first_not_of('0') == std::string_view::npos) {
      throw Error(place_, fmt::format("'{}' isn't a count of ticks; start the line with a whole "
                                      "number from 1, as in `30 {}`",
                                      word, controls_.buttons.empty() ? "" : controls_.buttons[0]));
    }
    std::uint64_t ticks = 0;
    for (const char digit : word) {
      ticks = ticks * 10 + static_cast<std::uint64_t>(digit - '0');
      if (ticks_ + ticks > max_ticks(highest_rate_)) refuse_length(place_, highest_rate_);
    }
    return ticks;
  }

  void read_keyword_line(const std::string_view line) {
    std::string_view rest = line;
    const std::string keyword = take_line_keyword(rest);
    const auto* const known = std::find_if(kKeywords.begin(), kKeywords.end(),
                                           [&](const auto& row) { return row.first == keyword; });
    if (known == kKeywords.end()) refuse_unknown(line);
    if (keyword == "checkpoint") {
      if (!rest.empty())
        throw Error(place_,
                    "`checkpoint` stands alone on its line; put a name for it in a comment");
      script_.checkpoints.push_back(ticks_);
      return;
    }
    if (rest.empty()) {
      throw Error(place_,
                  fmt::format("`{0}` needs a value, as in `{0} {1}`", keyword, known->second));
    }
    if (keyword == "expect") {
      read_expectation(rest);
    } else {
      read_header(keyword, rest);
    }
  }

  [[noreturn]] void refuse_unknown(std::string_view line) const {
    const std::string_view word = take_word(line, ",=");
    const std::string name = lower_case(word);
    for (const auto* controls : {&controls_.buttons, &controls_.axes}) {
      if (std::find(controls->begin(), controls->end(), name) == controls->end()) continue;
      throw Error(place_, fmt::format("an input line starts with a count of ticks; put one before "
                                      "'{}'",
                                      word));
    }
    std::vector<std::string> keywords;
    keywords.reserve(kKeywords.size());
    for (const auto& row : kKeywords) keywords.emplace_back(row.first);
    throw Error(place_, fmt::format("'{}' is neither a count of ticks nor a keyword; {}", word,
                                    suggest(name, keywords)));
  }

  void read_expectation(std::string_view text) {
    Expectation line{.tick = ticks_, .text = std::string(text), .place = place_};
    const std::optional<SearchExpectation::Kind> search = take_search_keyword(text);
    if (search == SearchExpectation::Kind::kEscapable) {
      if (!text.empty()) throw Error(place_, "`expect escapable` takes no condition; remove it");
    } else {
      if (!search && take_keyword(text, "never")) {
        line.when = When::kNever;
      } else if (!search && take_keyword(text, "eventually")) {
        line.when = When::kEventually;
      }
      line.condition = parse_condition(text, place_);
    }
    if (search) {
      script_.searches.push_back({*search, std::move(line)});
    } else {
      script_.expectations.push_back(std::move(line));
    }
  }

  void read_header(const std::string& keyword, std::string_view value) {
    Recipe& recipe = script_.recipe;
    std::string subject = keyword;
    if (keyword == "level") {
      recipe.level = parse_path(value, place_);
      recipe.level_place = place_;
    } else if (keyword == "tuning") {
      recipe.tuning = parse_path(value, place_);
      recipe.tuning_place = place_;
    } else if (keyword == "set") {
      Setting& setting = recipe.settings.emplace_back(parse_setting(value, place_));
      setting.value = std::string(unquoted(setting.value));
      subject += ' ' + lower_case(setting.key);
    } else if (keyword == "spawn") {
      recipe.spawn = parse_point(value, place_);
    } else if (keyword == "goal") {
      recipe.goal = parse_rect(value, place_);
    } else if (keyword == "repair") {
      script_.repairable = parse_yes_or_no(value, place_);
    } else {
      recipe.seed = parse_count(value, place_);
    }

    const auto [first, is_new] = header_lines_.try_emplace(subject, line_);
    if (!is_new) {
      throw Error(place_, fmt::format("`{}` is already given on line {}; keep one of the two",
                                      subject, first->second));
    }
    if (ticks_ > 0 && late_header_.empty()) late_header_ = place_;
  }

  Controls controls_;
  int highest_rate_;
  Script script_;
  std::uint64_t ticks_ = 0;
  std::size_t line_ = 0;
  std::string place_;
  std::map<std::string, std::size_t> header_lines_;
  // The place of the first header line that follows an input line.
  std::string late_header_;
};

}  // namespace

Script parse_script(std::string text, const std::filesystem::path& path, const GameInfo& game) {
  refuse_huge_script(text, path, game.tick_rate);
  Script script = Parser(game).parse(text, path);
  script.recipe = replays::resolved_from(path.parent_path(), std::move(script.recipe));
  script.text = std::move(text);
  return script;
}

Script read_script(const std::filesystem::path& path, const GameInfo& game) {
  return parse_script(read_text_file(path), path, game);
}

std::uint64_t check_script_length(const Script& script, const std::filesystem::path& path,
                                  int tick_rate) {
  std::uint64_t ticks = 0;
  for (const Hold& hold : script.holds) {
    ticks += hold.ticks;
    if (ticks > max_ticks(tick_rate)) refuse_length(place_in(path, hold.line), tick_rate);
  }
  return ticks;
}

bool names_a_level(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (take_line_keyword(line) == "level") return true;
  }
  return false;
}

}  // namespace surefoot
