surefoot_module(harness PUBLIC surefoot::replays)
surefoot_tests(harness surefoot::harness nlohmann_json::nlohmann_json)

# Each takes the one file that it needs; the whole module is slow to compile with sanitizers.
surefoot_fuzzer(script surefoot::replays SOURCES src/harness/predicate.cpp)
surefoot_fuzzer(tuning surefoot::replays surefoot::toml SOURCES src/harness/tuning_file.cpp)

surefoot_module(cli PUBLIC surefoot::harness)
surefoot_tests(cli surefoot::cli nlohmann_json::nlohmann_json)

surefoot_module(viewer PUBLIC surefoot::harness DEFINES SUREFOOT_WITH_VIEWER)
surefoot_tests(viewer surefoot::viewer surefoot::cli)

surefoot_module(gtest PUBLIC surefoot::harness GTest::gtest)
surefoot_tests(gtest surefoot::gtest)

surefoot_builds(has_modules surefoot::cli surefoot::content)
if(NOT has_modules)
  return()
endif()

add_executable(surefoot main.cpp)
add_executable(surefoot::surefoot ALIAS surefoot)
target_link_libraries(surefoot PRIVATE surefoot::cli $<TARGET_NAME_IF_EXISTS:surefoot::viewer>
  $<TARGET_NAME_IF_EXISTS:surefoot::bench> surefoot::content)
set_target_properties(surefoot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
surefoot_warnings(surefoot)

# These expect an executable with every command.
if(SUREFOOT_BUILD_TESTS AND TARGET surefoot::viewer AND TARGET surefoot::bench)
  foreach(suite executable window)
    surefoot_tests(${suite} surefoot::replays)
    target_compile_definitions(${suite}_tests PRIVATE SUREFOOT_EXECUTABLE="$<TARGET_FILE:surefoot>")
    add_dependencies(${suite}_tests surefoot)
  endforeach()
endif()

if(SUREFOOT_BUILD_TESTS)
  add_test(NAME Contract.CompileErrorsSayWhatIsMissing COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/tests/contract/check.cmake)
  add_test(NAME Guide.QuotesTheExamples COMMAND ${CMAKE_COMMAND}
    -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckGuide.cmake)
endif()
