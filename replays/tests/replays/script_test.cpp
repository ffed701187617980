#include "surefoot/replays/script.hpp"

#include <gmock/gmock.h>

#include "replays/runs.hpp"

namespace surefoot::testing {
namespace {

Script parse(const std::string& text) { return parse_script(text, "tests/a.inputs", hopper()); }

TEST(Script, HasAHeaderInputsAndExpectations) {
  const Script script = parse(
      "# A comment.\n"
      "level ../levels/gap.toml\n"
      "tuning momentum   # a preset\n"
      "set jump.speed = 400\n"
      "spawn -1, 2\n"
      "goal 1,2,3,4\n"
      "seed 9\n"
      "expect on_floor\n"
      "3 right jump\n"
      "2 x=-0.25\n"
      "expect never dead # ever\n"
      "1\n"
      "expect eventually events has land");
  EXPECT_EQ(script.recipe.level, "levels/gap.toml");
  EXPECT_EQ(script.recipe.level_place, "tests/a.inputs:2");
  EXPECT_EQ(script.recipe.tuning, "momentum");
  EXPECT_EQ(script.recipe.settings.at(0).key, "jump.speed");
  EXPECT_EQ(script.recipe.settings.at(0).value, "400");
  EXPECT_EQ(script.recipe.spawn, (Vec2{-1, 2}));
  EXPECT_EQ(script.recipe.goal, (Rect{1, 2, 4, 6}));
  EXPECT_EQ(script.recipe.seed, 9);
  EXPECT_EQ(expand(script.holds),
            (std::vector<Input>{{6}, {6}, {6}, {0, {-2500}}, {0, {-2500}}, {}}));
  EXPECT_EQ(script.holds.at(2).line, 12);
  ASSERT_EQ(script.expectations.size(), 3);
  EXPECT_EQ(script.expectations[0].when, When::kNow);
  EXPECT_EQ(script.expectations[0].tick, 0);
  EXPECT_EQ(script.expectations[1].when, When::kNever);
  EXPECT_EQ(script.expectations[1].tick, 5);
  EXPECT_EQ(script.expectations[1].text, "never dead");
  EXPECT_EQ(script.expectations[1].place, "tests/a.inputs:11");
  EXPECT_EQ(script.expectations[2].when, When::kEventually);
}

TEST(Script, TakesPathsAndValuesInAnyQuotes) {
  for (const std::string name : {"\"a b\"", "'a b'", "\u201Ca b\u201D", "\u2018a b\u2019"}) {
    EXPECT_EQ(parse("level " + name).recipe.level, "tests/a b");
    EXPECT_EQ(parse("set body.shape=" + name).recipe.settings.at(0).value, "a b");
    const Recipe recipe{.level = "tests/" + name};
    if (name.starts_with('"')) continue;
    EXPECT_EQ(parse(format_script_header(recipe, "tests/a.inputs")).recipe.level, recipe.level);
  }
}

TEST(Script, MayBeTwoFilesJoinedWithTheirByteOrderMarks) {
  EXPECT_EQ(expand(parse("1\n\uFEFF2").holds).size(), 3);
}

TEST(Script, NamesACommaInACountOfTicks) {
  EXPECT_THAT(error_from([] { return parse("1,000 right"); }),
              ::testing::HasSubstr("without a comma"));
}

TEST(Script, ReadsKeysAsPeopleTypeThem) {
  for (const char* line :
       {"2 right jump x=0.5", "2,RIGHT,Jump,X=.5,", "\t2\tright,\tjump x = +0.5 ",
        "\u00A02\u00A0right\u202Fjump\u00A0x=0.5\u00A0# note", "02 x=0.5,right jump jump"}) {
    EXPECT_EQ(expand(parse(line).holds), std::vector<Input>(2, {6, {5000}})) << line;
  }
}

TEST(Script, ReadsPathsAsPeopleTypeThem) {
  EXPECT_EQ(parse("LEVEL my maps/w.ldtk#Level_2  # two").recipe.level,
            "tests/my maps/w.ldtk#Level_2");
  EXPECT_EQ(parse("level ..\\maps\\a.tmx").recipe.level, "maps/a.tmx");
  EXPECT_EQ(parse("level = \"take #2.toml\" # \"two\"").recipe.level, "tests/take #2.toml");
  EXPECT_EQ(parse("level /maps/a.tmx").recipe.level, "/maps/a.tmx");
  EXPECT_EQ(parse("tuning hero.toml").recipe.tuning, "tests/hero.toml");
  EXPECT_EQ(parse("tuning ../hero").recipe.tuning, "./hero");
}

TEST(Script, MayBeUtf16WithWindowsLineEnds) {
  Scratch scratch;
  std::string bytes = "\xFF\xFE";
  for (const char letter : std::string("1 left\r\n2 jump\r\n")) bytes += {letter, '\0'};
  EXPECT_EQ(expand(read_script(scratch.write("a.inputs", bytes), hopper()).holds),
            (std::vector<Input>{{1}, {4}, {4}}));
}

TEST(Script, ReadsEveryFormOfCondition) {
  const std::vector<std::pair<const char*, Condition>> cases{
      {"on_floor", {"on_floor"}},
      {"NOT dead", {"dead", Comparison::kEqual, "0"}},
      {"notch", {"notch"}},
      {"x>300", {"x", Comparison::kGreater, "300"}},
      {"x >= -3", {"x", Comparison::kGreaterOrEqual, "-3"}},
      {"x<-3", {"x", Comparison::kLess, "-3"}},
      {"x <= 1e+3", {"x", Comparison::kLessOrEqual, "1e+3"}},
      {"animation == idle", {"animation", Comparison::kEqual, "idle"}},
      {"y = 400 +- 0.25", {"y", Comparison::kEqual, "400", 0.25}},
      {"y!=-4\u00B12", {"y", Comparison::kNotEqual, "-4", 2}},
      {"events HAS land", {"events", Comparison::kHas, "land"}}};
  for (const auto& [text, expected] : cases) {
    const Condition condition = parse_condition(text, "");
    EXPECT_EQ(condition.field, expected.field) << text;
    EXPECT_EQ(condition.comparison, expected.comparison) << text;
    EXPECT_EQ(condition.value, expected.value) << text;
    EXPECT_EQ(condition.tolerance, expected.tolerance) << text;
  }
}

TEST(Script, NamesTheLineAndCauseOfAMistake) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"3 rigth", "did you mean 'right'?"},
      {"levle a.toml", "did you mean 'level'?"},
      {"right 30", "starts with a count"},
      {"0 right", "whole number from 1"},
      {"-3 right", "whole number from 1"},
      {"1.5 right", "whole number from 1"},
      {"3 x=0,5", "decimal comma; write x=0.5"},
      {"3 x=1.01", "-1 to 1"},
      {"3 x=nan", "finite"},
      {"3 x=", "needs a value"},
      {"3 x", "is an axis"},
      {"3 z=1", "unknown axis"},
      {"3 jump=1", "is a button"},
      {"3 x=1 X=0", "two values"},
      {"level # none", "needs a value"},
      {"seed 2", "already given on line 1"},
      {"SET A=2", "already given on line 2"},
      {"spawn 1", "X,Y"},
      {"expect never", "starts with a field"},
      {"expect nevr dead", "did you mean 'never'?"},
      {"expect x => 3", "isn't a comparison"},
      {"expect x >", "add a value"},
      {"expect x > 3 +- 1", "= or != only"},
      {"expect x = 3 +- -1", "negative"},
      {"expect x = 3 +-", "missing"},
      {"99999999999999999999999", "100 hours"}};
  for (const auto& mistake : cases) {
    EXPECT_TRUE(says(error_from([&] { return parse("seed 1\nset a=1\n\n" + mistake.first); }),
                     {"tests/a.inputs:4: ", mistake.second}));
  }
}

