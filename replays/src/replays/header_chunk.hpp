#pragma once

// The header chunk: all that a file says before its first input, apart from the level.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "surefoot/replays/replay.hpp"

namespace surefoot::replays {

struct HeaderChunk {
  ReplayHeader header{};
  std::vector<Field> fields{};
  std::vector<double> first_row{};
};

/// `path` is the replay's: the recipe's paths are stored relative to it or its project. Both make
/// the same checks, so whatever is written can be read. `Setup::level` is left out.
[[nodiscard]] std::string encode_header(const ReplayHeader& header,
                                        const std::vector<Field>& fields,
                                        std::span<const double> first_row,
                                        const std::filesystem::path& path);
[[nodiscard]] HeaderChunk decode_header(const std::string& bytes,
                                        const std::filesystem::path& path);

/// For a value that `find_invalid_field` found.
[[nodiscard]] std::string describe_invalid_value(const Field& field, double value,
                                                 std::uint64_t tick);

}  // namespace surefoot::replays
