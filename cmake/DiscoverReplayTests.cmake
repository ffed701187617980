# The half of surefoot_add_replay_tests that CTest runs. File names are never put in a list, where
# semicolons and brackets would split or join them.
cmake_policy(VERSION 3.25)

function(surefoot_discover_replay_tests emulator executable folder paths prefix arguments)
  list(LENGTH paths path_count)
  foreach(path IN LISTS paths)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${folder}" NORMALIZE)
    execute_process(COMMAND ${emulator} "${executable}" test "${path}" --list
      WORKING_DIRECTORY "${folder}" RESULT_VARIABLE status OUTPUT_VARIABLE files ERROR_VARIABLE warnings)
    if(NOT status EQUAL 0 OR NOT files MATCHES "\n$")
      # A path without tests, or an executable that isn't built. This test fails and says which.
      cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
      add_test("${prefix}${name}_NOT_LISTED" ${emulator} "${executable}" test "${path}" --list)
      set_tests_properties("${prefix}${name}_NOT_LISTED" PROPERTIES LABELS replay
        FAIL_REGULAR_EXPRESSION ".*")
      continue()
    endif()
    if(warnings)
      message(WARNING "${warnings}")
    endif()

    # As on the command line, names start with their path only if there are several.
    if(path_count GREATER 1)
      set(base "${folder}")
    elseif(IS_DIRECTORY "${path}")
      set(base "${path}")
    else()
      cmake_path(GET path PARENT_PATH base)
    endif()
    set(file "")
    while(files MATCHES "^([^\n]*)\n")
      string(APPEND file "${CMAKE_MATCH_1}")
      string(LENGTH "${CMAKE_MATCH_0}" length)
      string(SUBSTRING "${files}" ${length} -1 files)
      # A name may hold a line feed, so only a test's extension ends it.
      string(TOLOWER "${file}" lower_case)
      if(NOT lower_case MATCHES "\\.(inputs|replay)$")
        string(APPEND file "\n")
        continue()
      endif()
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
      cmake_path(REMOVE_EXTENSION name LAST_ONLY)
      add_test("${prefix}${name}" ${emulator} "${executable}" test "${file}" ${arguments})
      set_tests_properties("${prefix}${name}" PROPERTIES WORKING_DIRECTORY "${folder}" LABELS replay)
      set(file "")
    endwhile()
  endforeach()
endfunction()
