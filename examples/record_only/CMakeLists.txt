cmake_minimum_required(VERSION 3.25)
project(hopper LANGUAGES CXX)

find_package(surefoot 0.1 REQUIRED COMPONENTS replays)

add_executable(hopper main.cpp)
target_link_libraries(hopper PRIVATE surefoot::replays)

enable_testing()
add_test(NAME Hopper.Records COMMAND hopper record fresh.replay)
add_test(NAME Hopper.RepeatsItsRecording COMMAND hopper check fresh.replay)
set_tests_properties(Hopper.Records PROPERTIES FIXTURES_SETUP recording)
set_tests_properties(Hopper.RepeatsItsRecording PROPERTIES FIXTURES_REQUIRED recording)

set(golden ${CMAKE_CURRENT_SOURCE_DIR}/golden.replay)
add_test(NAME Hopper.MatchesItsGolden COMMAND hopper check ${golden})

# The first hop is on tick 31, so a weaker one must show there.
add_test(NAME Hopper.NoticesAWeakerHop COMMAND hopper check ${golden} --tired)
set_tests_properties(Hopper.NoticesAWeakerHop PROPERTIES
  PASS_REGULAR_EXPRESSION "tick 31: y was -5, and is now -4\n")
