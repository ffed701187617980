#pragma once

// The built executable, in a project whose game is another process.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "support/desktop.hpp"

namespace surefoot::testing {

using ::testing::HasSubstr;
using ::testing::Not;

class InProject : public ::testing::Test {
 protected:
  /// The words of a `Process` that runs `command`, which is split at spaces.
  [[nodiscard]] std::vector<std::string> words_of(const std::string& command) const {
    std::vector<std::string> words = environment;
    words.emplace_back(SUREFOOT_EXECUTABLE);
    std::istringstream stream(command);
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
  }

  /// All that the command prints.
  std::string run(int exit, const std::string& command) {
    Process process(words_of(command), folder);
    EXPECT_EQ(process.wait(), exit) << command << '\n' << process.out() << process.err();
    return process.out() + process.err();
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return read_file(std::filesystem::path(folder) / name);
  }
  void write(const std::string& name, const std::string& text) const {
    write_file(std::filesystem::path(folder) / name, text);
  }
  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = read(name);
    write(name, text.replace(text.find(from), from.size(), to));
  }

  Scratch files;
  std::string folder = files.path();
  std::vector<std::string> environment{"GITHUB_ACTIONS="};
};

}  // namespace surefoot::testing
