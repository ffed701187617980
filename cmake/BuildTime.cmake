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
  # GCC takes this setting from the header, and without it inlines no call between our functions.
  target_compile_options(surefoot_module_headers PRIVATE
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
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

# Code that parses arguments, draws, writes reports or waits for another process compiles in half the
# time with -O1. Ticks, searches and loaders keep the build type's level.
function(surefoot_optimise_lightly)
  if(NOT PROJECT_IS_TOP_LEVEL OR MSVC)
    return()
  endif()
  foreach(source IN LISTS ARGN)
    string(REGEX REPLACE ".*/src/" "/" name ${source})
    if(name MATCHES "/(cli|viewer|gtest|report|commands|remote|godot)/")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
      # From GCC 13, -O1 and -O3 differ in a setting that a precompiled header must match.
      if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endif()
  endforeach()
endfunction()

# Sets `result` to the names that a source file defines outside any class or function. Those start
# in the first column, as clang-format lays them out.
function(surefoot_top_level_names result source)
  file(READ ${source} text)
  string(REGEX REPLACE "\\[\\[[a-z_]+\\]\\] |\n(using )?namespace[^\n]*" "" text "${text}")
  string(REGEX REPLACE "[][;={]| : | final " "(" text "${text}")
  string(REGEX MATCHALL "\n[A-Za-z][^\n(]*\\(" heads "${text}")
  set(names "")
  foreach(head IN LISTS heads)
    if(head MATCHES "[ *&]([A-Za-z_][A-Za-z0-9_]*) *\\($")
      list(APPEND names ${CMAKE_MATCH_1})
    endif()
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# With SUREFOOT_UNITY_BUILD, replaces the list `variable` of sources with batches that include them,
# so that a folder's headers and templates are compiled once. Two files that define the same name
# go in different batches. CMake's own UNITY_BUILD would take no file that has its own -O level.
function(surefoot_batch_sources variable)
  if(NOT SUREFOOT_UNITY_BUILD OR NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  set(batches "")
  foreach(source IN LISTS ${variable})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH folder)
    surefoot_top_level_names(names ${source})
    list(JOIN names "|" any_name)
    set(number 1)
    while(names AND "${names_in_${folder}/${number}};" MATCHES ";(${any_name});")
      math(EXPR number "${number} + 1")
    endwhile()
    set(batch ${folder}/${number})
    list(APPEND batches ${batch})
    string(APPEND names_in_${batch} ";${names}")
    string(APPEND text_of_${batch} "#include \"${source}\"\n")
  endforeach()

  list(REMOVE_DUPLICATES batches)
  set(files "")
  foreach(batch IN LISTS batches)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/batches/${batch}.cpp)
    set(text "${text_of_${batch}}")
    # GCC takes an included file for a header, in which a private type would be a mistake.
    file(CONFIGURE OUTPUT ${file} @ONLY CONTENT [[
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
@text@]])
    list(APPEND files ${file})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()
