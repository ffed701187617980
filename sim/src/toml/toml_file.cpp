#include "toml/toml_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "surefoot/core/error.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/text.hpp"
#include "toml/typing.hpp"

namespace surefoot {
namespace {

constexpr int kMaxNesting = 64;

std::string place_of_region(const toml::source_region& region) {
  return place_in(region.path ? *region.path : "", region.begin.line);
}

/// Follows the depth of tables and lists, which a header, a dotted key and a bracket all add to.
class Nesting {
 public:
  /// Takes the next character outside strings and comments.
  void see(char letter) {
    if (letter == '.') ++dots_;
    if (letter == '=') {
      key_ = std::exchange(dots_, 0);
      in_value_ = true;
    }
    if (letter == ',' || letter == '\n') dots_ = key_ = 0;
    if (letter == '\n' && outer_.empty()) in_value_ = false;
    if (!in_value_) {
      if (letter == '[') table_ = 0;
      if (letter == ']') table_ = dots_ + 1;
    } else if (letter == '[' || letter == '{') {
      outer_.push_back(table_);
      table_ += std::exchange(key_, 0) + 1;
    } else if ((letter == ']' || letter == '}') && !outer_.empty()) {
      table_ = outer_.back();
      outer_.pop_back();
      key_ = 0;
    }
  }

  [[nodiscard]] int depth() const { return std::max(table_ + key_, dots_); }

 private:
  /// The depth of the innermost table or list, and of each that is open around it.
  int table_ = 0;
  std::vector<int> outer_;
  /// The dots of the key whose value is being read, and those seen since.
  int key_ = 0;
  int dots_ = 0;
  bool in_value_ = false;
};

/// Before toml++ sees it: it recurses once for each level, and would overflow the stack.
void check_nesting(std::string_view text, const std::filesystem::path& path) {
  Nesting nesting;
  for (std::size_t at = 0; at < text.size(); at = end_of_free_text(text, at) + 1) {
    nesting.see(text[at]);
    if (nesting.depth() > kMaxNesting) {
      throw Error(place_in(path, 1 + std::count(text.begin(), text.begin() + at, '\n')),
                  fmt::format("this is past the limit of {} levels of nesting", kMaxNesting));
    }
  }
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

[[noreturn]] void refuse_type(const toml::node& node, std::string_view key, const char* wanted) {
  throw Error(place_of(node), fmt::format("'{}' must be {}", key, wanted));
}

void collect_leaves(const toml::table& table, const std::string& prefix,
                    std::vector<Leaf>& leaves) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const toml::table* group = node.as_table(); group != nullptr && !group->empty()) {
      collect_leaves(*group, key + ".", leaves);
    } else {
      leaves.push_back({key, &node});
    }
  }
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::filesystem::path& path) {
  check_nesting(text, path);
  const std::optional<std::string> mended = mend_typing(text);
  if (mended) text = *mended;
  try {
    return toml::parse(text, path.string());
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    if (const std::optional<std::string> slip = explain_slip(line_of(text, line))) {
      throw Error(place_in(path, line), *slip);
    }
    throw Error(place_in(path, line),
                fmt::format("this isn't valid TOML. {}", error.description()));
  }
}

toml::table read_toml_file(const std::filesystem::path& path) {
  return parse_toml(read_text_file(path), path);
}

std::string place_of(const toml::node& node) { return place_of_region(node.source()); }

const toml::node* find_key(const toml::table& table, std::string_view key) {
  for (const auto& [name, node] : table) {
    if (equal_ignoring_case(name.str(), key)) return &node;
  }
  return nullptr;
}

std::vector<Leaf> leaves_of(const toml::table& table) {
  std::vector<Leaf> leaves;
  collect_leaves(table, "", leaves);
  std::sort(leaves.begin(), leaves.end(), [](const Leaf& a, const Leaf& b) {
    return a.node->source().begin < b.node->source().begin;
  });
  return leaves;
}

void check_keys(const toml::table& table, std::initializer_list<std::string_view> known) {
  std::set<std::string> seen;
  for (const auto& entry : table) {
    const std::string_view key = entry.first.str();
    const auto matches = [&](std::string_view name) { return equal_ignoring_case(name, key); };
    if (std::none_of(known.begin(), known.end(), matches)) {
      const std::vector<std::string> names(known.begin(), known.end());
      throw Error(place_of_region(entry.first.source()),
                  fmt::format("unknown key '{}'; {}", key, suggest(key, names)));
    }
    if (!seen.insert(lower_case(key)).second) {
      throw Error(place_of_region(entry.first.source()),
                  fmt::format("'{}' is given twice, in different letter cases; keep one", key));
    }
  }
}

double as_number(const toml::node& node, std::string_view key) {
  if (const auto* integer = node.as_integer()) return static_cast<double>(integer->get());
  const auto* number = node.as_floating_point();
  if (number == nullptr) refuse_type(node, key, "a number, without quotes");
  if (!std::isfinite(number->get())) refuse_type(node, key, "a finite number");
  return number->get();
}

bool as_flag(const toml::node& node, std::string_view key) {
  const auto* flag = node.as_boolean();
  if (flag == nullptr) refuse_type(node, key, "true or false, without quotes");
  return flag->get();
}

std::string as_text(const toml::node& node, std::string_view key) {
  const auto* text = node.as_string();
  if (text == nullptr) refuse_type(node, key, "text in quotes");
  return text->get();
}

const toml::array& as_array(const toml::node& node, std::string_view key) {
  const toml::array* array = node.as_array();
  if (array == nullptr) refuse_type(node, key, "a list in square brackets");
  return *array;
}

const toml::table& as_table(const toml::node& node, std::string_view key) {
  const toml::table* table = node.as_table();
  if (table == nullptr) refuse_type(node, key, "a table");
  return *table;
}

}  // namespace surefoot
