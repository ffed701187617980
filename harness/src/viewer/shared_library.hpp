#pragma once

#include <SDL.h>

namespace surefoot::viewer {

/// A library that the system may lack. It stays loaded until the process ends.
class SharedLibrary {
 public:
  /// Converts to the type of function pointer that it initialises.
  struct Symbol {
    void* address;

    template <class Function>
    operator Function*() const {  // NOLINT(google-explicit-constructor)
      return reinterpret_cast<Function*>(address);
    }
  };

  explicit SharedLibrary(const char* name) : handle_(SDL_LoadObject(name)) {}

  [[nodiscard]] Symbol operator[](const char* name) {
    void* address = handle_ != nullptr ? SDL_LoadFunction(handle_, name) : nullptr;
    is_complete_ = is_complete_ && address != nullptr;
    return {address};
  }

  /// Whether every symbol that was asked for is there.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

 private:
  void* handle_;
  bool is_complete_ = true;
};

}  // namespace surefoot::viewer
