cmake_minimum_required(VERSION 3.25)
project(crates LANGUAGES CXX)

find_package(surefoot REQUIRED COMPONENTS sim cli gtest OPTIONAL_COMPONENTS viewer bench)
find_package(GTest REQUIRED)

add_library(crates_game STATIC src/game.cpp src/level.cpp)
target_include_directories(crates_game PUBLIC src)
target_link_libraries(crates_game PUBLIC surefoot::sim)

# Linking the viewer adds the window's commands, and linking bench adds `crates bench`.
add_executable(crates src/main.cpp)
target_link_libraries(crates PRIVATE crates_game surefoot::cli
  $<TARGET_NAME_IF_EXISTS:surefoot::viewer> $<TARGET_NAME_IF_EXISTS:surefoot::bench>)

enable_testing()
surefoot_add_replay_tests(TARGET crates PATHS tests)
foreach(level gaps yard)
  add_test(NAME solve.${level}
    COMMAND crates solve ${PROJECT_SOURCE_DIR}/levels/${level}.level -o solved/${level}.replay)
endforeach()
add_test(NAME repair.gaps COMMAND crates test ${PROJECT_SOURCE_DIR}/tests/gaps.inputs
  --set run.speed=165 --repair)
set_tests_properties(repair.gaps PROPERTIES PASS_REGULAR_EXPRESSION "1 test: 1 repaired")
# The jump rises by 420, 400 ... 20 px/s for a tick each, which makes 77 px.
add_test(NAME feel COMMAND crates feel)
set_tests_properties(feel PROPERTIES
  PASS_REGULAR_EXPRESSION "jump_height +px +77\n.*top_speed +px/s +180\n.*highest_ledge +px +77\n")
add_test(NAME fit COMMAND crates fit --want jump_height=64 air_ticks=36
  --vary jump.speed world.gravity -o fitted.toml)

add_executable(crates_tests tests/play_test.cpp)
target_link_libraries(crates_tests PRIVATE crates_game surefoot::gtest GTest::gmock GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(crates_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(TARGET surefoot::bench)
  find_package(benchmark REQUIRED)
  add_executable(crates_bench bench/pushing.cpp)
  target_link_libraries(crates_bench PRIVATE crates_game benchmark::benchmark_main)
endif()
