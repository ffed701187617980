#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "support/playtest.hpp"
#include "surefoot/content/level_file.hpp"
#include "surefoot/core/files.hpp"

namespace surefoot::testing {
namespace {

const std::filesystem::path kFolder = "sim/tests/reference";

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kFolder)) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string preset_of(const std::string& name) {
  for (const Preset& preset : Simulator::info().presets) {
    if (name.starts_with(preset.name + "-")) return preset.name;
  }
  return name;
}

class Reference : public ::testing::TestWithParam<std::string> {};

TEST_P(Reference, MatchesOnEveryTick) {
  const std::filesystem::path folder = kFolder / GetParam();
  Warnings warnings;
  Simulator game(make_setup(read_level({folder / "level.toml"}, warnings), preset_of(GetParam())));

  std::string csv = read_text_file(folder / "expected.csv");
  std::replace(csv.begin(), csv.end(), ',', ' ');
  std::istringstream rows(csv.substr(csv.find('\n')));
  std::uint64_t tick = 0;
  for (const Input input : expand(read_script(folder / "play.inputs", Simulator::info()).holds)) {
    game.step(input);
    Body expected;
    ASSERT_TRUE(rows >> tick >> expected.position.x >> expected.position.y >> expected.velocity.x >>
                expected.velocity.y >> expected.on_floor);
    const Body& body = game.save().body;
    ASSERT_NEAR(body.position.x, expected.position.x, 0.25) << "tick " << tick;
    ASSERT_NEAR(body.position.y, expected.position.y, 0.25) << "tick " << tick;
    ASSERT_NEAR(body.velocity.x, expected.velocity.x, 0.01) << "tick " << tick;
    ASSERT_NEAR(body.velocity.y, expected.velocity.y, 0.01) << "tick " << tick;
    ASSERT_EQ(body.on_floor, expected.on_floor) << "tick " << tick;
  }
  EXPECT_FALSE(rows >> tick) << "rows are left over";
}

INSTANTIATE_TEST_SUITE_P(Godot, Reference, ::testing::ValuesIn(case_names()), [](const auto& test) {
  std::string name = test.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

}  // namespace
}  // namespace surefoot::testing
