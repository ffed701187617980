#include "surefoot/gtest/matchers.hpp"

#include <functional>
#include <ostream>
#include <sstream>

#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

struct Check {
  using is_gtest_matcher = void;

  bool MatchAndExplain(const Driver& driver, std::ostream* explanation) const {
    const ::testing::AssertionResult result = run(driver);
    if (!result && explanation != nullptr) *explanation << "\n" << result.message();
    return result;
  }
  void DescribeTo(std::ostream* out) const { *out << description; }
  void DescribeNegationTo(std::ostream* out) const { *out << "not (" << description << ")"; }

  std::string description;
  std::function<::testing::AssertionResult(const Driver&)> run;
};

}  // namespace

::testing::Matcher<const Driver&> FieldIs(const std::string& name,
                                          const ::testing::Matcher<double>& value) {
  std::ostringstream description;
  description << name << " ";
  value.DescribeTo(&description);
  return Check{description.str(), [name, value](const Driver& driver) {
                 const double actual = driver.field(name);
                 return ::testing::AssertionResult(value.Matches(actual))
                        << name << " is " << format_number(actual) << " at tick " << driver.tick();
               }};
}

::testing::Matcher<const Driver&> Satisfies(const std::string& expectation) {
  return Check{"satisfies '" + expectation + "'",
               [expectation](const Driver& driver) { return driver.satisfies(expectation); }};
}

::testing::Matcher<const Driver&> MatchesGolden(const std::filesystem::path& golden) {
  return Check{"matches the golden " + golden.string(),
               [golden](const Driver& driver) { return driver.matches_golden(golden); }};
}

}  // namespace surefoot
