# surefoot_add_replay_tests(TARGET <executable> PATHS <folder or file>... [PREFIX <text>]
#                           [ARGS <argument>...])
#
# Adds a CTest test that runs `<executable> test <file> <argument>...` for each script or replay.
# The executable is surefoot::surefoot, or any whose `main` is surefoot::main. It lists the tests
# whenever CTest starts, so a new file needs no build. Paths are relative to the current source
# folder, in which the tests run.
function(surefoot_add_replay_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;PREFIX" "PATHS;ARGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_TARGET OR NOT DEFINED arg_PATHS)
    message(FATAL_ERROR "Usage: surefoot_add_replay_tests(TARGET <executable> "
      "PATHS <folder or file>... [PREFIX <text>] [ARGS <argument>...])")
  endif()
  if(NOT TARGET ${arg_TARGET})
    message(FATAL_ERROR "surefoot_add_replay_tests: there is no target '${arg_TARGET}'. "
      "Name your game's executable, or surefoot::surefoot for the built-in game")
  endif()

  get_property(count GLOBAL PROPERTY SUREFOOT_REPLAY_SUITES)
  math(EXPR count "0${count} + 1")
  set_property(GLOBAL PROPERTY SUREFOOT_REPLAY_SUITES ${count})
  set(suite surefoot_replay_tests_${count})
  # The executable may be one that `all` leaves out, as surefoot's is under FetchContent.
  add_custom_target(${suite} ALL)
  add_dependencies(${suite} ${arg_TARGET})

  set(emulator "")
  if(CMAKE_CROSSCOMPILING)
    set(emulator "$<TARGET_PROPERTY:${arg_TARGET},CROSSCOMPILING_EMULATOR>")
  endif()
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${suite}")
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_configurations)
    file(WRITE "${script}.cmake" "string(TOLOWER \"\${CTEST_CONFIGURATION_TYPE}\" configuration)
if(NOT configuration)
  message(FATAL_ERROR \"Name the configuration to test, as in: ctest -C Release\")
endif()
include(\"\${CMAKE_CURRENT_LIST_DIR}/${suite}-\${configuration}.cmake\")\n")
    set(suffix "-$<LOWER_CASE:$<CONFIG>>")
  else()
    set(suffix "")
  endif()
  file(GENERATE OUTPUT "${script}${suffix}.cmake" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/DiscoverReplayTests.cmake]==])
surefoot_discover_replay_tests([==[${emulator}]==] [==[$<TARGET_FILE:${arg_TARGET}>]==]
  [==[${CMAKE_CURRENT_SOURCE_DIR}]==] [==[${arg_PATHS}]==] [==[${arg_PREFIX}]==] [==[${arg_ARGS}]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
