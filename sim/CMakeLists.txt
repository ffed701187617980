surefoot_module(core PUBLIC surefoot::exact_math)
surefoot_module(toml PUBLIC surefoot::core tomlplusplus::tomlplusplus)
target_include_directories(surefoot_toml INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>)
surefoot_tests(core surefoot::core surefoot::toml)
