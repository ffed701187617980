// In 0.1.0, the hooks of `GameInfo` and `GameType` were plain function pointers.
#include <gtest/gtest.h>

#include "support/lander.hpp"
#include "surefoot/core/any_game.hpp"

namespace surefoot::testing {
namespace {

void derive_speed(Params& params) { params["speed"] = 1; }
[[maybe_unused]] void derive_speed(int /*overload*/) {}

template <int kSpeed, class Map>
void derive_constant(Map& params) {
  params["speed"] = kSpeed;
}

TEST(Hooks, TakeWhatAPointerTook) {
  GameInfo info{.derive = derive_speed};
  const auto derived = [&] {
    Params params;
    info.derive(params);
    return params.at("speed");
  };
  EXPECT_EQ(derived(), 1);
  info.derive = &derive_constant<2>;
  EXPECT_EQ(derived(), 2);
  info.derive = [](Params& params) noexcept { params["speed"] = 3; };
  EXPECT_EQ(derived(), 3);
  info.derive = [](auto& params) { params["speed"] = 4; };
  EXPECT_EQ(derived(), 4);
}

TEST(Hooks, CompareAsPointers) {
  GameInfo info;
  EXPECT_TRUE(info.derive == nullptr && nullptr == info.derive && !info.derive);
  void (*const pointer)(Params&) = derive_speed;
  info.derive = pointer;
  const bool is_set = info.derive;
  EXPECT_TRUE(is_set && info.derive && info.derive != nullptr && nullptr != info.derive);
  EXPECT_TRUE(info.derive == pointer && pointer == info.derive);
  EXPECT_TRUE(info.derive == GameInfo(info).derive && info.derive != GameInfo().derive);

  info.derive = nullptr;
  EXPECT_FALSE(info.derive);
  info.derive = pointer;
  info.derive = {};
  EXPECT_FALSE(info.derive);
  info.derive = pointer;
  info.derive = NULL;  // NOLINT(modernize-use-nullptr)
  EXPECT_FALSE(info.derive);
}

TEST(Hooks, ConvertToPointersThatWork) {
  GameType game = game_type<Lander>();
  std::unique_ptr<Instance> (*const start)(const surefoot::Setup&) = game.start;
  std::string (*const load_level)(const LevelRequest&, Warnings&) = game.load_level;
  LevelDescription (*const describe_level)(const LevelRequest&, Warnings&) = game.describe_level;
  std::optional<std::string> (*const build_level)(const Blockout&) = game.build_level;
  EXPECT_TRUE(start != nullptr && load_level != nullptr);
  EXPECT_TRUE(describe_level == nullptr && build_level == nullptr);

  game.build_level = [](const Blockout& blockout) -> std::optional<std::string> {
    return blockout.flat ? "flat" : "rough";
  };
  EXPECT_EQ(game.build_level({.flat = true}), "flat");
  EXPECT_EQ((*game.build_level)({}), "rough");
  const std::function<std::optional<std::string>(const Blockout&)> wrapped = game.build_level;
  EXPECT_EQ(wrapped({}), "rough");
}

}  // namespace
}  // namespace surefoot::testing
