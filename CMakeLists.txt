cmake_minimum_required(VERSION 3.25)
project(surefoot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Deterministic replay and regression testing for 2D character movement")

set(SUREFOOT_COMPONENTS "" CACHE STRING
  "The modules to build, with those that they use, or 'all'; if empty, those whose libraries are found")
set(is_whole_project OFF)
if(PROJECT_IS_TOP_LEVEL AND SUREFOOT_COMPONENTS MATCHES "^(all)?$")
  set(is_whole_project ON)
endif()
option(SUREFOOT_BUILD_TESTS "Build surefoot's own tests" ${is_whole_project})
option(SUREFOOT_INSTALL "Add surefoot to what the project installs" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_FUZZERS "Build the libFuzzer targets; the fuzz preset sets it" OFF)
option(SUREFOOT_WARNINGS_AS_ERRORS "Stop at a compiler warning" ${PROJECT_IS_TOP_LEVEL})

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

if(SUREFOOT_BUILD_TESTS)
  find_package(GTest QUIET)
  find_package(rapidcheck QUIET)
  if(NOT TARGET GTest::gmock OR NOT TARGET rapidcheck)
    message(FATAL_ERROR "surefoot's tests need GoogleTest, GoogleMock and RapidCheck. "
      "Install them with scripts/setup, or pass -DSUREFOOT_BUILD_TESTS=OFF")
  endif()
  enable_testing()
  include(GoogleTest)
  add_test(NAME Layout.IncludesFollowTheArrows COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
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
  # A user's project couldn't link libraries that were built with sanitizers.
  if(PROJECT_IS_TOP_LEVEL AND SUREFOOT_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME Package.WorksFromAnEmptyPrefix COMMAND ${PROJECT_SOURCE_DIR}/scripts/packaging install)
    set_tests_properties(Package.WorksFromAnEmptyPrefix PROPERTIES LABELS package PROCESSORS 2
      ENVIRONMENT SUREFOOT_BUILD=${PROJECT_BINARY_DIR})
  endif()
endif()
