cmake_minimum_required(VERSION 3.25)
project(surefoot VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Deterministic replay and regression testing for 2D character movement")

set(SUREFOOT_COMPONENTS "" CACHE STRING
  "The modules to build, with those that they use, or 'all'; if empty, those whose libraries are found")
option(SUREFOOT_INSTALL "Add surefoot to what the project installs" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_FUZZERS "Build the libFuzzer targets; the fuzz preset sets it" OFF)
option(SUREFOOT_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(SUREFOOT_UNITY_BUILD "Compile each folder's sources together: a quicker first build" OFF)

# The variable in the environment holds for one run of CMake, so that it can't stay behind in build/.
set(surefoot_stops_at_warnings ${SUREFOOT_WARNINGS_AS_ERRORS})
if(PROJECT_IS_TOP_LEVEL AND "$ENV{SUREFOOT_WARNINGS_AS_ERRORS}")
  set(surefoot_stops_at_warnings ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Components.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/ReplayTests.cmake)

surefoot_choose_modules(surefoot_built_modules)

set(tests_by_default OFF)
if(SUREFOOT_BUILD_TESTS OR (PROJECT_IS_TOP_LEVEL AND SUREFOOT_COMPONENTS MATCHES "^(all)?$"))
  find_package(GTest QUIET)
  find_package(rapidcheck QUIET)
  set(needs "surefoot's tests need GoogleTest, GoogleMock and RapidCheck")
  if(TARGET GTest::gmock AND (TARGET rapidcheck OR WIN32))
    set(tests_by_default ON)
  elseif(SUREFOOT_BUILD_TESTS)
    message(FATAL_ERROR
      "${needs}. Install them with scripts/setup test, or pass -DSUREFOOT_BUILD_TESTS=OFF")
  else()
    message(STATUS "${needs}, and are left out")
  endif()
endif()
option(SUREFOOT_BUILD_TESTS "Build surefoot's own tests" ${tests_by_default})

if(SUREFOOT_BUILD_TESTS)
  enable_testing()
  include(GoogleTest)
  add_test(NAME Layout.IncludesFollowTheArrows COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_test(NAME Layout.APlantedIncludeFails COMMAND ${PROJECT_SOURCE_DIR}/cmake/tests/includes.sh)
endif()
include(cmake/BuildTime.cmake)

# Inside another project, only what that links is built, and its warnings skip our headers.
set(as_dependency "")
if(NOT PROJECT_IS_TOP_LEVEL)
  set(as_dependency SYSTEM)
  if(NOT SUREFOOT_INSTALL AND NOT SUREFOOT_BUILD_TESTS)
    list(APPEND as_dependency EXCLUDE_FROM_ALL)
  endif()
endif()
foreach(folder sim replays bench harness)
  add_subdirectory(${folder} ${as_dependency})
endforeach()

if(NOT PROJECT_IS_TOP_LEVEL)
  configure_file(cmake/surefoot-extra.cmake.in
    ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/surefoot-extra.cmake @ONLY)
endif()

if(SUREFOOT_INSTALL)
  include(GNUInstallDirs)
  include(cmake/Install.cmake)
endif()

set(left_out ${surefoot_modules})
list(REMOVE_ITEM left_out ${surefoot_built_modules})
if(SUREFOOT_BUILD_TESTS AND NOT left_out)
  add_subdirectory(examples)
  if(PROJECT_IS_TOP_LEVEL)
    add_test(NAME Build.ConfiguresAsDocumented COMMAND ${PROJECT_SOURCE_DIR}/cmake/tests/configure.sh)
    add_test(NAME Setup.InstallsWhatTheSystemHas COMMAND ${PROJECT_SOURCE_DIR}/cmake/tests/setup.sh)
    set_tests_properties(Build.ConfiguresAsDocumented Setup.InstallsWhatTheSystemHas
      PROPERTIES LABELS package)
  endif()
  # A user's project couldn't link libraries that were built with sanitizers.
  if(PROJECT_IS_TOP_LEVEL AND SUREFOOT_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME Package.WorksFromAnEmptyPrefix COMMAND ${PROJECT_SOURCE_DIR}/scripts/packaging install)
    set_tests_properties(Package.WorksFromAnEmptyPrefix PROPERTIES LABELS package PROCESSORS 2
      ENVIRONMENT SUREFOOT_BUILD=${PROJECT_BINARY_DIR})
  endif()
endif()
