// Not for users to include: it serves surefoot's own code.
#pragma once

// Ctrl-C leaves no half-written file. Every function here is safe on any thread.

#include <filesystem>

namespace surefoot {

/// From now on, SIGINT, SIGTERM and SIGHUP remove what is marked as unfinished, newest first, and
/// then end the process as they would have. It is for `main` to call: until then, no signal is
/// touched.
///
/// A signal is caught only while something is marked, and never if it is ignored or has another
/// handler, such as the one through which SDL asks a window to close.
void clean_up_on_interrupt();

/// Marks a file, or a folder that will be empty once what was marked after it is gone.
void mark_unfinished(const std::filesystem::path& path);
void unmark_unfinished(const std::filesystem::path& path);

}  // namespace surefoot
