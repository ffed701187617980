#pragma once

// Keeping a command's outputs off the user's sources.

#include <cstdint>
#include <memory>
#include <string_view>

#include "surefoot/core/files.hpp"
#include "surefoot/harness/command.hpp"

namespace surefoot {

/// `kOther` is no source: a report or a picture, say.
enum class FileKind : std::uint8_t { kOther, kReplay, kScript, kTuning, kLevel };

using ClaimedOutput = std::unique_ptr<detail::OutputClaim>;

/// Claims the file that `option` names, if it is given, for an output of `kind`. A command calls
/// this before it reads anything, and keeps the result until it has written the file. Throws
/// `Error` if the file is a folder, a source of another kind, or another option's output.
[[nodiscard]] ClaimedOutput claim_output(const Arguments& arguments, std::string_view option,
                                         FileKind kind, const GameInfo& game);

/// Throws `Error` if an output is the level or the tuning of `replay`, for a command that reads
/// neither.
void note_sources(const Recipe& recipe, const std::filesystem::path& replay);

}  // namespace surefoot
