# What shortens surefoot's own build. Inside another project, none of it applies: that project's
# flags and settings decide.

# Makes a target whose only use is its precompiled header, which other targets then share. GCC lets
# them, as long as they agree on -fPIC, on -Wpedantic and on whether they optimise at all.
function(surefoot_precompiled_header target)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  set(headers algorithm array bit charconv chrono cmath cstddef cstdint filesystem functional limits
    map memory numeric optional ostream set span sstream string string_view tuple unordered_map
    utility vector fmt/core.h ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${headers})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_link_libraries(${target} PRIVATE surefoot::exact_math fmt::fmt)
  surefoot_warnings(${target})
endfunction()

# The headers hold only other people's code, so no edit makes them stale.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  surefoot_precompiled_header(surefoot_module_headers)
  set_target_properties(surefoot_module_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(SUREFOOT_BUILD_TESTS)
    surefoot_precompiled_header(surefoot_test_headers gmock/gmock.h gtest/gtest.h)
    target_link_libraries(surefoot_test_headers PRIVATE GTest::gmock)
    target_compile_options(surefoot_test_headers PRIVATE -O0)
  endif()
endif()

# Gives a target the precompiled header of `owner`, if this build has one.
function(surefoot_reuse_headers target owner)
  if(TARGET ${owner})
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

# Code that parses arguments, draws or writes reports compiles in half the time with -O1. Ticks,
# searches and loaders keep the build type's level.
function(surefoot_optimise_lightly)
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    if(name MATCHES "/(cli|viewer|gtest|reports?|html)/")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
endfunction()
