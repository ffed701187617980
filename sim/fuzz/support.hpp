#pragma once

// What the fuzz targets share. A reader may refuse its input with `Error`; any other exception, a
// sanitizer's report or a hang is a finding.

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/content/builtin_game.hpp"
#include "surefoot/core/files.hpp"
#include "surefoot/core/tuning.hpp"

namespace surefoot::fuzz {

[[nodiscard]] inline std::string_view bytes_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* promise) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "This doesn't hold: %s\n", promise));
  std::abort();
}

/// Puts `bytes` in a file of this process's own folder, for a reader that takes a path.
inline std::filesystem::path saved(std::string_view name, std::string_view bytes) {
  struct Folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("surefoot-fuzz-" + std::to_string(getpid()));
    ~Folder() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
  };
  static const Folder folder;
  std::filesystem::path path = folder.path / name;
  std::filesystem::remove(path);  // Replacing a file makes some file systems wait for the disk.
  write_file(path, bytes);
  return path;
}

/// The playground, under the default tuning.
[[nodiscard]] inline const Setup& default_setup() {
  static const Setup setup = [] {
    Warnings warnings;
    return Setup{.level = BuiltinGame::load_level({}, warnings),
                 .params = resolve_tuning(BuiltinGame::info()),
                 .revision = BuiltinGame::info().revision};
  }();
  return setup;
}

/// Runs right, then left, pressing the other buttons in turn.
[[nodiscard]] inline std::vector<Input> stroll() {
  constexpr std::size_t kTicks = 48;
  const std::size_t buttons = BuiltinGame::info().buttons.size();
  std::vector<Input> inputs(kTicks);
  for (std::size_t tick = 0; tick < kTicks; ++tick) {
    inputs[tick].set_axis(0, tick < kTicks * 2 / 3 ? 1 : -1);
    inputs[tick].set_button(tick / 4 % buttons);
  }
  return inputs;
}

/// Whatever a reader accepts, the game must be able to play and draw.
inline void play(const Setup& setup, std::span<const Input> inputs) {
  BuiltinGame game(setup);
  for (const Input input : inputs) game.step(input);
  Drawing drawing;
  game.draw_level(drawing);
  game.draw(drawing);
}

}  // namespace surefoot::fuzz
