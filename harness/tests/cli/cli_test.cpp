#include <gmock/gmock.h>

#include "support/lander.hpp"
#include "support/run_cli.hpp"

namespace surefoot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A command that keeps what it was given.
class CommandLine : public ::testing::Test {
 protected:
  Outcome run(const std::vector<std::string>& words) { return run_cli(game, words, {probe}); }

  void expect_refusal(const std::vector<std::string>& words, const std::string& cause) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1) << outcome.err;
  }

  GameType game = game_type<Lander>();
  Arguments given;
  Command probe{.name = "probe",
                .summary = "Look around",
                .example = "probe a b",
                .options = with_overrides({{"FIRST", Arity::kRequired},
                                           {"REST", Arity::kAny},
                                           output_option(Arity::kOptional, "FILE", "Save here"),
                                           json_option()}),
                .run = [this](const Arguments& arguments, Context& /*context*/) {
                  given = arguments;
                  return Exit::kNo;
                }};
};

TEST_F(CommandLine, ReturnsTheCommandsExitCode) { EXPECT_EQ(run({"probe", "a"}).exit, 1); }

TEST_F(CommandLine, NegativeValuesWorkWithAndWithoutAnEqualsSign) {
  run({"probe", "a", "--spawn", "-128,-64", "--goal=-8,-4,2,1"});
  EXPECT_EQ(read_overrides(given).spawn, (Vec2{-128, -64}));
  EXPECT_EQ(read_overrides(given).goal, (Rect{-8, -4, -6, -3}));
}

TEST_F(CommandLine, ARepeatableOptionTakesOneValueEachTime) {
  run({"probe", "--set", "a=1", "x", "--set", "b=2", "y", "--json", "z"});
  EXPECT_THAT(given.list("--set"), ElementsAre("a=1", "b=2"));
  EXPECT_EQ(given.text("FIRST"), "x");
  EXPECT_THAT(given.list("REST"), ElementsAre("y", "z"));
  EXPECT_TRUE(given.has("--json"));
  EXPECT_FALSE(given.has("--output"));
}

TEST_F(CommandLine, AnOptionGivenTwiceKeepsTheLast) {
  run({"probe", "a", "-o", "one", "--output", "two"});
  EXPECT_THAT(given.list("--output"), ElementsAre("two"));
}

TEST_F(CommandLine, OddPathsArriveUnchanged) {
  run({"probe", "probe", "[a,b]", "-o", "[c,d]", "++", "--", "--help", "-x"});
  EXPECT_EQ(given.text("FIRST"), "probe");
  EXPECT_THAT(given.list("REST"), ElementsAre("[a,b]", "++", "--help", "-x"));
  EXPECT_EQ(given.text("--output"), "[c,d]");
}

TEST_F(CommandLine, AnotherCommandsNameIsOnlyAWord) {
  const Command other{.name = "other"};
  const Command same_name{.name = "probe"};
  EXPECT_EQ(
      run_cli(game, {"probe", "other", "-", "other", "--", "--"}, {probe, other, same_name}).exit,
      1);
  EXPECT_EQ(given.text("FIRST"), "other");
  EXPECT_THAT(given.list("REST"), ElementsAre("-", "other", "--"));
}

TEST_F(CommandLine, AGamesOwnCommandMayNameAnArgumentFreely) {
  probe.options = {{"KEY=VALUE", Arity::kRequired}, {"X,Y", Arity::kOneOrMore}};
  run({"probe", "a=1", "2,3", "4,5"});
  EXPECT_EQ(given.text("KEY=VALUE"), "a=1");
  EXPECT_THAT(given.list("X,Y"), ElementsAre("2,3", "4,5"));
}

TEST_F(CommandLine, HelpWinsOverBadUsageAndListsTheOptions) {
  const Outcome outcome = run({"probe", "--jsno", "-o", "--help"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Usage: lander probe [OPTIONS] FIRST [REST...]"));
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("--output FILE +Save here"));
}

TEST_F(CommandLine, BadUsageIsOneMessageThatSaysWhatToDo) {
  expect_refusal({"porbe"}, "unknown command 'porbe'; did you mean 'probe'?");
  expect_refusal({"probe", "a", "--jsno"}, "did you mean '--json'?");
  expect_refusal({"probe"}, "FIRST is missing; for example: lander probe a b");
  expect_refusal({"probe", "a", "--seed"}, "--seed");
  expect_refusal({"probe", "a", "--json=no"}, "json");
  expect_refusal({"probe", "a", "-o", "--json"}, "--output needs a value");
  expect_refusal({"probe", "a", "-o", ""}, "--output needs a value");
  expect_refusal({"probe", "a", "-o", "--", "b"}, "--output needs a value");
  expect_refusal({"probe", "--jsno"}, "did you mean '--json'?");
  expect_refusal({"probe", "-5"}, "probe has no option -5");
  probe.options = {output_option(Arity::kRequired, "FILE", "")};
  expect_refusal({"probe"}, "-o FILE is missing");
  probe.options = {{"ONLY", Arity::kRequired}};
  expect_refusal({"probe", "a", "b"}, "'b' is one argument too many");
}

TEST_F(CommandLine, AnyExceptionIsOneMessage) {
  probe.run = [](const Arguments&, Context&) -> Exit { throw std::out_of_range("no such key"); };
  expect_refusal({"probe", "a"}, "no such key");
  probe.run = [](const Arguments&, Context&) -> Exit { throw 1; };
  expect_refusal({"probe", "a"}, "not a std::exception");
}

TEST_F(CommandLine, AFailedWriteToStdoutIsAnError) {
  std::ostream broken(nullptr);
  std::ostringstream err;
  Context context{game, "lander", broken, err};
  EXPECT_EQ(run_command_line({}, std::vector<std::string>{"--version"}, context), 2);
  EXPECT_THAT(err.str(), HasSubstr("stdout: can't be written"));
}

TEST_F(CommandLine, HelpShowsEachCommandsExampleUnderTheProgramsName) {
  const std::string overview = run_cli(game, {"--help"}).out;
  for (const Command& command : standard_commands()) {
    const Outcome help = run_cli(game, {command.name, "--help"});
    EXPECT_EQ(help.exit, 0);
    EXPECT_THAT(help.out, HasSubstr("lander " + command.example));
    EXPECT_THAT(overview, HasSubstr("lander " + command.example));
    EXPECT_EQ(run_cli(game, {"help", command.name}).out, help.out);
  }
  const Outcome bare = run_cli(game, {});
  EXPECT_EQ(bare.exit, 2);
  EXPECT_EQ(bare.err, overview);
}

}  // namespace
}  // namespace surefoot::testing
