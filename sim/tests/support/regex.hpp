#pragma once

#include <gmock/gmock.h>

#include <regex>
#include <string>

namespace surefoot::testing {

/// `ContainsRegex`, which on Windows knows no groups, classes or alternatives.
MATCHER_P(ContainsPattern, pattern, "") {  // NOLINT(misc-non-private-member-variables-in-classes)
  return std::regex_search(std::string(arg), std::regex(pattern));
}

}  // namespace surefoot::testing
