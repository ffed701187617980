surefoot_module(core PUBLIC surefoot::exact_math)
surefoot_module(toml PUBLIC surefoot::core tomlplusplus::tomlplusplus)
target_include_directories(surefoot_toml INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>)
surefoot_tests(core surefoot::core surefoot::toml)

surefoot_module(sim PUBLIC surefoot::core box2d::box2d PRIVATE cereal::cereal)
surefoot_tests(sim surefoot::sim surefoot::replays)

surefoot_module(content PUBLIC surefoot::sim PRIVATE surefoot::toml)
surefoot_embed(surefoot_content content/playground.hpp kPlayground
  ${PROJECT_SOURCE_DIR}/replays/corpus/levels/playground.toml)
surefoot_tests(content surefoot::content surefoot::replays)
