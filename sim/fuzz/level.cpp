// Reads the input as a level, in the format that it looks like, and plays what loads.

#include "fuzz/support.hpp"

namespace surefoot::fuzz {
namespace {

std::string_view file_name_for(std::string_view bytes) {
  if (bytes.starts_with('<')) return "level.tmx";
  if (!bytes.starts_with('{')) return "level.toml";
  return bytes.find("\"defs\"") == std::string_view::npos ? "level.tmj" : "level.ldtk";
}

void try_level(std::string_view bytes) {
  Setup setup = default_setup();
  try {
    Warnings warnings;
    setup.level = BuiltinGame::load_level({.path = saved(file_name_for(bytes), bytes)}, warnings);
  } catch (const Error&) {
    return;
  }
  // Not even `Error` may come now, when no message could name the file.
  play(setup, stroll());
}

}  // namespace
}  // namespace surefoot::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  surefoot::fuzz::try_level(surefoot::fuzz::bytes_of(data, size));
  return 0;
}
