surefoot_module(bench TARGET surefoot_bench_command PUBLIC surefoot::harness DEFINES SUREFOOT_WITH_BENCH)
if(TARGET surefoot_bench_command)
  target_include_directories(surefoot_bench_command PRIVATE ${PROJECT_SOURCE_DIR}/harness/src)
endif()
surefoot_tests(bench surefoot::bench surefoot::cli nlohmann_json::nlohmann_json)
if(TARGET bench_tests)
  target_include_directories(bench_tests PRIVATE ${PROJECT_SOURCE_DIR}/harness/src
    ${PROJECT_SOURCE_DIR}/harness/tests)
endif()

surefoot_builds(has_modules surefoot::bench surefoot::cli surefoot::content)
if(NOT PROJECT_IS_TOP_LEVEL OR NOT has_modules)
  return()
endif()

# The generated map and inputs, and the plain Box2D characters that the simulator is measured against.
file(GLOB workload_sources CONFIGURE_DEPENDS workload/*.cpp)
add_library(surefoot_workload STATIC ${workload_sources})
target_include_directories(surefoot_workload PUBLIC .)
target_link_libraries(surefoot_workload PUBLIC surefoot::sim surefoot::replays)
surefoot_warnings(surefoot_workload)
surefoot_tests(workload surefoot_workload)

file(GLOB suite_sources CONFIGURE_DEPENDS suite/*.cpp)
surefoot_batch_sources(suite_sources)
add_executable(surefoot_bench ${suite_sources})
target_link_libraries(surefoot_bench PRIVATE surefoot_workload surefoot::content surefoot::harness nlohmann_json::nlohmann_json
  benchmark::benchmark fmt::fmt)
set_target_properties(surefoot_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(surefoot_bench PRIVATE SUREFOOT_EXECUTABLE="$<TARGET_FILE:surefoot>"
  SUREFOOT_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(surefoot_bench surefoot)
surefoot_warnings(surefoot_bench)
surefoot_builds(has_viewer surefoot::viewer)
target_include_directories(surefoot_bench PRIVATE ${PROJECT_SOURCE_DIR}/harness/src)
if(has_viewer)
  target_link_libraries(surefoot_bench PRIVATE surefoot::viewer)
endif()
