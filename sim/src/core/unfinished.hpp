#pragma once

#include <cstdio>
#include <filesystem>

namespace surefoot {

/// Creates a file and marks it, with no moment in between. Null, with `errno` set, if it exists or
/// can't be created.
[[nodiscard]] std::FILE* create_unfinished(const std::filesystem::path& path);

}  // namespace surefoot
