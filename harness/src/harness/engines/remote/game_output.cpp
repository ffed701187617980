#include "harness/engines/remote/game_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <span>

#include "harness/engines/remote/message.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::remote {
namespace {

constexpr std::size_t kFirstLines = 30;
constexpr std::size_t kLastLines = 50;

/// Without the blank ones.
std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!trim(line).empty()) lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  return lines;
}

std::string behind_bar(std::string_view line) { return "\n  | " + printable(line); }

/// A log may be larger than memory.
std::string end_of_log(const std::filesystem::path& log) {
  constexpr std::streamoff kMostBytes = 1 << 20;
  std::ifstream file(log, std::ios::binary | std::ios::ate);
  const std::streamoff size = std::clamp<std::streamoff>(file.tellg(), 0, kMostBytes);
  std::string text(static_cast<std::size_t>(size), '\0');
  file.seekg(-size, std::ios::cur).read(text.data(), size);
  return text;
}

/// The first errors, each with the line after it, which says where.
std::vector<std::string> marked_lines(const std::filesystem::path& log,
                                      const std::vector<std::string>& marks) {
  constexpr std::size_t kMostLines = 12;
  std::vector<std::string> lines;
  if (marks.empty()) return lines;
  std::ifstream file(log);
  bool follows_error = false;
  for (std::string line; lines.size() < kMostLines && std::getline(file, line);) {
    line = trim(line);
    if (line.empty()) continue;
    const bool is_new_error = has_mark(line, marks) && std::ranges::count(lines, line) == 0;
    if (is_new_error || follows_error) lines.push_back(line);
    follows_error = is_new_error;
  }
  return lines;
}

}  // namespace

std::string printable(std::string_view line) {
  constexpr std::size_t kMostBytes = 1000;
  std::string text(line.substr(0, kMostBytes));
  std::ranges::replace_if(
      text, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7F; }, '?');
  // Printing JSON replaces whatever isn't UTF-8.
  text = Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
  return line.size() > kMostBytes ? text + "..." : text;
}

std::string quote_lines(std::string_view text) {
  const std::vector<std::string_view> lines = filled_lines(text);
  std::string quote;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i < kFirstLines || i + kLastLines >= lines.size()) {
      quote += behind_bar(lines[i]);
    } else if (i == kFirstLines) {
      quote += fmt::format("\n  ... and {} more", lines.size() - kFirstLines - kLastLines);
    }
  }
  return quote;
}

bool has_mark(std::string_view line, const std::vector<std::string>& marks) {
  return std::ranges::any_of(
      marks, [&](const std::string& mark) { return line.find(mark) != std::string_view::npos; });
}

std::string excerpt_of(const std::filesystem::path& log, const std::vector<std::string>& marks,
                       bool show_last_lines) {
  const std::vector<std::string> errors = marked_lines(log, marks);
  std::string text;
  for (const std::string& line : errors) text += behind_bar(line);
  const std::string end = show_last_lines ? end_of_log(log) : "";
  const std::vector<std::string_view> lines = filled_lines(end);
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), kLastLines))) {
    if (std::ranges::count(errors, trim(line)) == 0) text += behind_bar(line);
  }
  return text.empty() ? "" : std::string(kPrintedHeading) + text;
}

}  // namespace surefoot::remote
