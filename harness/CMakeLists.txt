surefoot_module(harness PUBLIC surefoot::replays
  PRIVATE surefoot::toml nlohmann_json::nlohmann_json TBB::tbb)
surefoot_tests(harness surefoot::harness nlohmann_json::nlohmann_json)

# Each takes the one file that it needs; the whole module is slow to compile with sanitizers.
surefoot_fuzzer(script surefoot::replays SOURCES src/harness/predicate.cpp)
surefoot_fuzzer(tuning surefoot::replays surefoot::toml SOURCES src/harness/tuning_file.cpp)

surefoot_module(cli PUBLIC surefoot::harness PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
surefoot_tests(cli surefoot::cli nlohmann_json::nlohmann_json)

surefoot_module(viewer PUBLIC surefoot::harness PRIVATE SDL2::SDL2 PkgConfig::surefoot_imgui)
target_compile_definitions(surefoot_viewer PUBLIC SUREFOOT_WITH_VIEWER)
surefoot_tests(viewer surefoot::viewer surefoot::cli)

surefoot_module(gtest PUBLIC surefoot::harness GTest::gtest)
surefoot_tests(gtest surefoot::gtest)

add_executable(surefoot main.cpp)
target_link_libraries(surefoot PRIVATE surefoot::cli surefoot::viewer surefoot::bench surefoot::content)
set_target_properties(surefoot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
surefoot_warnings(surefoot)

if(SUREFOOT_BUILD_TESTS)
  foreach(suite executable window)
    surefoot_tests(${suite} surefoot::replays)
    target_compile_definitions(${suite}_tests PRIVATE SUREFOOT_EXECUTABLE="$<TARGET_FILE:surefoot>")
    add_dependencies(${suite}_tests surefoot)
  endforeach()
endif()
