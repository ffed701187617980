#pragma once

// A generated project on disk, and the real executable to run in it.

#include <filesystem>
#include <span>
#include <string>

#include "surefoot/core/input.hpp"
#include "surefoot/sim/level.hpp"

namespace surefoot::workload {

struct Cost {
  double wall_seconds = 0;
  double cpu_seconds = 0;
};

/// In a temporary folder, which goes with it.
class Project {
 public:
  Project();
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  void add_level(const std::string& name, const Level& level) const;
  /// Writes `<suite>/<name>.inputs`.
  void add_script(const std::string& suite, const std::string& name, const std::string& level,
                  std::span<const Input> inputs) const;

  /// `arguments` are split at spaces. Throws `Error` if the process exits with more than `worst`.
  Cost run(const std::string& arguments, int worst = 0) const;  // NOLINT(modernize-use-nodiscard)
  /// As `run`, for another program.
  Cost run_other(const std::string& program, const std::string& arguments) const {
    return spawn({program}, arguments, 0);
  }
  /// Through GNU time, as a child of this process would be charged with this one's memory.
  [[nodiscard]] double peak_megabytes(const std::string& arguments) const;

 private:
  [[nodiscard]] Cost spawn(std::vector<std::string> words, const std::string& arguments,
                           int worst) const;

  std::filesystem::path folder_;
};

}  // namespace surefoot::workload
