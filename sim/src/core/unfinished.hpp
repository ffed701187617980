#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>

namespace surefoot {

/// Creates a file and marks it, with no moment in between. Null, with `errno` set, if it exists or
/// can't be created.
[[nodiscard]] std::FILE* create_unfinished(const std::filesystem::path& path);

/// An interrupt waits until `action`, which must not allocate, is over.
void without_interrupts(const std::function<void()>& action);

}  // namespace surefoot
