// Not for users to include: `game.hpp` brings it.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

namespace surefoot::detail {

template <class Signature>
class Hook;

/// A function pointer that may also hold a closure, for a game that is described at run time. It
/// converts back to a pointer, which is null for a closure.
template <class Result, class... Arguments>
class Hook<Result(Arguments...)> {
 public:
  using Pointer = Result (*)(Arguments...);

  Hook() = default;
  /// This one takes `NULL` and the name of an overloaded function, and the next takes a lambda.
  Hook(Pointer pointer) : pointer_(pointer) {}
  template <class Function>
  requires std::convertible_to<Function, Pointer> Hook(Function function) : pointer_(function) {}
  explicit Hook(std::in_place_t /*tag*/, std::function<Result(Arguments...)> closure)
      : closure_(std::move(closure)) {}

  Result operator()(Arguments... arguments) const {
    return closure_ ? closure_(arguments...) : pointer_(arguments...);
  }
  operator Pointer() const { return pointer_; }
  explicit operator bool() const { return pointer_ != nullptr || closure_ != nullptr; }
  bool operator==(std::nullptr_t) const { return !*this; }

 private:
  Pointer pointer_ = nullptr;
  std::function<Result(Arguments...)> closure_{};
};

}  // namespace surefoot::detail
