#pragma once

// JSON for the importers, parsed by RapidJSON. A value is a view of the file's text, and its parts
// are parsed when they are asked for: a tree would take many times the memory, and have no lines.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

class JsonItems;

/// A value in a `JsonFile`, which must outlive it. A getter throws `Error`, naming the file, line
/// and key, if the value is missing or of another type. A member that is null counts as missing.
class Json {
 public:
  [[nodiscard]] bool is_null() const { return text_.front() == 'n'; }
  [[nodiscard]] bool is_object() const { return text_.front() == '{'; }
  [[nodiscard]] bool is_array() const { return text_.front() == '['; }
  [[nodiscard]] bool is_string() const { return text_.front() == '"'; }

  /// "file:line".
  [[nodiscard]] std::string place() const;
  /// Its name in its object; for an item, that of its array.
  [[nodiscard]] std::string key() const;

  [[nodiscard]] double number() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string string() const;
  /// A string's contents, or any other value as it is written.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] JsonItems items() const;
  /// An array of whole numbers from 0 to 2^32 - 1.
  [[nodiscard]] std::vector<std::uint32_t> cells() const;

  /// In the file's order. These references last as long as this value.
  [[nodiscard]] const std::vector<Json>& members() const;
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] const Json& at(std::string_view key) const;

  [[nodiscard]] double number(std::string_view key, double fallback) const;
  [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t fallback) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] std::string string(std::string_view key, std::string_view fallback) const;
  /// None if the member is missing.
  [[nodiscard]] JsonItems items(std::string_view key) const;

 private:
  friend class JsonFile;
  friend class JsonItems;

  Json() = default;
  Json(const std::filesystem::path* path, std::string_view text, std::string_view key,
       std::size_t line)
      : path_(path), text_(text), key_(key), line_(line) {}

  [[noreturn]] void refuse(std::string_view wanted) const;
  [[nodiscard]] std::string unquoted(std::string_view quoted) const;
  /// Cuts the next value from the front of this one's text. Its text is empty if none is left.
  Json take();
  /// The text between the brackets, to `take` from.
  [[nodiscard]] Json inside() const;

  const std::filesystem::path* path_ = nullptr;
  std::string_view text_;
  /// As it is written, in quotes.
  std::string_view key_;
  std::size_t line_ = 1;
  /// Listed at the first use.
  mutable std::vector<Json> members_;
};

/// An array's items, for one `for` loop. Each lasts until the next; copy one to keep it.
class JsonItems {
 public:
  [[nodiscard]] JsonItems begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  const Json& operator*() const { return item_; }
  void operator++() { item_ = rest_.take(); }
  bool operator==(std::default_sentinel_t /*end*/) const { return item_.text_.empty(); }

 private:
  friend class Json;

  Json item_;
  Json rest_;
};

class JsonFile {
 public:
  /// `text` is decoded. Throws `Error` at file:line for bad JSON, and, before it takes any memory,
  /// for too deep a nesting, or too many tiles or objects in the editors' arrays of them.
  JsonFile(std::string text, std::filesystem::path path);
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;

  [[nodiscard]] const Json& root() const { return root_; }

 private:
  std::string text_;
  std::filesystem::path path_;
  Json root_;
};

}  // namespace surefoot
