#include "surefoot/gtest/driver.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <optional>
#include <ostream>
#include <sstream>
#include <utility>

#include "core/os/os.hpp"
#include "harness/report/search_report.hpp"
#include "harness/run/compare/predicate.hpp"
#include "harness/run/compare/row_matcher.hpp"
#include "harness/run/setup/shared_levels.hpp"
#include "harness/suite/test_run.hpp"
#include "surefoot/core/text.hpp"
#include "surefoot/gtest/matchers.hpp"
#include "surefoot/harness/report.hpp"
#include "surefoot/harness/setups.hpp"

namespace surefoot {
namespace {

Recipe recipe_for(const std::filesystem::path& level, const std::vector<std::string>& settings) {
  Recipe recipe{.level = level};
  for (const std::string& setting : settings)
    recipe.settings.push_back(parse_setting(setting, "Driver"));
  return recipe;
}

bool update_is_asked_for() { return os::variable("SUREFOOT_UPDATE") == "1"; }

/// The `test` command's report without its last line, whose advice is for the command line.
std::string findings(const TestResult& result) {
  const std::string report = format_result(result, {});
  if (result.verdict == Verdict::kError) return report + result.error;
  return report.substr(0, report.rfind('\n', report.size() - 2) + 1);
}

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

Driver::Driver(GameType game, const std::filesystem::path& level,
               const std::vector<std::string>& settings)
    : Driver(std::move(game), recipe_for(level, settings)) {}

Driver::Driver(GameType game, const Recipe& recipe) : game_(std::move(game)) {
  Prepared prepared = load_afresh(game_, recipe, recipe.level.parent_path());
  run_.header = make_header(game_.info, std::move(prepared.setup), std::move(prepared.recipe));
  instance_ = game_.start(run_.header.setup);
  run_.trace.fields = instance_->fields();
  run_.trace.cells.resize(run_.trace.fields.size());
  instance_->observe(run_.trace.cells);
}

void Driver::step(Input input) {
  if (!instance_) {
    instance_ = game_.start(run_.header.setup);
    instance_->step(run_.inputs);
  }
  std::vector<double> row(run_.trace.fields.size());
  instance_->run({&input, 1}, row);
  run_.inputs.push_back(input);
  run_.trace.cells.insert(run_.trace.cells.end(), row.begin(), row.end());
}

Driver& Driver::hold(std::string_view keys, int ticks) {
  if (ticks < 0) throw Error("hold", fmt::format("can't last {} ticks; give 0 or more", ticks));
  const Input input = parse_input(keys, run_.header.controls, "hold");
  for (int i = 0; i < ticks; ++i) step(input);
  return *this;
}

Driver& Driver::hold_until(std::string_view keys, std::string_view condition, int limit) {
  const std::string place = "hold_until";
  const Input input = parse_input(keys, run_.header.controls, place);
  std::array done{Expectation{
      .when = When::kEventually, .condition = parse_condition(condition, place), .place = place}};
  set_scope(done, game_.info.roles, run_.header.setup.params);
  IntentChecker checker(done, run_.trace.fields);
  for (int held = 0;; ++held) {
    checker.observe(tick(), run_.trace.row(tick()));
    if (checker.holds()) return *this;
    if (held >= limit) {
      throw Error(place, fmt::format("'{}' didn't happen within {} ticks: {} at tick {}", condition,
                                     limit, checker.failures().front().seen, tick()));
    }
    step(input);
  }
}

double Driver::field(std::string_view name) const {
  if (const auto column = find_column(run_.trace.fields, name))
    return run_.trace.at(tick(), *column);
  std::vector<std::string> known;
  for (const Field& column : run_.trace.fields) known.push_back(column.name);
  throw Error(fmt::format("the game has no field '{}'; {}", name, suggest(name, known)));
}

::testing::AssertionResult Driver::satisfies(std::string_view expectation) const {
  Script script = parse_script(fmt::format("expect {}\n", expectation), "Satisfies", game_.info);
  for (SearchExpectation& search : script.searches) {
    search.line.tick = tick();
    instance_.reset();
    const SearchReport report = run_search(game_, run_.header.setup, run_.inputs, search, {});
    if (!report.holds) return ::testing::AssertionFailure() << describe_search(report);
  }
  for (Expectation& stated : script.expectations) stated.tick = tick();
  set_scope(script.expectations, game_.info.roles, run_.header.setup.params);
  IntentChecker checker(script.expectations, run_.trace.fields);
  checker.observe(0, run_.trace.cells);
  if (checker.holds()) return ::testing::AssertionSuccess();
  const IntentFailure failure = checker.failures().front();
  return ::testing::AssertionFailure() << fmt::format("'expect {}' failed: {} at tick {}",
                                                      expectation, failure.seen, failure.tick);
}

::testing::AssertionResult Driver::matches_golden(const std::filesystem::path& golden) const {
  instance_.reset();
  const TestCase test{
      .name = golden.stem(), .golden = golden, .has_golden = std::filesystem::exists(golden)};
  Script script;
  append_holds(script.holds, run_.inputs);
  const TestResult result = result_or_error(test, [&] {
    std::optional<ReplayReader> reader;
    if (test.has_golden) {
      reader.emplace(golden);
      check_replay_fits(game_.info, reader->header(), golden);
    }
    return judge({game_, test, run_.header, &script}, reader ? &*reader : nullptr).result;
  });

  const bool writable = result.verdict < Verdict::kBroken;
  if (writable && update_is_asked_for()) {
    write_replay(golden, run_);
    return ::testing::AssertionSuccess();
  }
  if (passed(result, false)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << findings(result)
         << (writable ? "  to write the golden: run this test with SUREFOOT_UPDATE=1\n" : "");
}

std::ostream& operator<<(std::ostream& out, const Driver& driver) {
  const Trace& trace = driver.replay().trace;
  out << "tick " << driver.tick() << ":";
  for (std::size_t i = 0; i < trace.fields.size(); ++i) {
    out << " " << trace.fields[i].name << "="
        << reading_of(trace.fields[i], trace.at(driver.tick(), i)).text;
  }
  return out;
}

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
