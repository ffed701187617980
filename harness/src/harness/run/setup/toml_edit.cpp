#include "harness/run/setup/toml_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <optional>
#include <sstream>
#include <vector>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"
#include "toml/toml_file.hpp"
#include "toml/typing.hpp"

namespace surefoot {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

/// Where a `key = value` is in the text.
struct Entry {
  std::string key;
  std::size_t begin;
  std::size_t value;
  std::size_t end;
  /// Within the braces of an inline table.
  bool braced;
};

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// The parser counts columns in code points.
std::size_t offset_of(std::string_view text, const toml::source_position& position) {
  std::size_t at = 0;
  for (std::size_t line = 1; line < position.line; ++line) at = text.find('\n', at) + 1;
  for (std::size_t column = 1; column < position.column; ++column) {
    ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) ++at;
  }
  return at;
}

Entry locate(std::string_view text, const Leaf& leaf) {
  const std::size_t value = offset_of(text, leaf.node->source().begin);
  const std::size_t after = std::min(text.find_first_of(",}#\n", value), text.size());
  const std::size_t end = leaf.node->is_string()
                              ? end_of_free_text(text, value) + 1
                              : value + trim(text.substr(value, after - value)).size();
  const std::size_t before = text.find_last_of("{,\n", value);
  return {.key = lower_case(leaf.key),
          .begin = text.find_first_not_of(" \t", before + 1),
          .value = value,
          .end = end,
          .braced = before != kNowhere && text[before] != '\n'};
}

std::vector<Entry> entries_of(std::string_view text) {
  const toml::table table = parse_toml(text, "");
  std::vector<Entry> entries;
  for (const Leaf& leaf : leaves_of(table)) {
    if (!leaf.node->is_table()) entries.push_back(locate(text, leaf));
  }
  return entries;
}

std::optional<Entry> find_entry(std::string_view text, std::string_view key) {
  for (const Entry& entry : entries_of(text)) {
    if (equal_ignoring_case(entry.key, key)) return entry;
  }
  return std::nullopt;
}

std::string_view group_of(std::string_view key) {
  return key.substr(0, key.find('.') == kNowhere ? 0 : key.rfind('.'));
}

/// The last `parts` parts of a dotted key, or all that it has, quoted where they must be.
std::string spell_key(std::string_view key, std::size_t parts = kNowhere) {
  constexpr std::string_view kBare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const std::string_view name = key.substr(key.rfind('.') + 1);
  std::string last =
      name.find_first_not_of(kBare) == kNowhere ? std::string(name) : toml_string(name);
  if (parts == 1 || group_of(key).empty()) return last;
  return spell_key(group_of(key), parts - 1) + "." + last;
}

std::string inserted(std::string text, std::size_t at, std::string_view more) {
  return std::move(text.insert(at, more));
}

std::string after_sibling(const std::string& text, const Entry& sibling, std::string_view key,
                          std::string_view value) {
  const std::string written = text.substr(sibling.begin, sibling.value - sibling.begin);
  const std::string entry =
      fmt::format("{} = {}", spell_key(key, 1 + std::ranges::count(written, '.')), value);
  if (sibling.braced) return inserted(text, sibling.end, ", " + entry);
  const std::size_t line = start_of_line(text, sibling.begin);
  const std::string indent = text.substr(line, sibling.begin - line);
  return inserted(text, end_of_line(text, sibling.end), "\n" + indent + entry);
}

/// After the comments that open the file, but before any that stand right above a key or a table.
std::string at_top(const std::string& text, const std::string& entry) {
  std::size_t top = 0;
  for (std::size_t at = 0; at < text.size(); at = end_of_line(text, at) + 1) {
    const std::string_view line = trim(std::string_view{text}.substr(at, text.find('\n', at) - at));
    if (line.starts_with('[')) return inserted(text, top, entry + "\n\n");
    if (line.empty()) {
      top = end_of_line(text, at) + 1;
    } else if (!line.starts_with('#')) {
      return inserted(text, top, entry + "\n");
    }
  }
  return text + entry + "\n";
}

const toml::table* find_table(const toml::table& root, std::string_view key) {
  const toml::table* parent = group_of(key).empty() ? &root : find_table(root, group_of(key));
  if (parent == nullptr) return nullptr;
  const toml::node* node = find_key(*parent, key.substr(key.rfind('.') + 1));
  return node == nullptr ? nullptr : node->as_table();
}

std::string in_own_table(const std::string& text, std::string_view key, std::string_view value) {
  const std::string entry = fmt::format("{} = {}", spell_key(key, 1), value);
  const toml::table root = parse_toml(text, "");
  const toml::table* table = find_table(root, group_of(key));
  if (table != nullptr && table->empty()) {
    const std::size_t at = offset_of(text, table->source().begin);
    return table->is_inline() ? inserted(text, at + 1, " " + entry + " ")
                              : inserted(text, end_of_line(text, at), "\n" + entry);
  }
  const bool spaced = text.empty() || text.ends_with("\n\n");
  return fmt::format("{}{}[{}]\n{}\n", text, spaced ? "" : "\n", spell_key(group_of(key)), entry);
}

bool holds_key(std::string_view text, std::string_view key) {
  try {
    return find_entry(text, key).has_value();
  } catch (const Error&) {
    return false;
  }
}

/// TOML has many rules for where a table may be added to, so each place is tried by parsing it.
std::string with_new_key(const std::string& text, std::string_view key, std::string_view value) {
  const std::vector<Entry> entries = entries_of(text);
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (!equal_ignoring_case(group_of(entry->key), group_of(key))) continue;
    std::string edited = after_sibling(text, *entry, key, value);
    if (holds_key(edited, key)) return edited;
  }
  if (group_of(key).empty()) return at_top(text, fmt::format("{} = {}", spell_key(key), value));
  std::string edited = in_own_table(text, key, value);
  if (holds_key(edited, key)) return edited;
  return at_top(text, fmt::format("{} = {}", toml_string(key), value));
}

}  // namespace

std::string with_key(const std::string& text, std::string_view key, std::string_view value) {
  if (const std::optional<Entry> entry = find_entry(text, key)) {
    return text.substr(0, entry->value).append(value).append(text, entry->end);
  }
  return with_new_key(text.empty() || text.ends_with('\n') ? text : text + "\n", key, value);
}

std::string without_key(const std::string& text, std::string_view key) {
  const std::optional<Entry> entry = find_entry(text, key);
  if (!entry) return text;
  const auto erased = [&](std::size_t from, std::size_t to) {
    return text.substr(0, from) + text.substr(std::min(to, text.size()));
  };
  if (entry->braced) {
    const std::size_t before = text.find_last_of("{,", entry->begin);
    const std::size_t after = text.find_first_of(",}", entry->end);
    if (text[after] == ',') return erased(entry->begin, text.find_first_not_of(" \t", after + 1));
    return text[before] == ',' ? erased(before, entry->end) : erased(before + 1, after);
  }
  const std::size_t line_end = end_of_line(text, entry->end);
  if (text.find('#', entry->end) < line_end) return inserted(text, entry->begin, "# ");
  return erased(start_of_line(text, entry->begin), line_end + 1);
}

std::string toml_string(std::string_view text) {
  return (std::ostringstream() << std::quoted(text)).str();
}

}  // namespace surefoot
