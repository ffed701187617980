#pragma once

// The text files that `init` writes.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/cli/starter.hpp"
#include "surefoot/core/game.hpp"

namespace surefoot {

inline constexpr std::string_view kWorkflowPath = ".github/workflows/movement.yml";
inline constexpr std::string_view kAttributesPath = ".gitattributes";
inline constexpr std::string_view kAttributesLine = "*.replay binary diff=surefoot";

/// Which file of a release a workflow installs. Only the .deb has the libraries.
enum class ReleaseFile : std::uint8_t { kArchive, kDeb };

/// The CI workflow, with `steps` that get the game ready.
[[nodiscard]] StarterFile workflow_file(const std::string& program, std::string_view steps,
                                        ReleaseFile package = ReleaseFile::kArchive);

/// Gives a variable at the top of the workflow among `files` its value. Throws `Error` at `option`
/// if the value can't stand in a workflow, or the game's own workflow has no such variable.
void set_workflow_variable(std::vector<StarterFile>& files, std::string_view name,
                           const std::string& value, const std::string& option);

/// With a `level`, the tests play it instead of the starter's or the game's default. `folder` is
/// where the project will be.
[[nodiscard]] std::vector<StarterFile> starter_files(const GameInfo& game,
                                                     const std::string& program,
                                                     const Starter& starter,
                                                     const std::filesystem::path& level,
                                                     const std::filesystem::path& folder);

}  // namespace surefoot
