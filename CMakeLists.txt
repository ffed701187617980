cmake_minimum_required(VERSION 3.25)
project(surefoot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Deterministic replay and regression testing for 2D character movement")

option(SUREFOOT_BUILD_TESTS "Build surefoot's own tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_FUZZERS "Build the libFuzzer targets; the fuzz preset sets it" OFF)
option(SUREFOOT_WARNINGS_AS_ERRORS "Stop at a compiler warning" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Dependencies.cmake)

if(SUREFOOT_BUILD_TESTS)
  enable_testing()
  include(GoogleTest)
  add_test(NAME Layout.IncludesFollowTheArrows COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
endif()

add_subdirectory(sim)
add_subdirectory(replays)
add_subdirectory(bench)
add_subdirectory(harness)