TEST(Script, RefusesAHeaderLineThatLooksLikeAChangeInMidRun) {
  EXPECT_TRUE(says(error_from([] { return parse("1\nset a=1\n1"); }), {":2: ", "whole run"}));
  EXPECT_EQ(parse("1\nset a=1").recipe.settings.size(), 1);
}

TEST(Script, HoldsAHundredHoursAndNoMore) {
  EXPECT_EQ(parse("21599999\n1").holds.size(), 2);
  EXPECT_TRUE(says(error_from([] { return parse("21599999\n2"); }), {":2: ", "100 hours"}));
}

TEST(Script, OfMillionsOfLinesIsRefusedBeforeItIsParsed) {
  std::string text = "nonsense\n";
  for (int line = 0; line < 1'200'000; ++line) text += "20\n";
  EXPECT_TRUE(says(error_from([&] { return parse(text); }), {":1080002: ", "100 hours"}));
}

TEST(Script, IsATestIfItNamesALevel) {
  EXPECT_TRUE(names_a_level("nonsense\n  Level a.toml"));
  EXPECT_FALSE(names_a_level("# level a.toml\nlevels b\n3 level"));
}

TEST(Script, ReadsBackEveryInputThatItPrints) {
  std::vector<Input> inputs = random_run(500).inputs;
  for (std::int16_t tilt = -kAxisScale; tilt <= kAxisScale; ++tilt) inputs.push_back({1, {tilt}});
  std::vector<Hold> holds;
  append_holds(holds, inputs);
  EXPECT_EQ(expand(parse(format_holds(holds, controls_of(hopper()))).holds), inputs);
}

TEST(Script, JoinsEqualInputsAcrossBatches) {
  std::vector<Hold> holds;
  append_holds(holds, std::vector<Input>{{}, {6, {5000}}});
  append_holds(holds, std::vector<Input>{{6, {5000}}});
  EXPECT_EQ(format_holds(holds, controls_of(hopper())), "1\n2 right jump x=0.5\n");
}

TEST(Script, ReadsBackTheHeaderThatItPrints) {
  const Recipe recipe{.level = "maps/take #2.ldtk#One",
                      .tuning = "tests/hero",
                      .settings = {{"a", "1"}, {"b", "2"}, {"a", "3"}},
                      .spawn = Vec2{-0.5, 2},
                      .goal = Rect{1, 2, 4, 6},
                      .seed = 0};
  const std::string text = format_script_header(recipe, "tests/a.inputs");
  EXPECT_EQ(text,
            "level \"../maps/take #2.ldtk#One\"\ntuning ./hero\nset b=2\nset a=3\nspawn -0.5,2\n"
            "goal 1,2,3,4\nseed 0\n");
  EXPECT_EQ(parse(text).recipe.level, recipe.level);
  EXPECT_EQ(parse(text).recipe.tuning, recipe.tuning);
  EXPECT_TRUE(says(error_from([] { return format_script_header({.level = "a\nb"}, "a.inputs"); }),
                   {"a.inputs", "line break"}));
}

TEST(Script, ReadsBackAGoalToTheBit) {
  std::mt19937 random(4);
  const auto number = [&] { return static_cast<double>(random() % 100'000 + 1) / 100; };
  for (int i = 0; i < 2000; ++i) {
    const Rect goal = Rect::sized(number() - 500, number() - 500, number(), number());
    ASSERT_EQ(parse(format_script_header({.goal = goal}, "a.inputs")).recipe.goal, goal);
  }
}

}  // namespace
}  // namespace surefoot::testing
