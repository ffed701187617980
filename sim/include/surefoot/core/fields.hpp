#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace surefoot {

enum class FieldKind : std::uint8_t { kNumber, kFlag, kChoice, kSet };

inline constexpr std::size_t kMaxFields = 1024;
inline constexpr std::size_t kMaxSetMembers = 32;

/// One column of a trace. Every value is held in a double: a flag as 0 or 1, a choice as its index
/// in `names`, a set as a mask whose bit i stands for `names[i]`.
struct Field {
  std::string name{};
  FieldKind kind = FieldKind::kNumber;
  std::vector<std::string> names{};

  friend bool operator==(const Field&, const Field&) = default;
};

/// A value as traces and reports print it: `0.1`, `1`, `run`, `jump|land`.
[[nodiscard]] std::string format_value(const Field& field, double value);

class Fields;

namespace detail {
template <class Type>
concept NotArithmetic = !std::is_arithmetic_v<Type>;

/// The next `count` cells of the row, for the caller to fill. Null if there aren't that many.
inline double* take_cells(Fields& fields, std::size_t count);
}  // namespace detail

/// What a game reports its state to. It must report the same fields, in the same order, on every
/// tick.
class Fields {
 public:
  /// Collects the names and kinds. Throws `Error` for an empty or repeated name, or too many.
  explicit Fields(std::vector<Field>& columns) : columns_(&columns) {}

  /// Collects one tick's values.
  explicit Fields(std::span<double> row) : next_(row.data()), end_(row.data() + row.size()) {}

  void operator()(std::string_view name, bool flag) { put(name, FieldKind::kFlag, flag ? 1 : 0); }

  template <std::floating_point Number>
  void operator()(std::string_view name, Number number) {
    put(name, FieldKind::kNumber, static_cast<double>(number));
  }

  /// Throws `Error` beyond 2^53, where a double would drop bits.
  template <std::integral Integer>
  void operator()(std::string_view name, Integer integer) {
    const auto number = static_cast<double>(integer);
    if constexpr (sizeof(Integer) > sizeof(std::uint32_t)) {
      if (number >= 0x1p53 || number <= -0x1p53) refuse_inexact(name);
    }
    put(name, FieldKind::kNumber, number);
  }

  /// An enum, a pointer or a fixed-point class would turn into a flag, and hide most changes.
  /// Report an enum through `choice`, and cast the others to a number.
  template <detail::NotArithmetic Other>
  void operator()(std::string_view name, const Other& other) = delete;  // Use `choice`, or cast.

  /// One of `names`, given as an enum or an index. A run with any other value can't be recorded.
  template <class Index>
  void choice(std::string_view name, Index index, std::span<const std::string_view> names) {
    put(name, FieldKind::kChoice, static_cast<std::uint32_t>(index), names);
  }

  /// Any of `names`: bit i of `mask` stands for `names[i]`.
  void set(std::string_view name, std::uint32_t mask, std::span<const std::string_view> names) {
    put(name, FieldKind::kSet, mask, names);
  }

  /// Throws `Error` if the row isn't full.
  void finish() const {
    if (next_ != end_) refuse_changed_list();
  }

 private:
  friend double* detail::take_cells(Fields& fields, std::size_t count);

  void put(std::string_view name, FieldKind kind, double value,
           std::span<const std::string_view> names = {}) {
    if (next_ != end_) [[likely]] {
      *next_++ = value;
    } else {
      declare(columns_, name, kind, names);
    }
  }

  // Static, so that `this` never escapes and the cursor stays in a register.
  static void declare(std::vector<Field>* columns, std::string_view name, FieldKind kind,
                      std::span<const std::string_view> names);
  [[noreturn]] static void refuse_inexact(std::string_view name);
  [[noreturn]] static void refuse_changed_list();

  std::vector<Field>* columns_ = nullptr;
  double* next_ = nullptr;
  double* end_ = nullptr;
};

inline double* detail::take_cells(Fields& fields, std::size_t count) {
  if (static_cast<std::size_t>(fields.end_ - fields.next_) < count) return nullptr;
  fields.next_ += count;
  return fields.next_ - count;
}

}  // namespace surefoot
